// The entry to the readers of every form but the session. The build splits it off, so `replay` loads it on demand.

import { InputError } from '../../../core/input-error.js';
import type { Peeked } from '../../../core/text/head.js';
import { jsonValues, withoutTitles } from '../../../core/text/json-values.js';
import { rereadable, textLines } from '../../../core/text/text-lines.js';
import type { Form } from '../form.js';
import { type FoundGame, foundGame } from '../found-game.js';
import { type LogOptions, readLog } from '../logs/read-log.js';
import { isPlaytestLine, readPlaytests } from '../playtests/read.js';
import type { Session } from '../session.js';
import { playSession } from '../session-player.js';
import { isAndstatusHeader, readAndstatus } from './andstatus.js';
import { readVerse } from './verse.js';

export function* readOutsideForm(
  form: Exclude<Form, 'session'>,
  { head, pieces }: Peeked,
  options: LogOptions,
): Generator<FoundGame, void> {
  if (form === 'verse') return yield* readVerse(pieces);
  const lines = rereadable(textLines(pieces));
  // The first value shows which program wrote a file of JSON objects.
  const [first] = /^[^[\d]*\{/m.test(head) ? withoutTitles(jsonValues(lines.again(Infinity), false)) : [];
  if (isPlaytestLine(first?.value)) return yield* readPlaytests(lines.last(), options.onTitle);
  const isAndstatus = isAndstatusHeader(first?.value);
  if (!isAndstatus && !isParsedSession(first?.value)) return yield* readLog(lines, head, options);
  const values = withoutTitles(jsonValues(lines.last(), false), options.onTitle);
  if (isAndstatus) return yield* readAndstatus(values);
  for (const { line, value, fault } of values) {
    yield foundGame({ line }, () => {
      if (fault) throw new InputError(fault, line);
      for (const _ of playSession(value as Session));
      return { session: value as Session };
    });
  }
}

/** Whether the value is a session as `convert --json` prints it. */
function isParsedSession(value: unknown): boolean {
  const { board, moves } = Object(value) as Partial<Session>;
  return board !== undefined && Array.isArray(moves) && moves[0]?.tile?.row !== undefined;
}
