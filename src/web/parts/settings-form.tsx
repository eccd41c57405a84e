import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { type Fields, makeQuery } from '../browser/address.js';
import { fieldToBlame, withChange } from '../browser/form-fields.js';
import { faultOf } from '../browser/wording.js';
import { type InputSpec, Inputs } from './inputs.js';
import { Notice } from './notice.js';
import { useFormFault } from './use-form-fault.js';

interface SettingsFormProps<F extends Fields> {
  inputs: Partial<Record<keyof F, InputSpec>>;
  /** Inputs that few players need, behind a summary that opens them. */
  more?: {
    summary(draft: F): ComponentChildren;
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
    <Inputs specs={specs as Record<string, InputSpec>} fields={draft} fault={fault} onChange={change} />
  );
  return (
    <form ref={form} onSubmit={submit}>
      {draw(inputs)}
      {more && (
        <details onToggle={(event) => setShowsMore(event.currentTarget.open)}>
          <summary>{more.summary(draft)}</summary>
          {draw(more.inputs)}
          {showsMore && more.editor(draft, change)}
        </details>
      )}
      <Notice>{!fault?.field && fault?.text}</Notice>
      <div class="buttons">{children}</div>
    </form>
  );
}
