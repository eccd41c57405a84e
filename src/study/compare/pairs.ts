import { ENDING, SCORE } from '../../2048/engine/offsets.js';
import { WON } from '../../2048/rules/offsets.js';
import { VALUES_PER_GAME } from '../games/shard.js';
import { type Moments, MomentsCounter, mergeMoments, NO_MOMENTS } from '../games/statistics/moments.js';

/** What a comparison keeps of games that both bots played. It holds only integers, and merges exactly. */
export interface PairTally {
  /** B's figure minus A's, game by game: the score, or 1 for a win. */
  differences: Moments;
  aAhead: number;
  bAhead: number;
  /** Games with the same score, moves, top tile and ending. */
  alike: number;
}

export const NO_PAIRS: PairTally = { differences: NO_MOMENTS, aAhead: 0, bAhead: 0, alike: 0 };

/** Adds more games. `a` and `b` are the same games, as listed in each bot's `ShardResult.games`. */
export function withPairs(before: PairTally, a: readonly number[], b: readonly number[], byWins: boolean): PairTally {
  const figure = (games: readonly number[], at: number): number =>
    byWins ? Number(games[at + ENDING] === WON) : games[at + SCORE];
  const differences = new MomentsCounter();
  const counts = { ...before };
  for (let at = 0; at < a.length; at += VALUES_PER_GAME) {
    const difference = figure(b, at) - figure(a, at);
    differences.add(difference);
    if (difference < 0) counts.aAhead++;
    else if (difference > 0) counts.bAhead++;
    else if (a.slice(at, at + VALUES_PER_GAME).every((value, place) => value === b[at + place])) counts.alike++;
  }
  return { ...counts, differences: mergeMoments(before.differences, differences.moments()) };
}
