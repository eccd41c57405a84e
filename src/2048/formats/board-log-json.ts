import { blaming, InputError } from '../../core/input-error.js';
import type { JsonValue } from '../../core/text/json-values.js';
import type { ReadOptions } from '../../core/text/records.js';
import { quoted } from '../../core/wording.js';
import { EMPTY } from '../rules/tiles.js';
import { timeNameAmong } from './clock.js';
import { cellIn, cellTextsIn } from './logged-cells.js';
import type { LoggedField } from './logged-field.js';

type Entry = Record<string, unknown>;

/** Where programs keep the field. A line of our own trace has it under `position`. */
const FIELD_NAMES = ['board', 'grid', 'observation', 'obs', 'state', 'position'];
/** A log of transitions holds its last field only under one of these. */
const NEXT_FIELD_NAMES = FIELD_NAMES.map((name) => `next_${name}`);
/** A lone list of lists is read as one field if its rows are at most this long. */
const LONGEST_ROW = 8;

/** An entry without a field, such as a header or an event, is skipped as a title. */
export function* fieldsInJson(
  first: JsonValue,
  rest: Generator<JsonValue, void>,
  { onTitle }: ReadOptions,
): Generator<LoggedField, void> {
  let last: JsonValue | undefined;
  for (const entry of entriesOf(first, rest)) {
    const { line, text, value } = entry;
    const list = Array.isArray(value) ? value : listUnder(FIELD_NAMES, value);
    if (!list) {
      onTitle?.({ line, text });
      continue;
    }
    const name = Array.isArray(value) ? undefined : timeNameAmong(Object.keys(value as Entry));
    last = entry;
    yield {
      ...blaming(line, () => fieldOf(list, line)),
      time: name ? { name, value: (value as Entry)[name] } : undefined,
    };
  }
  if (!last)
    throw new InputError('a board log needs a list of cells or of rows under "board" on each line', first.line);
  if (last === first && Array.isArray(first.value))
    throw new InputError('this is one list, not a game; a board log has a field on each line', first.line);
  const { line, value } = last;
  const next = listUnder(NEXT_FIELD_NAMES, value);
  if (next) yield blaming(line, () => fieldOf(next, line));
  else if (last === first && hasUnreadMoves(value as Entry))
    throw new InputError('"moves" must be a list of moves, each with a key and a tile', line);
}

/** A lone entry is a game of no moves, unless it is a damaged session. A position has a count under `moves`. */
function hasUnreadMoves({ moves = 0 }: Entry): boolean {
  return Array.isArray(moves) ? moves.length > 0 : !(typeof moves === 'number' && moves >= 0);
}

function* entriesOf(first: JsonValue, rest: Generator<JsonValue, void>): Generator<JsonValue, void> {
  const { value: second } = rest.next();
  if (second) {
    yield* [first, second];
    yield* rest;
  } else yield* stepsIn(first.value)?.map((value) => ({ ...first, value })) ?? [first];
}

/** The steps, if one value holds the whole log: `{ "steps": [...] }`, or a list of lists too long to be rows. */
function stepsIn(whole: unknown): unknown[] | undefined {
  if (!Array.isArray(whole)) {
    const lists = Object.values(whole as Entry).filter(Array.isArray);
    return lists.find((list) => listUnder(FIELD_NAMES, list[0]));
  }
  return Array.isArray(whole[0]) && whole[0].length > LONGEST_ROW ? whole : undefined;
}

function listUnder(names: string[], entry: unknown): unknown[] | undefined {
  const found = names.map((name) => (entry as Entry | null)?.[name]);
  const printed = found.find((inner) => typeof inner === 'string' && /\[.*\d/.test(inner));
  const lists = [...found, ...found.map((inner) => (inner as Entry)?.board), printed && cellTextsIn(printed as string)];
  return lists.find(Array.isArray);
}

/** A network's input may have a dimension of 1 around the field, or around each cell. */
function unwrapped(value: unknown): unknown {
  return Array.isArray(value) && value.length === 1 ? value[0] : value;
}

function fieldOf(given: unknown[], line: number): LoggedField {
  const inner = unwrapped(given);
  const list = Array.isArray(inner) ? inner : given;
  if (!Array.isArray(list[0])) return { line, cells: list.map(cellOf) };
  const size = { rows: list.length, columns: list[0].length };
  const cells: number[] = [];
  for (const [at, row] of list.entries()) {
    if (!Array.isArray(row) || row.length !== size.columns)
      throw new InputError(`row ${at + 1} of this field must be a list of ${size.columns} cells, as its first row is`);
    for (const cell of row) cells.push(cellOf(unwrapped(cell)));
  }
  return { line, cells, size };
}

function cellOf(value: unknown): number {
  const cell = typeof value === 'string' ? cellIn(value) : (value ?? EMPTY);
  if (typeof cell === 'number' && !Number.isNaN(cell)) return cell;
  const found = typeof value === 'string' ? quoted(value) : Array.isArray(value) ? 'a list' : `a JSON ${typeof value}`;
  throw new InputError(`a cell must hold a whole number, not ${found}`);
}
