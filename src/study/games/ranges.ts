// Lists and wanted ranges, as people type them: `3-6,8`, `40% to 60%`, `1,000–2,000`.

import { parseSetting } from '../../2048/rules/settings.js';
import { makeSize, parseSize, type Size } from '../../2048/rules/size.js';
import { InputError } from '../../core/input-error.js';
import { range } from '../../core/lists.js';
import { parseAmount, ungrouped } from '../../core/text/numerals.js';
import { checkRange, endsOf, parseRateRange, type Range } from '../../core/text/ranges.js';
import { quoted } from '../../core/wording.js';

/** Splits a list of sizes, but not at the comma of 1,000: no size begins with 000. */
export const SIZE_COMMA = /,(?!000)/;

/** Reads `3-6,8,4x5`. */
export function parseSizes(text: string): Size[] {
  return text.split(SIZE_COMMA).flatMap((part) => {
    const ends = endsOf(part);
    if (ends.length !== 2 || !ends.every((end) => /^[\d,]+$/.test(end))) return [parseSize(part)];
    const [first, last] = ends.map((end) => parseSize(end).rows);
    if (first > last) throw new InputError(`a range of sizes goes from small to large, as in 3-6, not ${quoted(part)}`);
    return range(first, last + 1).map((side) => ({ rows: side, columns: side }));
  });
}

export function makeSizes(sizes: readonly Size[]): string {
  return [...new Set(sizes.map((size) => (size.rows === size.columns ? String(size.rows) : makeSize(size))))].join(',');
}

export function parseNewTiles(text: string): number[] {
  return parseCounts(text, 'new tiles', (count) => parseSetting('newTiles', count) as number);
}

/** Reads `1-3,6`. A number that is named twice is kept once. */
export function parseCounts(text: string, things: string, parseOne: (text: string) => number): number[] {
  const counts = text.split(',').flatMap((part) => {
    const ends = endsOf(part);
    const texts = ends.length === 2 && !ends.includes('') ? ends : [part.trim()];
    const [first, last = first] = texts.map(parseOne);
    if (first > last)
      throw new InputError(`a range of ${things} goes from few to many, as in 1-3, not ${quoted(part)}`);
    return range(first, last + 1);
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

/** The distance between two ranges, or 0 if they overlap. */
export function gap([low, high]: Range, wanted: Range): number {
  return Math.max(0, wanted[0] - high, low - wanted[1]);
}

/** Whether a figure's whole interval lies in the wanted range, if there is one. */
export function liesWithin(figure: { low: number | null; high: number | null } | null, wanted?: Range): boolean {
  return !wanted || ((figure?.low ?? -Infinity) >= wanted[0] && (figure?.high ?? Infinity) <= wanted[1]);
}
