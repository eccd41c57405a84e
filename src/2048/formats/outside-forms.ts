// The entry to the readers of every form but the session. The build splits it off, so `replay` loads it on demand.

import { InputError } from '../../core/input-error.js';
import { type JsonValue, jsonValues } from '../../core/text/json-values.js';
import type { ReadOptions } from '../../core/text/records.js';
import { isAndstatusHeader, readAndstatus } from './andstatus.js';
import { type LogOptions, readBoardLog } from './board-log.js';
import { fieldsInJson } from './board-log-json.js';
import { fieldsInTable } from './board-log-table.js';
import type { Columns, Form } from './form.js';
import type { Session } from './session.js';
import { type PlayerSteps, playSession } from './session-player.js';
import { readVerse } from './verse.js';

type Options = ReadOptions & LogOptions & { columns?: Columns };

export function readOutsideForm(
  form: Exclude<Form, 'session'>,
  pieces: Iterable<Uint8Array>,
  options: Options,
): PlayerSteps {
  if (form === 'verse') return readVerse(pieces);
  if (form === 'table') return readBoardLog(fieldsInTable(pieces, options.columns as Columns, options), options);
  return readJson(jsonValues(pieces, form === 'json list', options), options);
}

/** The first value shows which program wrote the file. */
function* readJson(values: Generator<JsonValue, void>, options: Options): PlayerSteps {
  const { value: first } = values.next();
  if (!first) throw new InputError('the JSON holds no game', 1);
  if (isAndstatusHeader(first.value)) return yield* readAndstatus(first, values);
  if (!isParsedSession(first.value)) return yield* readBoardLog(fieldsInJson(first, values, options), options);
  yield* playSession(first.value);
  for (const { line } of values) throw new InputError('more follows the game, and a file holds one game', line);
}

/** Whether the value is a session as `convert --json` prints it. */
function isParsedSession(value: unknown): value is Session {
  const { board, moves } = value as Partial<Session>;
  return board !== undefined && Array.isArray(moves) && moves[0]?.tile !== undefined;
}
