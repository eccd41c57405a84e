import { Fragment } from 'preact';
import { useId } from 'preact/hooks';
import type { Fields } from '../browser/address.js';
import { Notice } from './notice.js';

export interface InputSpec {
  label: string;
  /** Text for each value. With these the input is a menu. */
  choices?: Record<string, string>;
  help?: string;
  placeholder?: string;
  numeric?: boolean;
  /** Takes a whole row of its form. */
  wide?: boolean;
}

interface InputProps extends InputSpec {
  value: string;
  /** Marks this input as the cause of the form's error. */
  wrong?: boolean;
  onChange(value: string): void;
}

export function LabelledInput(props: InputProps) {
  const { label, choices, help, placeholder, numeric, wide, value, wrong, onChange } = props;
  const id = useId();
  const shared = { id, value, 'aria-invalid': wrong, 'aria-describedby': help && `${id}-help` };
  return (
    <div class={wide ? 'input wide' : 'input'}>
      <label for={id}>{label}</label>
      {choices ? (
        <select {...shared} onChange={(event) => onChange(event.currentTarget.value)}>
          {Object.entries(choices).map(([choice, text]) => (
            <option key={choice} value={choice}>
              {text}
            </option>
          ))}
        </select>
      ) : (
        <input
          {...shared}
          type="text"
          inputMode={numeric ? 'numeric' : undefined}
          placeholder={placeholder}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}

interface InputsProps {
  specs: Record<string, InputSpec>;
  fields: Fields;
  /** What a blank input stands for, unless it has a placeholder of its own. */
  defaults?: Fields;
  fault?: { text: string; field?: string };
  onChange(name: string, value: string): void;
}

/** A grid of inputs. An error stands right below the input that causes it. */
export function Inputs({ specs, fields, defaults, fault, onChange }: InputsProps) {
  return (
    <div class="inputs">
      {Object.entries(specs).map(([name, spec]) => (
        <Fragment key={name}>
          <LabelledInput
            {...spec}
            placeholder={spec.placeholder ?? defaults?.[name]}
            value={fields[name]}
            wrong={name === fault?.field}
            onChange={(value) => onChange(name, value)}
          />
          {name === fault?.field && <Notice>{fault.text}</Notice>}
        </Fragment>
      ))}
    </div>
  );
}

/** Lists the inputs that do not hold their defaults, for the summary of a part of a form that may be folded away. */
export function changesText(inputs: Record<string, InputSpec>, fields: Fields, defaults: Fields): string {
  return Object.entries(inputs)
    .filter(([name]) => ![defaults[name], ''].includes(fields[name].trim()))
    .map(([name, { label, choices }]) => `${label}: ${choices?.[fields[name]] ?? fields[name]}`)
    .join(' · ');
}
