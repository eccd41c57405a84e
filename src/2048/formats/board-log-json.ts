import { blaming, InputError } from '../../core/input-error.js';
import type { JsonValue } from '../../core/text/json-values.js';
import type { ReadOptions } from '../../core/text/records.js';
import { quoted } from '../../core/wording.js';
import { EMPTY } from '../rules.js';
import type { LoggedField } from './board-log.js';
import { cellIn, millisecondsIn, timeNameAmong } from './logged-values.js';

type Entry = Record<string, unknown>;

/** Where programs keep the field. A line of our own trace has it under `position`. */
const FIELD_NAMES = ['board', 'grid', 'observation', 'obs', 'state', 'position'];

/** An entry without a field, such as a header or an event, is skipped as a title. */
export function* fieldsInJson(
  first: JsonValue,
  rest: Iterable<JsonValue>,
  { onTitle }: ReadOptions,
): Generator<LoggedField, void> {
  let fields = 0;
  for (const part of [[first], rest]) {
    for (const { line, text, value } of part) {
      const list = listIn(value);
      if (!list) {
        onTitle?.({ line, text });
        continue;
      }
      const name = Array.isArray(value) ? undefined : timeNameAmong(Object.keys(value as Entry));
      const ms = name ? millisecondsIn(name, (value as Entry)[name]) : Number.NaN;
      fields++;
      yield blaming(line, () => fieldOf(list, line, ms));
    }
  }
  if (fields === 0)
    throw new InputError('a board log needs a list of cells or of rows under "board" on each line', first.line);
  if (fields === 1 && Array.isArray(first.value))
    throw new InputError('this is one list, not a game; a board log has a field on each line', first.line);
}

function listIn(value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) return value;
  const found = FIELD_NAMES.map((name) => (value as Entry)[name]);
  return found.find(Array.isArray) ?? found.map((inner) => (inner as Entry)?.board).find(Array.isArray);
}

function fieldOf(list: unknown[], line: number, ms: number): LoggedField {
  if (!Array.isArray(list[0])) return { line, cells: list.map(cellOf), ms };
  const size = { rows: list.length, columns: list[0].length };
  const cells: number[] = [];
  for (const [at, row] of list.entries()) {
    if (!Array.isArray(row) || row.length !== size.columns)
      throw new InputError(`row ${at + 1} of this field must be a list of ${size.columns} cells, as its first row is`);
    for (const cell of row) cells.push(cellOf(cell));
  }
  return { line, cells, size, ms };
}

function cellOf(value: unknown): number {
  const cell = typeof value === 'string' ? cellIn(value) : (value ?? EMPTY);
  if (typeof cell === 'number' && !Number.isNaN(cell)) return cell;
  const found = typeof value === 'string' ? quoted(value) : Array.isArray(value) ? 'a list' : `a JSON ${typeof value}`;
  throw new InputError(`a cell must hold a whole number, not ${found}`);
}
