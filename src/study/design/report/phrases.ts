// The numbers and short phrases that a design's sentences are made of.
import { parseOdds } from '../../../2048/rules/odds.js';
import { usualOf } from '../../../2048/rules/settings.js';
import { variantPhrases } from '../../../2048/rules/wording.js';
import type { Range } from '../../../core/text/ranges.js';
import { counted, grouped, percent, printable } from '../../../core/wording.js';
import type { Band } from '../forecast.js';
import type { Wanted } from '../plan.js';
import type { DesignedPlayer, DesignedRules } from '../verdict.js';

export function rulesText(rules: DesignedRules): string {
  const { rows, columns, goal, newTiles, spawn } = rules;
  const odds = spawn === usualOf('spawn', rules) ? '' : ` (${oddsText(spawn)})`;
  const parts = [`the goal ${goal}`, `${counted(newTiles, 'new tile')} a move${odds}`, ...variantPhrases(rules)];
  return `${withArticle(`${rows}x${columns} field`)} with ${inWords(parts)}`;
}

/** Such as "a, b and c". */
export function inWords(parts: string[]): string {
  return [parts.slice(0, -1).join(', '), parts.at(-1)].filter(Boolean).join(' and ');
}

export function wishText({ win, minutes, moves }: Wanted): string {
  const length = minutes ? `${span(minutes)} minutes` : moves && `${span(moves)} moves`;
  return [win && `${shares(win)} won`, length].filter(Boolean).join(', in ') || 'anything';
}

/** The win rate, with a decimal if the rounded figure would seem to meet a wish that it misses. */
export function winText({ winRate: { value } }: DesignedPlayer, { win }: Wanted): string {
  const justMisses = win && (value < win[0] || value > win[1]) && win.some((end) => share(end) === share(value));
  return justMisses ? `${percent(value)}%` : share(value);
}

/** The length of a win, in the unit of the wish. */
export function lengthText({ minutes, movesToGoal }: DesignedPlayer, wanted: Wanted): string {
  if (!minutes || !movesToGoal) return '-';
  return wanted.moves ? `${grouped(movesToGoal.mean)} moves` : amount(minutes.mean, 'minute');
}

/** A rate in whole percent, but with decimals below 1% and above 99%. */
export function share(rate: number): string {
  return `${rate < 0.01 || rate > 0.99 ? percent(rate) : Math.round(100 * rate)}%`;
}

export function shares([low, high]: Range): string {
  return share(low) === share(high) ? share(low) : `${share(low)} to ${share(high)}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function shortShares({ low, high }: Band): string {
  const ends = share(low) === share(high) ? [percent(low), percent(high)] : [share(low), share(high)];
  return [...new Set(ends)].join('-').replaceAll('%', '');
}

export function oddsText(spawn: string): string {
  const odds = parseOdds(spawn);
  return odds.map(({ tile, probability }) => `${Number((100 * probability).toPrecision(3))}% ${tile}s`).join(', ');
}

export function withArticle(noun: string): string {
  return `${/^([aeiou]|8|1[18]x)/i.test(noun) ? 'an' : 'a'} ${printable(noun)}`;
}

/** The size of a difference, with its unit. */
export function amount(value: number, unit: string): string {
  const size = Math.abs(value) < 0.1 ? String(Number(Math.abs(value).toPrecision(1))) : tenths(Math.abs(value));
  return `${size.replace(/\.0$/, '')} ${unit}${size === '1.0' ? '' : 's'}`;
}

export function tenths(value: number): string {
  return value < 20 ? value.toFixed(1) : grouped(value);
}

export function rough(value: number): string {
  return grouped(Number(value.toPrecision(3)));
}

export function span(range: Range): string {
  return range.map((end) => end.toLocaleString('en-US')).join(' to ');
}

export function extent(values: number[], write: (value: number) => string = String): string {
  return [...new Set([Math.min(...values), Math.max(...values)])].map((value) => write(value)).join(' to ');
}

/** How far a value lies outside a range: negative below it, and 0 within it. */
export function offBy(value: number, [low, high]: Range): number {
  return value < low ? value - low : Math.max(0, value - high);
}
