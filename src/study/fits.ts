import { largestTile } from '../2048/odds.js';
import type { Size } from '../2048/size.js';
import type { Range, Wishes } from './plan.js';
import { tileResults } from './results.js';
import type { Row } from './setup.js';
import type { Mean } from './statistics/moments.js';
import type { Rate } from './statistics/rate.js';
import type { Tally } from './tally.js';

/** A size and a goal tile that give a bot the wanted win rate and length of game. */
export interface Fit extends Size {
  bot: string;
  spawn: string;
  goal: number;
  winRate: Rate;
  movesToGoal: Mean;
  /** `yes`: the intervals lie in the wanted ranges. `borderline`: only the estimates do. `nearest`: nothing fits. */
  match: 'yes' | 'borderline' | 'nearest';
  /** Every new fit has it. One that was saved without it had 1. */
  newTiles?: number;
}

/** Tries each tile that some game reached, up to the study's goal, as the goal. */
export function findFits(studied: readonly Row[], tallies: readonly Tally[], wishes: Wishes): Fit[] {
  const candidates = studied.flatMap(({ settings, setup: { rows, columns, bot, spawn } }, row) =>
    tileResults(tallies[row])
      .filter(({ tile }) => tile > largestTile(settings.spawn) && tile <= (settings.goal ?? tile))
      .map(({ tile: goal, rate: winRate, moves: movesToGoal }): Fit => {
        return { rows, columns, bot, spawn, goal, winRate, movesToGoal, match: 'nearest', newTiles: settings.newTiles };
      }),
  );
  const fitting = candidates.filter((fit) => distance(fit, wishes) === 0);
  if (fitting.length > 0)
    return fitting.map((fit) => ({ ...fit, match: isCertain(fit, wishes) ? 'yes' : 'borderline' }));
  return candidates.sort((a, b) => distance(a, wishes) - distance(b, wishes)).slice(0, 1);
}

function isCertain({ winRate, movesToGoal }: Fit, { win, moves }: Wishes): boolean {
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
