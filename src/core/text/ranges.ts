// Ranges as people type them.
import { InputError } from '../input-error.js';
import { quoted } from '../wording.js';
import { parseProbability } from './numerals.js';

/** From `low` to `high`, both included. */
export type Range = readonly [low: number, high: number];

/** The one or two ends of a range. The minus of `1e-3` belongs to its number. */
export function endsOf(text: string): string[] {
  return text.split(/(?<!e)[-–—−]|\bto\b/i).map((end) => end.trim());
}

/** Reads `0.2-0.6`, `20%-60%`, `20-60%` or `20-60`. */
export function parseRateRange(text: string, name: string): Range {
  const ends = endsOf(text);
  const [low, high = ''] = ends;
  const isBarePercent = Number(high) > 1;
  if (isBarePercent && Number(low) > 0 && Number(low) < 1)
    throw new InputError(`${quoted(text)} may begin at ${low}% or at ${low} of 1; give each end its %`);
  const withSigns = isBarePercent || high.endsWith('%') ? ends.map((end) => end.replace(/%?$/, '%')) : ends;
  return checkRange(withSigns.map(parseProbability), text, `a range of ${name} is written like 0.2-0.6 or 20%-60%`);
}

export function rangeText(range: string | Range): string {
  return Array.isArray(range) ? range.join('-') : String(range);
}

export function checkRange(ends: number[], text: string, form: string): Range {
  if (ends.length === 2 && ends[0] <= ends[1]) return [ends[0], ends[1]];
  throw new InputError(`${form}, low end first, not ${quoted(text)}`);
}
