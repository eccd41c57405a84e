import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { type Fields, makeQuery } from '../browser/address.js';
import { sentenceOf } from '../browser/wording.js';
import { type InputLook, LabelledInput } from './inputs.js';
import { Notice } from './notice.js';

interface SettingsFormProps<F extends Fields> {
  looks: Partial<Record<keyof F, InputLook>>;
  /** What the form starts with, and goes back to whenever they change. */
  fields: F;
  /** What it throws is shown in the form. */
  onSubmit(fields: F): void;
  /** The buttons. */
  children: ComponentChildren;
}

export function SettingsForm<F extends Fields>({ looks, fields, onSubmit, children }: SettingsFormProps<F>) {
  const [draft, setDraft] = useState(fields);
  const [fault, setFault] = useState('');
  useLayoutEffect(() => {
    setDraft(fields);
    setFault('');
  }, [makeQuery(fields)]);

  const submit = (event: Event): void => {
    event.preventDefault();
    try {
      onSubmit(draft);
      setFault('');
    } catch (error) {
      setFault(sentenceOf(error));
    }
  };
  return (
    <form onSubmit={submit}>
      <div class="inputs">
        {Object.entries(looks as Record<string, InputLook>).map(([name, look]) => (
          <LabelledInput
            key={name}
            {...look}
            value={draft[name]}
            onChange={(value) => setDraft((before) => ({ ...before, [name]: value }))}
          />
        ))}
      </div>
      <Notice>{fault}</Notice>
      <div class="buttons">{children}</div>
    </form>
  );
}
