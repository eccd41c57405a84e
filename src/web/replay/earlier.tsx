import { textOf } from '../../core/text/encoding.js';
import type { Source } from '../jobs/recording.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import type { SavedRecording } from './recordings.js';

const BYTES_SHOWN = 60;

/** Lists the recordings that a file, an example, a paste or "Clear" has replaced. */
export function OtherRecordings({ recordings, onOpen }: { recordings: SavedRecording[]; onOpen(one: Source): void }) {
  if (recordings.length === 0) return null;
  return (
    <Card title="Your other recordings">
      <ul class="stack recordings">
        {recordings.map((recording) => (
          <li key={recording.key}>
            <Button icon="undo" onClick={() => onOpen(recording)}>
              <span>{recording.name ?? textOf(recording.bytes.subarray(0, BYTES_SHOWN))}</span>
              <small>{new Date(recording.time).toLocaleString([], { dateStyle: 'short', timeStyle: 'short' })}</small>
            </Button>
          </li>
        ))}
      </ul>
    </Card>
  );
}
