// The calls for game developers: the rules behind a check of what the caller passed.
import { checkObject, InputError, shown } from '../../core/input-error.js';
import { checkRandom, type Random } from '../../core/random.js';
import { type Spawn, spawnAfterMove, startingPosition } from './chance.js';
import type { MergeRule } from './merge.js';
import { type Board, KEYS, type Key, type Position, type Slide } from './move.js';
import { CLASSIC, type Rules } from './rules.js';
import { checkBy, type GivenSettings, PLAY_VALUES } from './settings.js';
import { checkSize, type Size, sizeOf } from './size.js';
import { anyTile, isTile } from './tiles.js';
import * as tuned from './tuned-move.js';

export interface GameSettings extends Omit<GivenSettings, 'goal' | 'maxMoves'> {}

/** Checking settings takes longer than a move, and a game passes the same ones each time. */
let latest: { given: GameSettings; checked: Rules } | undefined;

export function newGame(settings: GameSettings, random: Random): Position {
  return startingPosition(
    checkBy(PLAY_VALUES, settings, ['merge', 'walls', 'size', 'spawn', 'startTiles']),
    checkRandom(random),
  );
}

/** The moves that change the field, in the order L, R, U, D. With none, the game is lost. */
export function legalMoves(position: Position): Key[] {
  checkBoard(position?.board);
  return tuned.legalMoves(position.board);
}

/** Plays a move, without the tile that follows it. */
export function slide(position: Position, key: Key): Slide {
  return tuned.slide(checkPosition(position), checkKey(key));
}

/** Adds a random tile on a random empty cell, or `newTiles` of them while there is room. */
export function spawn(position: Position, settings: GameSettings, random: Random): Spawn {
  checkBoard(position?.board);
  return spawnAfterMove(position, checkMoveSettings(settings), checkRandom(random));
}

export function checkMoveSettings(settings: GameSettings): Rules {
  const { spawn, newTiles } = checkObject(settings);
  if (!latest || latest.given.spawn !== spawn || latest.given.newTiles !== newTiles)
    latest = { given: { spawn, newTiles }, checked: checkBy(PLAY_VALUES, settings, ['spawn', 'newTiles']) };
  return latest.checked;
}

export function checkKey(key: Key): Key {
  if (KEYS.includes(key)) return key;
  throw new InputError(`a move must be L, R, U or D, not ${shown(key)}`);
}

export function checkPosition(position: Position): Position {
  checkBoard(position?.board);
  const { board, score = 0, moves = 0 } = position;
  if (!Number.isFinite(score) || !Number.isFinite(moves)) throw new InputError('the score and moves must be numbers');
  return { board, score, moves };
}

export function checkBoard(board: Board, merge: MergeRule = CLASSIC.merge): Size {
  if (!Array.isArray(board) || !board.every(Array.isArray))
    throw new InputError('a position needs a board: a list of rows');
  const size = checkSize(sizeOf(board));
  for (let row = 0; row < board.length; row++) {
    const cells = board[row];
    if (cells.length !== size.columns)
      throw new InputError(`board[${row}] has ${cells.length} cells, not ${size.columns}`);
    for (let column = 0; column < cells.length; column++) {
      const value = cells[column];
      // The first test passes 0 and the usual tiles alike, so the processor need not guess which comes next.
      if ((typeof value === 'number' && (value & ~(value - 1) & merge.quickTiles) === value) || isTile(value, merge))
        continue;
      throw new InputError(`board[${row}][${column}] must be 0 or ${anyTile(merge)}, not ${shown(value)}`);
    }
  }
  return size;
}

/** The same rules on a field of this board's size, which is checked. */
export function rulesOnBoard(board: Board, rules: Rules): Rules {
  return { ...rules, size: checkBoard(board, rules.merge) };
}
