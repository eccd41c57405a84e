// What a log is cut into, whatever its syntax.

import { withoutArrayWords } from '../../../core/text/board/lists.js';
import { parseWhole, ungrouped } from '../../../core/text/numerals.js';
import { EMPTY, WALL } from '../../rules/tiles.js';

/** A row of a table, an entry of JSON, or a printed board with the words around it. */
export interface LogRecord {
  line: number;
  text: string;
  names: readonly string[];
  values: readonly unknown[];
  /** Why the record cannot be read. */
  fault?: string;
  /** Set on the two records that mark the ends of a JSON list. They hold the values beside that list. */
  edge?: 'start' | 'end';
}

/** Begins the name of a value that a record inherits from the JSON around it. */
export const OUTER = 'outer.';

export function recordOf(line: number, text: string, entries: readonly [string, unknown][] = []): LogRecord {
  return { line, text, names: entries.map(([name]) => name), values: entries.map(([, value]) => value) };
}

export function valueIn({ names, values }: LogRecord, name: string): unknown {
  return values[names.indexOf(name)];
}

/** Empty for a list, and for a value that is missing. */
export function textIn(record: LogRecord, name: string): string {
  const value = valueIn(record, name);
  return value === undefined || typeof value === 'object' || value === 'NaN' ? '' : String(value).trim();
}

/** The cells in some values, each a cell or a list of them, nested or printed. What is no cell gives NaN. */
export function cellsIn(values: readonly unknown[], cells: number[] = []): number[] {
  for (const value of values) {
    if (Array.isArray(value)) cellsIn(value, cells);
    else if (typeof value !== 'string') cells.push(typeof value === 'number' ? value : value === null ? EMPTY : NaN);
    else if (/[[\]()|/]|\d[\s,;]+\d+[\s,;]+\d/.test(value)) cells.push(...cellTextsIn(value).map(cellIn));
    else cells.push(cellIn(value));
  }
  return cells;
}

/** NaN if the text is no cell. */
export function cellIn(text: string): number {
  if (/^\d+$/.test(text)) return Number(text); // the usual case, and much quicker
  if (/^(?:_*|--?|[.·]|null|none)$/i.test(text)) return EMPTY;
  if (/^x$/i.test(text)) return WALL;
  // No tile ends in 000, so the point in `2.000` is a decimal point, while that in `2.048` separates thousands.
  const digits = text.normalize('NFKC').replace(/(?<=\d)[ .'’\ufffd](?!000)(?=\d{3}\b)/g, ',');
  return parseWhole(ungrouped(digits.replace(/,0+$/, '')));
}

/** The cells of a list that was printed, such as `[[2 0] [0 4]]`. */
export function cellTextsIn(list: string): string[] {
  return withoutArrayWords(list).match(/[^\s,;|/()[\]]+/g) ?? [];
}
