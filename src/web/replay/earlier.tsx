import { textOf } from '../../core/text/encoding.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import type { Kept } from './recordings.js';

const BYTES_SHOWN = 60;

/** The way back to what a file, an example, a paste or "Clear" took the place of. */
export function OtherRecordings({ recordings, onOpen }: { recordings: Kept[]; onOpen(recording: Kept): void }) {
  if (recordings.length === 0) return null;
  return (
    <Card title="Your other recordings">
      <ul class="recordings">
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
