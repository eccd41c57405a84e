// The calls for game developers: the plain rules behind a check of what the caller passed.
import { checkWhole, InputError } from '../core/input-error.js';
import type { Random } from '../core/random.js';
import { addRandomTile, type Spawn } from './chance.js';
import { parseOdds, USUAL_SPAWN } from './odds.js';
import type { Board, Key, Position, Slide } from './rules.js';
import * as rules from './rules.js';
import { checkSize, parseSize, type Size } from './size.js';
import { isTile } from './tiles.js';

export interface GameSettings {
  /** Both sides at once, as `5` or `'4x5'`. Default: 4. `rows` and `columns` override it. */
  size?: number | string;
  rows?: number;
  columns?: number;
  /** The odds of each new tile. Default: `'2:0.9,4:0.1'`. */
  spawn?: string;
  /** Default: 2. */
  startTiles?: number;
}

export function newGame(settings: GameSettings, random: Random): Position {
  const size = sizeOf(settings);
  const odds = parseOdds(settings.spawn ?? USUAL_SPAWN);
  const startTiles = checkStartTiles(settings.startTiles ?? 2, size);
  let position: Position = { board: rules.emptyBoard(size.rows, size.columns), score: 0, moves: 0 };
  for (let placed = 0; placed < startTiles; placed++) position = addRandomTile(position, odds, random).position;
  return position;
}

/** The moves that change the field, in the order L, R, U, D. With none, the game is lost. */
export function legalMoves(position: Position): Key[] {
  checkBoard(position?.board);
  return rules.legalMoves(position);
}

/** Plays a move, without the tile that follows it. */
export function slide(position: Position, key: Key): Slide {
  checkBoard(position?.board);
  if (!rules.KEYS.includes(key)) throw new InputError(`a move must be L, R, U or D, not ${JSON.stringify(key)}`);
  return rules.slide(position, key);
}

/** Adds a random tile on a random empty cell. */
export function spawn(position: Position, settings: GameSettings, random: Random): Spawn {
  checkBoard(position?.board);
  return addRandomTile(position, parseOdds(settings.spawn ?? USUAL_SPAWN), random);
}

export function sizeOf({ size = 4, rows, columns }: GameSettings): Size {
  const sides = parseSize(String(size));
  return checkSize({ rows: rows ?? sides.rows, columns: columns ?? sides.columns });
}

export function checkStartTiles(count: number, { rows, columns }: Size): number {
  return checkWhole(count, `the number of starting tiles on a ${rows}x${columns} field`, 1, rows * columns);
}

export function checkBoard(board: Board): Size {
  if (!Array.isArray(board) || !board.every(Array.isArray))
    throw new InputError('a position needs a board: a list of rows');
  const size = checkSize({ rows: board.length, columns: board[0]?.length });
  for (const [row, cells] of board.entries()) {
    if (cells.length !== size.columns)
      throw new InputError(`board[${row}] has ${cells.length} cells, not ${size.columns}`);
    const column = cells.findIndex((value) => value !== rules.EMPTY && !isTile(value));
    if (column >= 0) {
      throw new InputError(
        `board[${row}][${column}] must be 0 or a power of two from 2 up, not ${JSON.stringify(cells[column])}`,
      );
    }
  }
  return size;
}
