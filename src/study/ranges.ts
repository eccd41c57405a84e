// Lists and ranges as people type them: `3-6,8`, `40% to 60%`, `1,000–2,000`.
import { parseProbability } from '../2048/odds.js';
import { parseSetting } from '../2048/settings.js';
import { makeSize, parseSize, type Size } from '../2048/size.js';
import { InputError } from '../core/input-error.js';
import { parseAmount, ungrouped } from '../core/text/numerals.js';
import { quoted } from '../core/wording.js';

/** From `low` to `high`, both included. */
export type Range = readonly [low: number, high: number];

/** Parts a list of sizes. No side is 000, so the comma of 1,000 does not. */
export const SIZE_COMMA = /,(?!000)/;

/** The one or two ends of a range. The minus of `1e-3` belongs to its number. */
export function endsOf(text: string): string[] {
  return text.split(/(?<!e)[-–—−]|\bto\b/i).map((end) => end.trim());
}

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

/** Reads `0.2-0.6`, `20%-60%`, `20-60%` or `20-60`. */
export function parseWinRange(text: string): Range {
  const ends = endsOf(text);
  const [low, high = ''] = ends;
  const isBarePercent = Number(high) > 1;
  if (isBarePercent && Number(low) > 0 && Number(low) < 1)
    throw new InputError(`${quoted(text)} may begin at ${low}% or at ${low} of 1; give each end its %`);
  const withSigns = isBarePercent || high.endsWith('%') ? ends.map((end) => end.replace(/%?$/, '%')) : ends;
  return checkRange(withSigns.map(parseProbability), text, 'a range of win rates is written like 0.2-0.6 or 20%-60%');
}

export function parseMovesRange(text: string): Range {
  return checkRange(endsOf(text).map(ungrouped).map(parseAmount), text, 'a range of moves is written like 200-500');
}

export function parseMinutesRange(text: string): Range {
  return checkRange(endsOf(text).map(parseAmount), text, 'a range of minutes is written like 5-10');
}

export function rangeText(range: string | Range): string {
  return Array.isArray(range) ? range.join('-') : String(range);
}

function checkRange(ends: number[], text: string, form: string): Range {
  if (ends.length === 2 && ends[0] <= ends[1]) return [ends[0], ends[1]];
  throw new InputError(`${form}, low end first, not ${quoted(text)}`);
}

function fromTo(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, step) => first + step);
}
