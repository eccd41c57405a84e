import { InputError } from '../../core/input-error.js';
import { WORDS } from '../../core/random.js';
import { parseProbability } from '../../core/text/numerals.js';
import { quoted } from '../../core/wording.js';
import { DOUBLING, type MergeRule } from './merge.js';
import { checkPlacedTile } from './tiles.js';

/** The tiles that may appear, smallest first, each with a probability above 0. */
export type Odds = readonly TileOdds[];

export interface TileOdds {
  tile: number;
  probability: number;
  /** A random word picks the first tile whose threshold is above it. Integers make every engine agree. */
  threshold: number;
}

export const USUAL_SPAWN = DOUBLING.usualSpawn;
const SUM_TOLERANCE = 1e-6;

/** Reads `2:0.9,4:0.1` or `2:90%,4:10%`. Without `merge`, the tiles are not checked. */
export function parseOdds(text: string, merge?: MergeRule): Odds {
  if (typeof text !== 'string') throw new InputError(`spawn odds are text such as "${USUAL_SPAWN}"`);
  const entries = text
    .split(',')
    .map((entry) => parseEntry(entry, merge))
    .sort((a, b) => a.tile - b.tile);
  const repeated = entries.find(({ tile }, at) => tile === entries[at - 1]?.tile);
  if (repeated) throw new InputError(`the spawn odds name the tile ${repeated.tile} twice`);
  const total = entries.reduce((sum, { probability }) => sum + probability, 0);
  if (Math.abs(total - 1) > SUM_TOLERANCE) {
    throw new InputError(`the spawn odds must sum to 1, but sum to ${Number(total.toPrecision(9))}`);
  }
  let covered = 0;
  return entries
    .filter(({ probability }) => probability > 0)
    .map(({ tile, probability }) => {
      covered += probability;
      return { tile, probability, threshold: Math.round((covered / total) * WORDS) };
    });
}

export function makeOdds(odds: Odds): string {
  return odds.map(({ tile, probability }) => `${tile}:${probability}`).join(',');
}

export function largestTile(odds: Odds): number {
  return odds[odds.length - 1].tile;
}

export function meanTile(odds: Odds): number {
  return odds.reduce((sum, { tile, probability }) => sum + tile * probability, 0);
}

/** The tile that a random word picks. */
export function tileFor(odds: Odds, word: number): number {
  let at = 0;
  while (word >= odds[at].threshold) at++;
  return odds[at].tile;
}

function parseEntry(text: string, merge?: MergeRule): Omit<TileOdds, 'threshold'> {
  const [, tile, odds = ''] = /^\s*(\d+)\s*:(.*)$/.exec(text) ?? [];
  const probability = parseProbability(odds);
  if (Number.isNaN(probability)) {
    throw new InputError(`spawn odds are written like ${USUAL_SPAWN}, each from 0 to 1, not ${quoted(text)}`);
  }
  if (merge) checkPlacedTile(Number(tile), merge);
  return { tile: Number(tile), probability };
}
