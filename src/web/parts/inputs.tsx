import { useId } from 'preact/hooks';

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
