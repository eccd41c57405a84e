import { type ComponentChildren, Fragment } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { type Fields, makeQuery } from '../browser/address.js';
import { sentenceOf } from '../browser/wording.js';
import { type InputLook, LabelledInput } from './inputs.js';
import { Notice } from './notice.js';
import { useFormFault } from './use-form-fault.js';

interface SettingsFormProps<F extends Fields> {
  looks: Partial<Record<keyof F, InputLook>>;
  /** What the form starts with, and goes back to whenever they change. */
  fields: F;
  /** Throws or rejects if the fields are bad, and does nothing else. With it, the form marks the input to blame. */
  check?(fields: F): unknown;
  /** What it throws, or rejects with, is shown in the form. */
  onSubmit(fields: F): unknown;
  /** The buttons. */
  children: ComponentChildren;
}

export function SettingsForm<F extends Fields>({ looks, fields, check, onSubmit, children }: SettingsFormProps<F>) {
  const [draft, setDraft] = useState(fields);
  const { form, fault, setFault } = useFormFault<{ text: string; field?: string }>();
  useLayoutEffect(() => {
    setDraft(fields);
    setFault(undefined);
  }, [makeQuery(fields)]);

  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    try {
      setFault(undefined);
      await onSubmit(draft);
    } catch (error) {
      const text = sentenceOf(error);
      setFault({ text, field: check && (await fieldToBlame(text, fields, draft, check)) });
    }
  };
  return (
    <form ref={form} onSubmit={submit}>
      <div class="inputs">
        {Object.entries(looks as Record<string, InputLook>).map(([name, look]) => (
          <Fragment key={name}>
            <LabelledInput
              {...look}
              value={draft[name]}
              wrong={name === fault?.field}
              onChange={(value) => setDraft((before) => ({ ...before, [name]: value }))}
            />
            {name === fault?.field && <Notice>{fault.text}</Notice>}
          </Fragment>
        ))}
      </div>
      <Notice>{!fault?.field && fault?.text}</Notice>
      <div class="buttons">{children}</div>
    </form>
  );
}

/** The library's errors name no input. So the changes are made one by one, until one of them brings this fault. */
async function fieldToBlame<F extends Fields>(fault: string, good: F, bad: F, check: (fields: F) => unknown) {
  let fields = good;
  for (const name of Object.keys(bad).filter((one) => bad[one] !== good[one])) {
    fields = { ...fields, [name]: bad[name] };
    try {
      await check(fields);
    } catch (error) {
      if (sentenceOf(error) === fault) return name;
    }
  }
}
