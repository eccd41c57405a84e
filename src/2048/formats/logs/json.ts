// Cuts JSON into records. No name means anything here: lists are told from fields by their shape.

import type { JsonValue } from '../../../core/text/json-values.js';
import { valuesInText } from './printed.js';
import { cellsIn, type LogRecord, OUTER, recordOf } from './record.js';
import { FEWEST_CELLS } from './steps.js';

type Entry = [name: string, value: unknown];
type Part = { entries: Entry[]; edge?: LogRecord['edge'] };

/** What a shape leaves open. The reading under which the fields form a game is taken. */
export interface JsonReading {
  /** Whether to enter the lists of an object that holds a field itself. They may be its history, or only details. */
  isDeep: boolean;
  /** Rows of so many cells or more are whole fields. */
  flatCells: number;
}

export const JSON_READINGS: JsonReading[] = [
  { isDeep: false, flatCells: Infinity },
  ...[Infinity, 9, FEWEST_CELLS].map((flatCells) => ({ isDeep: true, flatCells })),
];

/** The name under which a record has the key of its list, where an object holds several. */
export const LIST_NAME = `${OUTER}list`;
/** The same for its place in the list, which tells the games apart where each list holds a step of them all. */
export const ITEM_NAME = `${OUTER}item`;

export function* jsonRecords(values: Iterable<JsonValue>, reading: JsonReading): Generator<LogRecord, void> {
  for (const { line, text, value, fault } of values) {
    // The ids in a broken line still tell which game is damaged.
    if (value === undefined) yield { ...recordOf(line, text, fault ? valuesInText(text) : []), fault };
    else for (const { entries, edge } of partsOf(value, [], reading)) yield { ...recordOf(line, text, entries), edge };
  }
}

function* partsOf(whole: unknown, inherited: Entry[], reading: JsonReading): Generator<Part, void> {
  // Two lists in brackets of their own are a field and the next, which is one record.
  const isPair = Array.isArray(whole) && whole.length === 2 && !whole.some(isObject) && !isGrid(whole);
  const isWhole = isGrid(whole) || (!isPair && isList(whole, reading));
  const entries: Entry[] = isWhole ? [['', whole]] : Object.entries(whole as object).map(withRowsListed);
  const own = flattened(entries);
  const isLeaf = !reading.isDeep && own.some(([, value]) => isGrid(value));
  const nested = isLeaf ? [] : entries.filter(([, value]) => holdsList(value, reading));
  if (reading.isDeep && nested.length === 0 && areColumns(entries)) {
    for (const at of (entries[0][1] as unknown[]).keys()) yield { entries: [...itemsAt(entries, at), ...inherited] };
    return;
  }
  if (nested.length === 0) return yield { entries: [...own, ...inherited] };

  const beside = flattened(entries.filter((entry) => !nested.includes(entry)));
  const outer = beside.filter(([, value]) => !isContainer(value)).map(([name, value]): Entry => [OUTER + name, value]);
  const followers = nested.filter(([, list]) => nested.some(([, other]) => isOneAhead(list, other)));
  const leaders = nested.filter((entry) => !followers.includes(entry));
  for (const [name, child] of leaders) {
    const context: Entry[] = [...outer, ...inherited, ...(leaders.length > 1 ? [[LIST_NAME, name] as Entry] : [])];
    if (!isList(child, reading)) {
      yield* partsOf(child, context, reading);
      continue;
    }
    const items = Object.values(child);
    // Lists such as `actions` and `next_states` run beside the fields, with one item for each, or for each move.
    const columns = [...beside, ...followers].filter(
      ([, list]) => Array.isArray(list) && [0, 1].includes(items.length - list.length),
    );
    yield { entries: beside, edge: 'start' };
    for (const [at, item] of items.entries()) {
      yield* partsOf(item, [...itemsAt(columns, at), ...context, [ITEM_NAME, at]], reading);
    }
    yield { entries: beside, edge: 'end' };
  }
}

