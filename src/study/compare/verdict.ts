// What paired games say about two bots.

import { Z_95 } from '../../core/rate.js';
import { deviationOf, type Mean, meanOf } from '../games/statistics/moments.js';
import type { PairTally } from './pairs.js';

export interface Judgement {
  /** B minus A, game by game: in score, or with a goal in win rate. Null if no game was finished. */
  difference: Mean | null;
  /** The better bot, if the interval leaves out 0. */
  verdict: 'a' | 'b' | 'unclear';
  /** If unclear: about how many games would show a difference of this size, 4 times in 5. Null if there is none. */
  gamesToSettle: number | null;
}

/** The normal quantile for that "4 times in 5". */
const Z_80 = 0.8416212335729143;
/** Equal bots would have one of them ahead in all of five games 1 time in 16, which is too often. */
const FEWEST_UNEQUAL_GAMES = 6;

export function judge(pairs: PairTally, byWins: boolean): Judgement {
  if (pairs.differences.count === 0) return { difference: null, verdict: 'unclear', gamesToSettle: null };
  const difference = byWins ? differenceInWins(pairs) : differenceInScore(pairs);
  const verdict = (difference.low ?? 0) > 0 ? 'b' : (difference.high ?? 0) < 0 ? 'a' : 'unclear';
  const isOpen = verdict === 'unclear' && difference.mean !== 0;
  return { difference, verdict, gamesToSettle: isOpen ? gamesToSettle(pairs, difference.mean) : null };
}

/** Student's interval, unless it would call a winner on too few games that differ. */
function differenceInScore({ differences, aAhead, bAhead }: PairTally): Mean {
  const { mean, high } = meanOf(differences);
  if (high === null || (Math.abs(mean) > high - mean && aAhead + bAhead < FEWEST_UNEQUAL_GAMES))
    return { mean, low: null, high: null };
  return { mean, low: 2 * mean - high, high };
}

/**
 * Tango's score interval for paired rates. It would call a winner on 4 games to 0, so it is stretched to reach 0
 * unless the exact sign test finds a difference too.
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
  const [low, high] = [endToward(-1), endToward(1)];
  return signTest(aAhead, bAhead) > 0.05
    ? { mean, low: Math.min(low, 0), high: Math.max(high, 0) }
    : { mean, low, high };
}

/** The chance that equal bots would split these games at least so unevenly. */
function signTest(aAhead: number, bAhead: number): number {
  const games = aAhead + bAhead;
  let tail = 0;
  for (let wins = 0, logChance = -games * Math.LN2; wins <= Math.min(aAhead, bAhead); wins++) {
    tail += Math.exp(logChance);
    logChance += Math.log((games - wins) / (wins + 1));
  }
  return 2 * tail;
}

/** Rounded to two digits, since the difference that it is computed from is itself uncertain. */
function gamesToSettle({ differences }: PairTally, mean: number): number {
  const ratio = ((Z_95 + Z_80) * (deviationOf(differences) ?? 0)) / mean;
  // With few games that formula is too hopeful, since their spread is not known either.
  const games = Math.max(ratio * ratio, 2 * differences.count, 10);
  return Number(games.toPrecision(2));
}
