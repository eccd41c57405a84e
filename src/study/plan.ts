import type { OwnBot } from '../2048/bots/own.js';
import { parseProbability } from '../2048/odds.js';
import { type GivenSettings, MAX_COUNT, parseSetting, SETTINGS } from '../2048/settings.js';
import { makeSize, parseSize, type Size } from '../2048/size.js';
import { checkWhole, InputError } from '../core/input-error.js';
import { checkSeed, drawSeed } from '../core/random.js';
import { quoted } from '../core/wording.js';
import { checkRow, type Row } from './setup.js';

/** From `low` to `high`, both included. */
export type Range = readonly [low: number, high: number];

export interface StudySettings extends Omit<GivenSettings, 'size' | keyof Size | 'spawn' | 'newTiles'> {
  /** Such as `'3-6,8,4x5'`, or a list of such parts. Default: `'3-6'`. */
  sizes?: string | readonly (string | number)[];
  /** Default: `random` and `greedy`. */
  bots?: readonly (string | OwnBot)[];
  /** Spawn odds, each studied in turn. Default: only `'2:0.9,4:0.1'`. */
  spawns?: readonly string[];
  /** Tiles after each move: a number, or a list such as `'1-3'` or `[1, 3]`, each studied in turn. Default: 1. */
  newTiles?: number | string | readonly (string | number)[];
  /** For each row of the results. Default: 1,000. */
  games?: number;
  /** Default: drawn. */
  seed?: number;
  /** The win rate that a size and goal should give, as `'20%-60%'` or `[0.2, 0.6]`. */
  wantWin?: string | Range;
  /** The mean moves to the goal that they should give, as `'200-500'` or `[200, 500]`. */
  wantMoves?: string | Range;
}

export interface Wishes {
  win?: Range;
  moves?: Range;
}

/** Checked settings. */
export interface Plan {
  seed: number;
  games: number;
  rows: Row[];
  ownBots: OwnBot[];
  wishes: Wishes;
}

export const DEFAULT_STUDY = { sizes: '3-6', bots: ['random', 'greedy'], games: 1000 } as const;

const WHOLE_RANGE = /^\s*(\d+)\s*[-–]\s*(\d+)\s*$/;

export function planStudy(settings: StudySettings): Plan {
  const { sizes = DEFAULT_STUDY.sizes, bots = DEFAULT_STUDY.bots, spawns = [SETTINGS.spawn.usual] } = settings;
  const { wantWin, wantMoves } = settings;
  for (const [what, list] of Object.entries({ bots, spawns })) {
    if (!Array.isArray(list) || list.length === 0) throw new InputError(`${what} must be a list of at least one`);
  }
  const counts = parseNewTiles(String(settings.newTiles ?? SETTINGS.newTiles.usual));
  const rules = spawns.flatMap((spawn) => counts.map((newTiles) => ({ ...settings, spawn, newTiles })));
  const rows = parseSizes(String(sizes)).flatMap((size) =>
    rules.flatMap((given) => bots.map((bot) => checkRow({ ...given, size: makeSize(size), ...size }, bot))),
  );
  return {
    seed: checkSeed(settings.seed ?? drawSeed()),
    games: checkWhole(settings.games ?? DEFAULT_STUDY.games, 'the number of games', 1, MAX_COUNT),
    // What is asked for twice would only repeat the same games.
    rows: [...new Map(rows.map((row) => [JSON.stringify(row.setup), row])).values()],
    ownBots: bots.filter((bot) => typeof bot !== 'string'),
    wishes: {
      win: wantWin === undefined ? undefined : parseWinRange(rangeText(wantWin)),
      moves: wantMoves === undefined ? undefined : parseMovesRange(rangeText(wantMoves)),
    },
  };
}

/** Reads `3-6,8,4x5`. */
export function parseSizes(text: string): Size[] {
  return text.split(',').flatMap((part) => {
    const [, from, to] = WHOLE_RANGE.exec(part) ?? [];
    if (from === undefined) return [parseSize(part)];
    const [first, last] = [parseSize(from).rows, parseSize(to).rows];
    if (first > last) throw new InputError(`a range of sizes goes from small to large, as in 3-6, not ${quoted(part)}`);
    return Array.from({ length: last - first + 1 }, (_, step) => ({ rows: first + step, columns: first + step }));
  });
}

/** Reads `1-3,6`. A number that is named twice is kept once. */
export function parseNewTiles(text: string): number[] {
  const counts = text.split(',').flatMap((part) => {
    const [, from = part.trim(), to = from] = WHOLE_RANGE.exec(part) ?? [];
    const [first, last] = [from, to].map((end) => parseSetting('newTiles', end) as number);
    if (first > last)
      throw new InputError(`a range of new tiles goes from few to many, as in 1-3, not ${quoted(part)}`);
    return Array.from({ length: last - first + 1 }, (_, step) => first + step);
  });
  return [...new Set(counts)];
}

export function makeSizes(sizes: readonly Size[]): string {
  return [...new Set(sizes.map((size) => (size.rows === size.columns ? String(size.rows) : makeSize(size))))].join(',');
}

export function parseWinRange(text: string): Range {
  // In 20-60% the sign serves both ends.
  const spelledOut = text.replace(/^([\d.]+)(\s*-\s*[\d.]+\s*%)$/, '$1%$2');
  return parseRange(spelledOut, parseProbability, 'a range of win rates is written like 0.2-0.6 or 20%-60%');
}

export function parseMovesRange(text: string): Range {
  return parseAmountRange(text, 'moves', '200-500');
}

export function parseAmountRange(text: string, unit: string, example: string): Range {
  const parseAmount = (end: string): number =>
    /^\s*\d+(\.\d+)?(e\+?\d{1,2})?\s*$/i.test(end) ? Number(end) : Number.NaN;
  return parseRange(text, parseAmount, `a range of ${unit} is written like ${example}`);
}

function parseRange(text: string, parseEnd: (end: string) => number, form: string): Range {
  const ends = text.split(/(?<!e)[-–]/).map(parseEnd);
  if (ends.length === 2 && ends[0] <= ends[1]) return [ends[0], ends[1]];
  throw new InputError(`${form}, low end first, not ${quoted(text)}`);
}

export function rangeText(range: string | Range): string {
  return Array.isArray(range) ? range.join('-') : String(range);
}
