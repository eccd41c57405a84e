// The session format of "Advanced 2048": docs/formats.md describes it.

import { blaming, checkWhole, InputError } from '../../core/input-error.js';
import { listNewTiles, type NewTiles } from '../chance.js';
import { checkBoard, checkKey } from '../game.js';
import type { Board, Key, Tile } from '../rules.js';
import { makeSize, type Size } from '../size.js';
import { checkPlacedTile } from '../tiles.js';

/** A move, and what appears after it. */
export interface Move extends NewTiles {
  key: Key;
  /** How many milliseconds the move took, where the record says. */
  ms?: number;
  /** Another key leads to the same field, and the record does not say which was pressed. Such a move is not judged. */
  ambiguous?: boolean;
}

/** A recorded game: the field at the start, and every move. */
export interface Session {
  board: Board;
  moves: Move[];
}

/** Writes a session in the judge's layout. Its moves need not be legal, so that a test may hold one that is not. */
export function makeSession(session: Session): string {
  const size = checkSession(session);
  const lines = session.moves.map((move, at) => blaming(`move ${at + 1}: `, () => makeMove(checkMove(move, size))));
  return makeOpening(size, tilesOf(session.board), lines.length) + lines.join('');
}

/** Checks all but the moves themselves. */
export function checkSession(session: Session): Size {
  const size = checkBoard(session?.board);
  if (Array.isArray(session.moves)) return size;
  throw new InputError('a session needs a list of moves');
}

/** Checks its form, not whether it is legal. */
export function checkMove(move: Move, { rows, columns }: Size): Move {
  checkKey(move?.key);
  if (!Array.isArray(move.moreTiles ?? [])) throw new InputError('moreTiles must be a list of tiles');
  for (const tile of listNewTiles(move)) {
    checkPlacedTile(tile?.value);
    checkWhole(tile.row, 'the row', 0, rows - 1);
    checkWhole(tile.column, 'the column', 0, columns - 1);
  }
  return move;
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
