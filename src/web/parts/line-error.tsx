import { InputError } from '../../entries/2048.js';
import { messageOf, sentenceOf } from '../browser/wording.js';
import { Notice } from './notice.js';

const LINES_AROUND = 2;
const LONGEST_LINE = 200;

/** Shows an error, and below it the faulty line of the text with its neighbours. */
export function LineError({ error, text }: { error: unknown; text: string }) {
  const blamed = error instanceof InputError ? error.line : undefined;
  if (blamed === undefined) return <Notice>{sentenceOf(error)}</Notice>;
  const first = Math.max(1, blamed - LINES_AROUND);
  const lines = text.split(/\r\n?|\n/, blamed + LINES_AROUND).slice(first - 1);
  return (
    <Notice>
      <p>
        <strong>Line {blamed}:</strong> {messageOf(error)}.
      </p>
      <ol class="excerpt">
        {lines.map((line, at) => (
          <li key={at} data-line={first + at} aria-current={first + at === blamed}>
            {line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line}
          </li>
        ))}
      </ol>
    </Notice>
  );
}
