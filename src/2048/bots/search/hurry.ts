// People and expectimax hurry when a move limit is near: they weigh a move otherwise, and take any move that wins.
import { mergeTable } from '../../engine/general/general-field.js';
import { DOUBLING } from '../../rules/merge.js';
import type { Position } from '../../rules/move.js';
import { RANKS, WALL_RANK } from '../../rules/offsets.js';
import type { Rules } from '../../rules/rules.js';

/** How far a game has got. A bot that is not told does not hurry. */
export type Progress = Pick<Position, 'moves' | 'score'>;

/** A bot hurries with so many moves left, or fewer. */
export const HURRY_MOVES = 40;
/** A move that wins is rated at least this far above the others, whose odds are then too small to be drawn. */
const WINNING_LEAD = 25;

export function isHurried(progress: Progress | undefined, { moveLimit }: Rules): progress is Progress {
  return moveLimit !== null && progress !== undefined && moveLimit - progress.moves <= HURRY_MOVES;
}

/** Returns a function that raises the ratings of the moves that win at once, in place, above all others. */
export function createWinRaiser(
  rules: Rules,
): (ratings: number[] | Float64Array, ranks: Uint8Array, score: number) => void {
  const { size, merge, goal, goalScore } = rules;
  const goalRank = goal === null ? Infinity : merge.rankOf(goal);
  let merged: Uint8Array | undefined;

  /** Finds only the merges of a move, which is many times quicker than making it. */
  function wins(ranks: Uint8Array, score: number, direction: number): boolean {
    merged ??= mergeTable(merge).merged;
    const alongRows = direction < 2;
    const lines = alongRows ? size.rows : size.columns;
    const length = alongRows ? size.columns : size.rows;
    const step = (alongRows ? 1 : size.columns) * (direction & 1 ? -1 : 1);
    let top = 0;
    for (let line = 0; line < lines; line++) {
      let cell = (alongRows ? line * length : line) - Math.min(step, 0) * (length - 1);
      for (let place = 0, mergeable = 0; place < length; place++, cell += step) {
        const rank = ranks[cell];
        if (rank === 0) continue;
        const made: number = rank === WALL_RANK ? 0 : merged[RANKS * mergeable + rank];
        mergeable = made || rank === WALL_RANK ? 0 : rank;
        if (made === 0) continue;
        score += merge.tileOf(made);
        top = Math.max(top, made);
      }
    }
    return goalScore === null ? top >= goalRank : score >= goalScore;
  }

  return (ratings, ranks, score) => {
    if (goalScore === null && !ranks.includes(goalRank - 1)) return;
    let lead = 0;
    for (let direction = 0, isWin = false; direction < 4; direction++) {
      // Under doubling, opposite moves make the same merges.
      if (direction % 2 === 0 || merge !== DOUBLING) isWin = wins(ranks, score, direction);
      if (!isWin) continue;
      lead ||= Math.max(...ratings) - Math.min(...ratings.filter(Number.isFinite)) + WINNING_LEAD;
      ratings[direction] += lead;
    }
  };
}
