import type { Design } from '../../entries/2048.js';
import { partialWarning } from '../../study/design/report/wording.js';
import { counted } from '../browser/wording.js';
import { Button } from '../parts/button.js';

interface CutShortProps {
  design: Design;
  /** In seconds, if that is what ended the search. */
  timeLimit?: number;
  /** Undefined while the search is carrying on. */
  onCarryOn?(): void;
}

const NOT_SHARED =
  'The link and the command search anew, so they may give other figures. To pass these on, save a file.';

/** Says why a search is unfinished, and offers to resume it. */
export function CutShort({ design, timeLimit, onCarryOn }: CutShortProps) {
  const cause = timeLimit ? `The search reached its time limit of ${counted(timeLimit, 'second')}` : undefined;
  return (
    <div class="beside">
      <p class="warning">
        {partialWarning(design, cause)} {NOT_SHARED}
      </p>
      {onCarryOn && (
        <Button icon="play" onClick={onCarryOn}>
          Carry on
        </Button>
      )}
    </div>
  );
}
