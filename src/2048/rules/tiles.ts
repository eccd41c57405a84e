import { InputError } from '../../core/input-error.js';
import type { MergeRule } from './merge.js';
import type { Board } from './move.js';
import { RANKS, WALL_RANK } from './offsets.js';
import type { Rules } from './rules.js';

export const EMPTY = 0;
/** A blocked cell on a board. */
export const WALL = -1;
/** The largest tile that may be placed on a field. Merges go past it. */
export const MAX_PLACED_TILE = 1073741824;

export function isTile(value: number, merge: MergeRule): boolean {
  return typeof value === 'number' && value > 0 && merge.tileOf(merge.rankOf(value)) === value;
}

export function checkPlacedTile(value: number, merge: MergeRule): void {
  if (isTile(value, merge) && value <= MAX_PLACED_TILE) return;
  throw new InputError(`a tile must be ${anyTile(merge, `to ${MAX_PLACED_TILE}`)}, not ${value}`);
}

export function cellText(tile: number): string {
  return tile === WALL ? 'X' : String(tile || '.');
}

/** What a message says that a cell may hold. */
export function anyTile(merge: MergeRule, limit = 'up'): string {
  return `${merge.noun} from ${merge.tileOf(1)} ${limit}`;
}

/** The tile so many ranks higher: 0 below the first rank, and Infinity past the last. */
export function tileAbove(tile: number, ranks: number, merge: MergeRule): number {
  const rank = Math.max(0, merge.rankOf(tile) + ranks);
  return rank < RANKS ? merge.tileOf(rank) : Infinity;
}

/** In row order. */
export function ranksOf(board: Board, merge: MergeRule): Uint8Array {
  const ranks = new Uint8Array(board.length * board[0].length);
  let cell = 0;
  for (const row of board) for (const tile of row) ranks[cell++] = tile === WALL ? WALL_RANK : merge.rankOf(tile);
  return ranks;
}

export function boardOfRanks(ranks: Uint8Array, { size: { rows, columns }, merge }: Rules): Board {
  const board: Board = new Array(rows);
  for (let row = 0, cell = 0; row < rows; row++) {
    const tiles: number[] = new Array(columns);
    for (let column = 0; column < columns; column++, cell++)
      tiles[column] = ranks[cell] === WALL_RANK ? WALL : merge.tileOf(ranks[cell]);
    board[row] = tiles;
  }
  return board;
}
