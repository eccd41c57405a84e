import { largestTile } from '../2048/odds.js';
import type { Size } from '../2048/size.js';
import { type Rate, rateOf } from '../core/rate.js';
import type { Range } from '../core/text/ranges.js';
import type { Wishes } from './plan.js';
import { type TileResult, tileResults } from './results.js';
import type { Row } from './setup.js';
import type { Mean } from './statistics/moments.js';
import type { Tally } from './tally.js';

/** A size and a goal tile that give a bot the wanted win rate and length of game. */
export interface Fit extends Size {
  bot: string;
  spawn: string;
  goal: number;
  winRate: Rate;
  /** Its mean is NaN, and null in JSON, if no game reached the goal. */
  movesToGoal: Mean;
  /** `yes`: the intervals lie in the wanted ranges. `borderline`: only the estimates do. `nearest`: nothing fits. */
  match: 'yes' | 'borderline' | 'nearest';
  /** Every new fit has it. One that was saved without it had 1. */
  newTiles?: number;
  /** Only there if capped games might have gone on to reach the goal. */
  lowerBound?: true;
}

/** An interval from fewer games may be narrow by luck. */
export const FEWEST_FIRM_GAMES = 30;

/** Tries each tile that some game reached, up to the study's goal, as the goal. */
export function findFits(studied: readonly Row[], tallies: readonly Tally[], wishes: Wishes): Fit[] {
  const candidates = studied.flatMap((row, at) => {
    const { rows, columns, bot, spawn } = row.setup;
    const { games, capped } = tallies[at];
    return goalsOf(row, tallies[at]).map(({ tile: goal, reached, rate: winRate, moves: movesToGoal }) => {
      const { newTiles } = row.settings;
      const fit: Fit = { rows, columns, bot, spawn, goal, winRate, movesToGoal, match: 'nearest', newTiles };
      if (capped > 0 && reached < games) fit.lowerBound = true;
      const isFirm = !fit.lowerBound && (wishes.moves ? reached : games) >= FEWEST_FIRM_GAMES;
      if (distance(fit, wishes) === 0) fit.match = isFirm && isWithin(fit, wishes) ? 'yes' : 'borderline';
      return fit;
    });
  });
  const fitting = candidates.filter(({ match }) => match !== 'nearest');
  if (fitting.length > 0) return fitting;
  const reached = candidates.filter(({ winRate }) => winRate.value > 0);
  return reached.sort((a, b) => distance(a, wishes) - distance(b, wishes)).slice(0, 1);
}

/** One goal that no game reached is among them, since a rate of 0 may be wanted: the study's, or else the next tile. */
function goalsOf({ settings }: Row, tally: Tally): TileResult[] {
  const least = 2 * largestTile(settings.spawn);
  const goals = tileResults(tally).filter(({ tile }) => tile >= least && tile <= (settings.goal ?? tile));
  const top = goals.at(-1)?.tile ?? least / 2;
  if (tally.games === 0 || top === settings.goal) return goals;
  const moves = { mean: Number.NaN, low: null, high: null };
  return [...goals, { tile: settings.goal ?? 2 * top, reached: 0, rate: rateOf(0, tally.games), moves }];
}

function isWithin({ winRate, movesToGoal }: Fit, { win, moves }: Wishes): boolean {
  const holds = (range: Range | undefined, { low, high }: Pick<Mean, 'low' | 'high'>): boolean =>
    !range || (low !== null && high !== null && low >= range[0] && high <= range[1]);
  return holds(win, winRate) && holds(moves, movesToGoal);
}

/** Missing the win rate by 50 points counts as much as missing the moves by a factor of 2. */
function distance({ winRate, movesToGoal }: Fit, { win, moves }: Wishes): number {
  const outside = (value: number, [low, high]: Range): number => Math.max(0, low - value, value - high);
  const offWin = win ? outside(winRate.value, win) : 0;
  const offMoves = moves
    ? outside(Math.log2(movesToGoal.mean + 1), [Math.log2(moves[0] + 1), Math.log2(moves[1] + 1)])
    : 0;
  return offWin + offMoves / 2;
}
