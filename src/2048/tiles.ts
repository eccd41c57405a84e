import { InputError } from '../core/input-error.js';
import type { Board } from './rules.js';
import type { Size } from './size.js';

/** Rank r is the tile 2^r, and rank 0 is an empty cell. Tuned paths keep ranks, one byte a cell. */
export type Rank = number;

/** The largest tile that may be placed on a field. Merges go past it. */
export const MAX_PLACED_TILE = 1073741824;

const TILE_OF_RANK = /* @__PURE__ */ Array.from({ length: 64 }, (_, rank) => (rank === 0 ? 0 : 2 ** rank));

export function tileOf(rank: Rank): number {
  // A shift gives a small integer, which code that reads boards handles faster than the table's floats.
  return rank < 31 ? (1 << rank) & ~1 : TILE_OF_RANK[rank];
}

export function rankOf(tile: number): Rank {
  if (tile > MAX_PLACED_TILE) return Math.round(Math.log2(tile));
  return tile === 0 ? 0 : 31 - Math.clz32(tile);
}

export function ranksOf(board: Board): Uint8Array {
  return Uint8Array.from(board.flat(), rankOf);
}

/** The board whose ranks, in row order, are `ranks`. */
export function boardOfRanks(ranks: Uint8Array, { rows, columns }: Size): Board {
  const board: Board = new Array(rows);
  for (let row = 0, cell = 0; row < rows; row++) {
    const tiles: number[] = new Array(columns);
    for (let column = 0; column < columns; column++) tiles[column] = tileOf(ranks[cell++]);
    board[row] = tiles;
  }
  return board;
}

export function isTile(value: number): boolean {
  return value >= 2 && tileOf(rankOf(value)) === value;
}

export function checkPlacedTile(value: number): void {
  if (isTile(value) && value <= MAX_PLACED_TILE) return;
  throw new InputError(`a tile must be a power of two from 2 to ${MAX_PLACED_TILE}, not ${value}`);
}
