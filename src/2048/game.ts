// The calls for game developers: the plain rules behind a check of what the caller passed.
import { InputError } from '../core/input-error.js';
import { checkRandom, type Random } from '../core/random.js';
import { type Spawn, spawnAfterMove, startingPosition } from './chance.js';
import type { Board, Key, Position, Slide } from './rules.js';
import * as rules from './rules.js';
import { checkSettings, type GivenSettings, MOVE_SETTINGS } from './settings.js';
import { checkSize, type Size, sizeOf } from './size.js';
import { isTile } from './tiles.js';

export interface GameSettings extends Omit<GivenSettings, 'goal' | 'maxMoves'> {}

export function newGame(settings: GameSettings, random: Random): Position {
  return startingPosition(checkSettings(settings, ['size', 'spawn', 'startTiles']), checkRandom(random));
}

/** The moves that change the field, in the order L, R, U, D. With none, the game is lost. */
export function legalMoves(position: Position): Key[] {
  checkBoard(position?.board);
  return rules.legalMoves(position);
}

/** Plays a move, without the tile that follows it. */
export function slide(position: Position, key: Key): Slide {
  checkBoard(position?.board);
  const { board, score = 0, moves = 0 } = position;
  if (!Number.isFinite(score) || !Number.isFinite(moves)) throw new InputError('the score and moves must be numbers');
  return rules.slide({ board, score, moves }, checkKey(key));
}

/** Adds a random tile on a random empty cell, or `newTiles` of them while there is room. */
export function spawn(position: Position, settings: GameSettings, random: Random): Spawn {
  checkBoard(position?.board);
  return spawnAfterMove(position, checkSettings(settings, MOVE_SETTINGS), checkRandom(random));
}

export function checkKey(key: Key): Key {
  if (rules.KEYS.includes(key)) return key;
  throw new InputError(`a move must be L, R, U or D, not ${JSON.stringify(key)}`);
}

export function checkBoard(board: Board): Size {
  if (!Array.isArray(board) || !board.every(Array.isArray))
    throw new InputError('a position needs a board: a list of rows');
  const size = checkSize(sizeOf(board));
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
