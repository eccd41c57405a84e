import { largestTile } from '../../2048/rules/odds.js';
import type { Size } from '../../2048/rules/size.js';
import { tileAbove } from '../../2048/rules/tiles.js';
import { type Rate, rateOf } from '../../core/rate.js';
import type { Range } from '../../core/text/ranges.js';
import { gap, liesWithin } from '../games/ranges.js';
import type { Row } from '../games/setup.js';
import { FEWEST_FIRM_GAMES, type Mean, meanOf } from '../games/statistics/moments.js';
import type { Tally } from '../games/tally.js';
import type { Wishes } from './plan.js';
import { type TileResult, tileResults } from './results.js';

/** A size and a goal tile that give a bot the wanted win rate and length of game. */
export interface Fit extends Size {
  bot: string;
  spawn: string;
  /** Null if the study has a goal score, which is then the only goal tried. */
  goal: number | null;
  winRate: Rate;
  /** Its mean is NaN, and null in JSON, if no game reached the goal. */
  movesToGoal: Mean;
  /** `yes`: the intervals lie in the wanted ranges. `borderline`: only the estimates do. `nearest`: nothing fits. */
  match: 'yes' | 'borderline' | 'nearest';
  newTiles: number;
  /** Only there if capped games might have gone on to reach the goal. */
  lowerBound?: true;
  /** Only there for a simulated person. A study tries one style of play, so such a fit is never `yes`. */
  person?: true;
}

/** Tries each tile that some game reached, up to the study's goal, as the goal. */
export function findMatches(studied: readonly Row[], tallies: readonly Tally[], wishes: Wishes): Fit[] {
  const candidates = studied.flatMap((row, at) => {
    const { rows, columns, bot, spawn } = row.setup;
    const { games, capped } = tallies[at];
    return goalsOf(row, tallies[at]).map(({ tile: goal, reached, rate: winRate, moves: movesToGoal }) => {
      const { newTiles } = row.rules;
      const fit: Fit = { rows, columns, bot, spawn, goal, winRate, movesToGoal, match: 'nearest', newTiles };
      if (capped > 0 && reached < games) fit.lowerBound = true;
      if (row.bot.person) fit.person = true;
      const isFirm = !fit.lowerBound && !fit.person && (wishes.moves ? reached : games) >= FEWEST_FIRM_GAMES;
      const isWithin = liesWithin(winRate, wishes.win) && liesWithin(movesToGoal, wishes.moves);
      if (distance(fit, wishes) === 0) fit.match = isFirm && isWithin ? 'yes' : 'borderline';
      return fit;
    });
  });
  const fitting = candidates.filter(({ match }) => match !== 'nearest');
  if (fitting.length > 0) return fitting;
  const reached = candidates.filter(({ winRate }) => winRate.value > 0);
  return reached.sort((a, b) => distance(a, wishes) - distance(b, wishes)).slice(0, 1);
}

/** Includes one goal that no game reached, since a rate of 0 may be wanted: the study's goal, or the next tile. */
function goalsOf({ rules }: Row, tally: Tally): (Omit<TileResult, 'tile'> & { tile: number | null })[] {
  const { games, movesToGoal: won } = tally;
  if (rules.goalScore !== null)
    return games > 0 ? [{ tile: null, reached: won.count, rate: rateOf(won.count, games), moves: meanOf(won) }] : [];
  const largestNew = largestTile(rules.spawn);
  const goals = tileResults(tally, rules.merge).filter(({ tile }) => tile > largestNew && tile <= (rules.goal ?? tile));
  const top = goals.at(-1)?.tile ?? largestNew;
  if (tally.games === 0 || top === rules.goal) return goals;
  const moves = { mean: Number.NaN, low: null, high: null };
  return [
    ...goals,
    { tile: rules.goal ?? tileAbove(top, 1, rules.merge), reached: 0, rate: rateOf(0, tally.games), moves },
  ];
}

/** Missing the win rate by 50 points counts as much as missing the moves by a factor of 2. */
function distance({ winRate: { value }, movesToGoal: { mean } }: Fit, { win, moves }: Wishes): number {
  const logOf = ([low, high]: Range): Range => [Math.log2(low + 1), Math.log2(high + 1)];
  return (win ? gap([value, value], win) : 0) + (moves ? gap(logOf([mean, mean]), logOf(moves)) / 2 : 0);
}
