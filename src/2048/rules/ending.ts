// When a game is over.
import { CAPPED, LOST, WON } from './offsets.js';
import type { Rules } from './rules.js';

export const ENDINGS = ['won', 'lost', 'capped'] as const;

export interface GameState {
  readonly moves: number;
  topTile(): number;
  /** Whether no move is legal. */
  isStuck(): boolean;
}

/** How a game has ended, if it has. It is asked at the start, and after each move's new tiles. */
export function endingOf(game: GameState, { goal, maxMoves }: Rules): number | undefined {
  if (isWon(game.topTile(), goal)) return WON;
  if (game.isStuck()) return LOST;
  return game.moves === maxMoves ? CAPPED : undefined;
}

export function isWon(top: number, goal: number | null): boolean {
  return goal !== null && top >= goal;
}
