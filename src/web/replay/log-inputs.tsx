import { LOG_LABELS } from '../jobs/recording.js';
import { LabelledInput } from '../parts/inputs.js';
import type { Place } from './use-place.js';

interface LogInputsProps {
  place: Place;
  error: unknown;
  onChange(change: Partial<Place>): void;
}

/** What a board log may not say of itself. An input appears when an error asks for it, and stays once it is typed in. */
export function LogInputs({ place: { boardColumns, size }, error, onChange }: LogInputsProps) {
  const isAskedFor = (label: string): boolean => error instanceof Error && error.message.includes(`"${label}"`);
  const isTable = boardColumns !== undefined || isAskedFor(LOG_LABELS.boardColumns);
  if (!isTable && size === undefined && !isAskedFor(LOG_LABELS.size)) return null;
  return (
    <div class="inputs">
      {isTable && (
        <LabelledInput
          label={LOG_LABELS.boardColumns}
          help="From 1, such as 3-18"
          value={boardColumns ?? ''}
          onChange={(typed) => onChange({ boardColumns: typed })}
        />
      )}
      <LabelledInput
        label={LOG_LABELS.size}
        help="If not square, such as 4x5"
        wide={!isTable}
        value={size ?? ''}
        onChange={(typed) => onChange({ size: typed })}
      />
    </div>
  );
}
