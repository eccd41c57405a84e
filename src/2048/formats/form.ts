// Detects the form of a recorded game from the start of its text.

import { InputError } from '../../core/input-error.js';
import { quoted } from '../../core/wording.js';

export type Form = 'session' | 'verse' | 'log';

/** A range of a table's columns. They count from 1, and both ends are included. */
export interface Columns {
  first: number;
  last: number;
}

/** A text that matches this is long enough for its form to be detected: its first number stands alone on a line. */
export const ENOUGH_HEAD = /^[^\d[{]*\d+[\t ,;"']*[\r\n]/;
/** How a 2048verse file begins: with its size and mode, or in the older form with a word and two starting tiles. */
export const VERSE_OPENING = /^[^\S\r\n]*(?:(\d+)x(\d+)-[^_\r\n]*_|replay_(?=[ -?]{2}))/m;
const LONE_NUMBER = /^[+-]?\d[\d.e+x×]*$/i;

export function formOf(head: string): Form {
  const lines = head.split(/[\r\n]+/).map((line) => line.replace(/#.*|[\s,;"'“”‘’，；\u200b\ufffd]+/g, ' ').trim());
  // A session's titles begin with a letter, and so does a row that begins with a wall.
  const data = lines.filter((line) => /^(?:[^\p{L}\p{Cc}`~]|replay_|[xX] [-\d.xX_ ]+$)/u.test(line));
  if (VERSE_OPENING.test(head) && /^(?:\d+x\d+-|replay_)/.test(data[0])) return 'verse';
  if (data.length === 0) return lines.some((line) => /(?:\d+\D+){3}\d/.test(line)) ? 'log' : 'session';
  if (/^[[{]/.test(data[0])) return 'log';
  return data.slice(0, 2).some((line) => LONE_NUMBER.test(line)) || isRunOnSession(data.join(' ').split(/ +/, 50))
    ? 'session'
    : 'log';
}

/** Where a session's records share a line, its size and its count of tiles are followed by a tile or by the moves. */
function isRunOnSession([size, count, ...rest]: string[]): boolean {
  const sides = size.split(/[x×]/i).map(Number);
  if (!sides.every((side) => side > 1)) return false;
  if (count === '0') return rest.length === 1 || /^[LRUD]$/i.test(rest[1]);
  const tiles = rest.slice(0, 3 * Number(count));
  const fits = (word: string, at: number): boolean =>
    at % 3 === 0 ? /^(?:x|-1|[1-9].*)$/i.test(word) : Number(word) >= 1 && Number(word) <= Math.max(...sides);
  return tiles.length >= 3 && tiles.every(fits);
}

/** Reads `3-18`, or `3` for a column that holds each field as a list. */
export function parseColumns(text: string): Columns {
  const [, from, to = from] = /^\s*(\d+)\s*(?:(?:[-–]|to)\s*(\d+)\s*)?$/.exec(text) ?? [];
  const [first, last] = [Number(from), Number(to)];
  if (first >= 1 && first <= last) return { first, last };
  throw new InputError(`the board's columns must be a range such as 3-18, counted from 1, not ${quoted(text)}`);
}
