// What paired games say about two bots.

import { Z_95 } from '../../core/rate.js';
import { deviationOf, type Mean, meanOf } from '../statistics/moments.js';
import type { PairTally } from './pairs.js';

export interface Judgement {
  /** B's less A's, game by game: in score, or with a goal in win rate. Null if no game was finished. */
  difference: Mean | null;
  /** The better bot, if the interval leaves out 0. */
  verdict: 'a' | 'b' | 'unclear';
  /** If unclear: about how many games would show a difference of this size, 4 times in 5. Null if there is none. */
  gamesToSettle: number | null;
}

/** The normal quantile for that "4 times in 5". */
const Z_80 = 0.8416212335729143;
/** Equal bots would have one of them ahead in all of five games 1 time in 16, which is too often. */
const FEWEST_UNANIMOUS_GAMES = 6;

export function judge(pairs: PairTally, byWins: boolean): Judgement {
  if (pairs.differences.count === 0) return { difference: null, verdict: 'unclear', gamesToSettle: null };
  const difference = byWins ? differenceInWins(pairs) : differenceInScore(pairs);
  const verdict = (difference.low ?? 0) > 0 ? 'b' : (difference.high ?? 0) < 0 ? 'a' : 'unclear';
  const isOpen = verdict === 'unclear' && difference.mean !== 0;
  return { difference, verdict, gamesToSettle: isOpen ? gamesToSettle(pairs, difference.mean) : null };
}

/** Student's interval, but not one that has no width merely because a few differences happen to agree. */
function differenceInScore({ differences }: PairTally): Mean {
  const { mean, high } = meanOf(differences);
  if (high === null || (high === mean && mean !== 0 && differences.count < FEWEST_UNANIMOUS_GAMES))
    return { mean, low: null, high: null };
  return { mean, low: 2 * mean - high, high };
}

/**
 * Tango's score interval for paired rates, which stays honest where few games differ. It leaves out 0 just when
 * McNemar's test finds a difference.
 */
function differenceInWins({ differences: { count }, aAhead, bAhead }: PairTally): Mean {
  const mean = (bAhead - aAhead) / count;
  const isPlausible = (difference: number): boolean => {
    // If that were the true difference, the likeliest chance that only A wins a game is the root of a quadratic.
    const linear = (2 * count - bAhead + aAhead) * difference - aAhead - bAhead;
    const constant = -aAhead * difference * (1 - difference);
    const onlyA = (Math.sqrt(Math.max(0, linear * linear - 8 * count * constant)) - linear) / (4 * count);
    const variance = (2 * onlyA + difference * (1 - difference)) / count;
    return (mean - difference) * (mean - difference) <= Z_95 * Z_95 * variance;
  };
  const endToward = (bound: number): number => {
    let [inside, outside] = [mean, bound];
    for (let step = 0; step < 60; step++) {
      const middle = (inside + outside) / 2;
      if (isPlausible(middle)) inside = middle;
      else outside = middle;
    }
    return inside;
  };
  return { mean, low: endToward(-1), high: endToward(1) };
}

/** To two digits, since the difference that it rests on is itself unsure. */
function gamesToSettle({ differences }: PairTally, mean: number): number {
  const ratio = ((Z_95 + Z_80) * (deviationOf(differences) ?? 0)) / mean;
  // With few games that formula is too hopeful, since their spread is not known either.
  const games = Math.max(ratio * ratio, 2 * differences.count, 10);
  return Number(games.toPrecision(2));
}
