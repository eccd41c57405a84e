import { resultsTable, type Study, type StudyProgress } from '../../entries/2048.js';
import { counted, grouped } from '../browser/wording.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { DataTable } from '../parts/data-table.js';

interface PlayingProps {
  progress?: StudyProgress;
  soFar?: Study;
  onCancel(): void;
}

const TIME_UNITS = { day: 86_400, hour: 3600, minute: 60 };

export function Playing({ progress, soFar, onCancel }: PlayingProps) {
  return (
    <>
      <Card title="Playing">
        <progress aria-label="Progress" value={progress?.share ?? 0} />
        <div class="beside">
          <p class="aside">{progress ? describe(progress) : 'Starting…'}</p>
          <Button icon="stop" onClick={onCancel}>
            Cancel
          </Button>
        </div>
      </Card>
      {soFar && (
        <Card title="So far">
          <DataTable name="Results so far" table={resultsTable(soFar)} />
        </Card>
      )}
    </>
  );
}

function describe({ gamesDone, gamesInAll, movesPerSecond, secondsLeft, atLeast, share }: StudyProgress): string {
  const rate = movesPerSecond.toLocaleString('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
  const [unit, seconds] = Object.entries(TIME_UNITS).find(([, length]) => secondsLeft >= 2 * length) ?? ['second', 1];
  const left = `; ${atLeast ? 'at least' : 'about'} ${counted(Math.ceil(secondsLeft / seconds), unit)} left`;
  return `${grouped(gamesDone)} of ${counted(gamesInAll, 'game')}, at ${rate} moves a second${share > 0 ? left : ''}.`;
}