/** pandas writes each column as an object, with the rows' numbers for keys. */
function withRowsListed([name, value]: Entry): Entry {
  return [name, isObject(value) && Object.keys(value).every((key) => /^\d+$/.test(key)) ? Object.values(value) : value];
}

/** Whether the values are the columns of a table. */
function areColumns(entries: Entry[]): boolean {
  const lengths = new Set(entries.map(([, list]) => (isRow(list) ? list.length : NaN)));
  return entries.length >= FEWEST_CELLS && lengths.size === 1 && !lengths.has(NaN);
}

function itemsAt(columns: Entry[], at: number): Entry[] {
  return columns.map(([name, list]) => [name, (list as unknown[])[at]]);
}

/** The values of nested objects get names such as `state.board`. */
function flattened(entries: Entry[], prefix = ''): Entry[] {
  return entries.flatMap(([name, value]): Entry[] =>
    isObject(value) ? flattened(Object.entries(value), `${prefix}${name}.`) : [[prefix + name, value]],
  );
}

/** Whether the value has the shape of one field: its cells, its rows, or either printed as text. */
export function isGrid(value: unknown): boolean {
  if (typeof value === 'string') return isRunOfCells(cellsIn([value]));
  const inner = unwrapped(value);
  if (!Array.isArray(inner)) return false;
  if (isRow(inner)) return isRunOfCells(cellsIn(inner)) && !inner.some(isGrid);
  return inner.every((row) => isRow(row) && row.length > 1);
}

/** Whether the value is a series of records. */
function isList(value: unknown, { flatCells }: JsonReading): value is object {
  if (!isContainer(value)) return false;
  if (isGrid(value)) return Array.isArray(value) && isRow(value[0]) && value[0].length >= flatCells;
  const items = Object.values(value);
  const keys = Object.keys(Array.isArray(value) ? {} : value);
  const isSeries = Array.isArray(value)
    ? items.length > 1 || items.every(isObject)
    : items.length > 2 && (keys.every((key) => /\d/.test(key)) || items.every(hasKeysOf(items[0])));
  return isSeries && items.every((item) => isContainer(item) || isGrid(item)) && items.some(holdsCells);
}

function holdsList(value: unknown, reading: JsonReading): boolean {
  if (isList(value, reading)) return true;
  return isContainer(value) && !isGrid(value) && Object.values(value).some((inner) => holdsList(inner, reading));
}

/** An object with many values may have a key for each cell. */
function holdsCells(value: unknown): boolean {
  if (isGrid(value)) return true;
  const inner = isContainer(value) ? Object.values(value) : [];
  return inner.length >= 9 || inner.some(holdsCells);
}

/** Whether `list` holds the next field for each of `other`'s. The two differ only where a game ends. */
function isOneAhead(list: unknown, other: unknown): boolean {
  if (!Array.isArray(list) || !Array.isArray(other) || list === other || list.length !== other.length) return false;
  const same = list.filter((item, at) => JSON.stringify(item) === JSON.stringify(other[at + 1]));
  return 2 * same.length > list.length;
}

/** A network's input may have a dimension of 1 around the field, or around each cell. */
export const unwrapped = (value: unknown): unknown => (Array.isArray(value) && value.length === 1 ? value[0] : value);
const isRunOfCells = (cells: number[]): boolean => cells.filter(Number.isInteger).length >= FEWEST_CELLS;
const isContainer = (value: unknown): value is object => typeof value === 'object' && value !== null;
const isObject = (value: unknown): value is object => isContainer(value) && !Array.isArray(value);
const isRow = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.every((cell) => !isContainer(unwrapped(cell)));
const hasKeysOf = (model: unknown) => (item: unknown) =>
  isObject(item) && isObject(model) && !('0' in item) && Object.keys(item).join() === Object.keys(model).join();
