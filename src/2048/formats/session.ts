// The session format of "Advanced 2048": docs/formats.md describes it.
import { listNewTiles, type NewTiles } from '../chance.js';
import type { Board, Key, Tile } from '../rules.js';
import { makeSize, type Size, sizeOf } from '../size.js';

/** A move, and what appears after it. */
export interface Move extends NewTiles {
  key: Key;
  /** How many milliseconds the move took, where the record says. */
  ms?: number;
}

/** A recorded game: the field at the start, and every move. */
export interface Session {
  board: Board;
  moves: Move[];
}

/** Writes a session in the judge's layout. */
export function makeSession({ board, moves }: Session): string {
  return makeOpening(sizeOf(board), tilesOf(board), moves.length) + moves.map(makeMove).join('');
}

/** All that stands above the first move. */
export function makeOpening(size: Size, tiles: Tile[], moveCount: number): string {
  const side = size.rows === size.columns ? size.rows : makeSize(size);
  return `${[side, tiles.length, ...tiles.map(makeTile), moveCount].join('\n')}\n`;
}

export function tilesOf(board: Board): Tile[] {
  return board.flatMap((values, row) => values.flatMap((value, column) => (value ? [{ row, column, value }] : [])));
}

export function makeMove({ key, tile, moreTiles }: Move): string {
  const line = `${key} ${makeTile(tile)}\n`;
  return moreTiles ? line + moreTiles.map((further) => `+ ${makeTile(further)}\n`).join('') : line;
}

/** In words, such as "2 on row 1, column 4, and 4 on row 2, column 2". */
export function describeNewTiles(move: Move): string {
  const named = listNewTiles(move).map(({ value, row, column }) => `${value} on row ${row + 1}, column ${column + 1}`);
  return named.join(', and ');
}

function makeTile({ value, row, column }: Tile): string {
  return `${value} ${row + 1} ${column + 1}`;
}
