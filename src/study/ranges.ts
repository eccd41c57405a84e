// Lists and ranges as people type them: `3-6,8`, `40% to 60%`, `1,000–2,000`.

import { parseSetting } from '../2048/settings.js';
import { makeSize, parseSize, type Size } from '../2048/size.js';
import { InputError } from '../core/input-error.js';
import { parseAmount, ungrouped } from '../core/text/numerals.js';
import { checkRange, endsOf, parseRateRange, type Range } from '../core/text/ranges.js';
import { quoted } from '../core/wording.js';

/** Parts a list of sizes. No side is 000, so the comma of 1,000 does not. */
export const SIZE_COMMA = /,(?!000)/;

/** Reads `3-6,8,4x5`. */
export function parseSizes(text: string): Size[] {
  return text.split(SIZE_COMMA).flatMap((part) => {
    const ends = endsOf(part);
    if (ends.length !== 2 || !ends.every((end) => /^[\d,]+$/.test(end))) return [parseSize(part)];
    const [first, last] = ends.map((end) => parseSize(end).rows);
    if (first > last) throw new InputError(`a range of sizes goes from small to large, as in 3-6, not ${quoted(part)}`);
    return fromTo(first, last).map((side) => ({ rows: side, columns: side }));
  });
}

export function makeSizes(sizes: readonly Size[]): string {
  return [...new Set(sizes.map((size) => (size.rows === size.columns ? String(size.rows) : makeSize(size))))].join(',');
}

/** Reads `1-3,6`. A number that is named twice is kept once. */
export function parseNewTiles(text: string): number[] {
  const counts = text.split(',').flatMap((part) => {
    const ends = endsOf(part);
    const texts = ends.length === 2 && !ends.includes('') ? ends : [part.trim()];
    const [first, last = first] = texts.map((end) => parseSetting('newTiles', end) as number);
    if (first > last)
      throw new InputError(`a range of new tiles goes from few to many, as in 1-3, not ${quoted(part)}`);
    return fromTo(first, last);
  });
  return [...new Set(counts)];
}

export function parseWinRange(text: string): Range {
  return parseRateRange(text, 'win rates');
}

export function parseMovesRange(text: string): Range {
  return checkRange(endsOf(text).map(ungrouped).map(parseAmount), text, 'a range of moves is written like 200-500');
}

export function parseMinutesRange(text: string): Range {
  return checkRange(endsOf(text).map(parseAmount), text, 'a range of minutes is written like 5-10');
}

function fromTo(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, step) => first + step);
}
