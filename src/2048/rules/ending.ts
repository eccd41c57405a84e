// When a game is over, and when a simulated player takes moves back instead.
import { type Position, topTile } from './move.js';
import { CAPPED, LOST, WON } from './offsets.js';
import type { Rules } from './rules.js';

export const ENDINGS = ['won', 'lost', 'capped'] as const;

export interface GameState {
  /** Those that stand. A move that was taken back does not count. */
  readonly moves: number;
  score(): number;
  topTile(): number;
  /** Whether no move is legal. */
  isStuck(): boolean;
}

/** How a game has ended, if it has. It is asked at the start, and after each move's new tiles and any undo. */
export function endingOf(game: GameState, rules: Rules): number | undefined {
  if (isWon(game, rules)) return WON;
  if (isOutOfMoves(game, rules) || game.isStuck()) return LOST;
  return game.moves === rules.maxMoves ? CAPPED : undefined;
}

/** How many moves a simulated player takes back after a move's new tiles, having spent so many undos. Usually none. */
export function movesToUndo(game: GameState, undosSpent: number, rules: Rules): number {
  const { count, depth } = rules.undos;
  const undoes = undosSpent < count && game.isStuck() && !isWon(game, rules) && !isOutOfMoves(game, rules);
  return undoes ? Math.min(depth, game.moves) : 0;
}

export function isWon(game: Pick<GameState, 'score' | 'topTile'>, { goal, goalScore }: Rules): boolean {
  return goalScore === null ? goal !== null && game.topTile() >= goal : game.score() >= goalScore;
}

export function isWonAt({ board, score }: Position, rules: Rules): boolean {
  return isWon({ score: () => score, topTile: () => topTile(board) }, rules);
}

export function isOutOfMoves({ moves }: { moves: number }, { moveLimit }: Rules): boolean {
  return moveLimit !== null && moves >= moveLimit;
}

/** Infinity without a move limit. */
export function movesLeft(moves: number, { moveLimit }: Rules): number {
  return moveLimit === null ? Infinity : moveLimit - moves;
}

/** Whether a game can be won. It takes rules or settings. */
export function hasGoal({ goal, goalScore }: { goal?: number | null; goalScore?: number | null }): boolean {
  return (goal ?? goalScore ?? null) !== null;
}
