import { type ComponentChildren, Fragment } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { type Fields, makeQuery } from '../browser/address.js';
import { faultOf } from '../browser/wording.js';
import { type InputSpec, LabelledInput } from './inputs.js';
import { Notice } from './notice.js';
import { useFormFault } from './use-form-fault.js';

interface SettingsFormProps<F extends Fields> {
  inputs: Partial<Record<keyof F, InputSpec>>;
  /** Inputs that few players need, behind a summary that opens them. */
  more?: {
    summary: ComponentChildren;
    inputs: Partial<Record<keyof F, InputSpec>>;
    /** Another way to fill some of them in. It is drawn below them while they are open. */
    editor(draft: F, change: (name: string, value: string) => void): ComponentChildren;
  };
  /** The form starts with these fields, and resets whenever they change. */
  fields: F;
  /** Give it if some defaults depend on other fields. An input that holds its default then follows them. */
  defaultsUnder?(fields: F): F;
  /** Throws if the fields are bad, and does nothing else. The form uses it to find the wrong input. */
  check(fields: F): unknown;
  /** The form shows any error that this throws. */
  onSubmit(fields: F): void;
  /** The buttons. */
  children: ComponentChildren;
}

export function SettingsForm<F extends Fields>(props: SettingsFormProps<F>) {
  const { inputs, more, fields, defaultsUnder, check, onSubmit, children } = props;
  const [draft, setDraft] = useState(fields);
  const [showsMore, setShowsMore] = useState(false);
  const { form, fault, setFault } = useFormFault<{ text: string; field?: string }>();
  useLayoutEffect(() => {
    setDraft(fields);
    setFault(undefined);
  }, [makeQuery(fields)]);

  const submit = (event: Event): void => {
    event.preventDefault();
    const text = faultOf(() => onSubmit(draft));
    setFault(text ? { text, field: fieldToBlame(text, fields, draft, check) } : undefined);
  };
  const change = (name: string, value: string): void =>
    setDraft((before) => withChange(before, name, value, defaultsUnder));
  const draw = (specs: typeof inputs) => (
    <div class="inputs">
      {Object.entries(specs as Record<string, InputSpec>).map(([name, spec]) => (
        <Fragment key={name}>
          <LabelledInput
            {...spec}
            value={draft[name]}
            wrong={name === fault?.field}
            onChange={(value) => change(name, value)}
          />
          {name === fault?.field && <Notice>{fault.text}</Notice>}
        </Fragment>
      ))}
    </div>
  );
  return (
    <form ref={form} onSubmit={submit}>
      {draw(inputs)}
      {more && (
        <details onToggle={(event) => setShowsMore(event.currentTarget.open)}>
          <summary>{more.summary}</summary>
          {draw(more.inputs)}
          {showsMore && more.editor(draft, change)}
        </details>
      )}
      <Notice>{!fault?.field && fault?.text}</Notice>
      <div class="buttons">{children}</div>
    </form>
  );
}

function withChange<F extends Fields>(before: F, name: string, value: string, defaultsUnder?: (fields: F) => F): F {
  const changed = { ...before, [name]: value };
  if (!defaultsUnder) return changed;
  const [old, usual] = [before, changed].map(defaultsUnder);
  const following = Object.keys(usual).filter((other) => other !== name && before[other] === old[other]);
  return { ...changed, ...Object.fromEntries(following.map((other) => [other, usual[other]])) };
}

/** The library's errors name no input, so this applies the changes one by one until the same error appears. */
function fieldToBlame<F extends Fields>(fault: string, good: F, bad: F, check: (fields: F) => unknown) {
  let fields = good;
  for (const name of Object.keys(bad).filter((one) => bad[one] !== good[one])) {
    fields = { ...fields, [name]: bad[name] };
    if (faultOf(() => check(fields)) === fault) return name;
  }
}
