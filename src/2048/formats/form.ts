// Detects the form of a recorded game from the start of its text.

import { InputError } from '../../core/input-error.js';
import { quoted } from '../../core/wording.js';

export type Form = 'session' | 'table' | 'json' | 'json list' | 'verse';

/** A range of a table's columns. They count from 1, and both ends are included. */
export interface Columns {
  first: number;
  last: number;
}

/** The cells of the smallest field. */
export const FEWEST_CELLS = 4;
/** A text that matches this is long enough for its form to be detected. */
export const ENOUGH_HEAD = /^[\t ,;"']*\d.*[\r\n]/m;
/** The first line that begins with a number or a bracket, and so is no title or comment. */
const OPENING = /^(?:[\t ,;"']*(\d.*)|[^\S\r\n]*([{[][\s\S]*))/m;

/** `hasColumns` does not imply a table, since one --board-columns may be given with files of several forms. */
export function formOf(head: string, hasColumns: boolean): Form {
  const [, numbers = '', brackets = ''] = OPENING.exec(head) ?? [];
  if (/^\d+x\d+-/.test(numbers)) return 'verse';
  if (hasColumns ? /^\[?\s*\{/.test(brackets) : brackets)
    return /^\[\s*(?:\{|\[\s*\[)/.test(brackets) ? 'json list' : 'json';
  if (!hasColumns) return 'session';
  const isLoneSize = /^\d+(?:x\d+)?[\s,;"']*(?:#|$)/i.test(numbers);
  return isLoneSize ? 'session' : 'table';
}

/** Whether a text may be a table that was given without --board-columns: nearly every line holds many numbers. */
export function looksLikeTable(head: string): boolean {
  const lines = head.split(/[\r\n]+/).filter((line) => /^[^#]*\d/.test(line));
  const counts = lines.slice(0, 8).map((line) => line.split('#', 1)[0].match(/\d+/g)?.length ?? 0);
  return counts.filter((numbers) => numbers >= FEWEST_CELLS).length >= Math.max(2, counts.length - 1);
}

/** Reads `3-18`, or `3` for a column that holds each field as a list. */
export function parseColumns(text: string): Columns {
  const [, from, to = from] = /^\s*(\d+)\s*(?:(?:[-–]|to)\s*(\d+)\s*)?$/.exec(text) ?? [];
  const [first, last] = [Number(from), Number(to)];
  if (first >= 1 && first <= last) return { first, last };
  throw new InputError(`the board's columns must be a range such as 3-18, counted from 1, not ${quoted(text)}`);
}
