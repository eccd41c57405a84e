// The calls for game developers: the rules behind a check of what the caller passed.
import { checkObject, InputError, shown } from '../../core/input-error.js';
import { checkRandom, type Random } from '../../core/random.js';
import { type Spawn, spawnAfterMove, startingPosition } from './chance.js';
import { DOUBLING, type MergeRule, parseMerge } from './merge.js';
import { type Board, KEYS, type Key, type Position, type Slide } from './move.js';
import { checkBy, PLAY_VALUES } from './play-settings.js';
import type { Rules } from './rules.js';
import type { GivenSettings } from './settings.js';
import { checkSize, type Size, sizeOf } from './size.js';
import { anyTile, isTile, WALL } from './tiles.js';
import * as tuned from './tuned-move.js';
import { makeWalls, wallsOn } from './walls.js';

export interface GameSettings extends Omit<GivenSettings, 'maxMoves'> {}

/** Checking settings takes longer than a move, and a game passes the same ones each time. */
let latest: { given: GameSettings; checked: Rules } | undefined;

export function newGame(settings: GameSettings, random: Random): Position {
  const rules = checkBy(PLAY_VALUES, settings, ['merge', 'walls', 'size', 'spawn', 'startTiles']);
  const position = startingPosition(rules, checkRandom(random));
  if (rules.merge !== DOUBLING) position.rules = { merge: rules.merge.name };
  return position;
}

/** The moves that change the field, in the order L, R, U, D. With none, the game is lost. */
export function legalMoves(position: Position, settings?: GameSettings): Key[] {
  const merge = mergeOf(position, settings);
  const hasWalls = checkCells(position?.board, merge);
  if (merge === DOUBLING && !hasWalls) return tuned.legalMoves(position.board);
  return KEYS.filter((key) => tuned.slide(position, key, merge).moved);
}

/** Plays a move, without the tile that follows it. */
export function slide(position: Position, key: Key, settings?: GameSettings): Slide {
  const merge = mergeOf(position, settings);
  return tuned.slide(checkPosition(position, merge), checkKey(key), merge);
}

/** Adds a random tile on a random empty cell, or `newTiles` of them while there is room. */
export function spawn(position: Position, settings: GameSettings, random: Random): Spawn {
  const rules = checkMoveSettings(settings, position?.rules);
  checkCells(position?.board, rules.merge);
  return spawnAfterMove(position, rules, checkRandom(random));
}

export function checkMoveSettings(settings: GameSettings, carried?: GameSettings): Rules {
  const { merge = carried?.merge, spawn = carried?.spawn, newTiles = carried?.newTiles } = checkObject(settings);
  if (!latest || latest.given.merge !== merge || latest.given.spawn !== spawn || latest.given.newTiles !== newTiles) {
    const given = { merge, spawn, newTiles };
    latest = { given, checked: checkBy(PLAY_VALUES, given, ['merge', 'spawn', 'newTiles']) };
  }
  return latest.checked;
}

function mergeOf(position: Position, settings?: GameSettings): MergeRule {
  const name = settings?.merge ?? position?.rules?.merge;
  return name === undefined ? DOUBLING : parseMerge(name);
}

export function checkKey(key: Key): Key {
  if (KEYS.includes(key)) return key;
  throw new InputError(`a move must be L, R, U or D, not ${shown(key)}`);
}

export function checkPosition(position: Position, merge = mergeOf(position)): Position {
  checkCells(position?.board, merge);
  const { board, score = 0, moves = 0, rules } = position;
  if (!Number.isFinite(score) || !Number.isFinite(moves)) throw new InputError('the score and moves must be numbers');
  return { board, score, moves, rules };
}

export function checkBoard(board: Board, merge: MergeRule = DOUBLING): Size {
  checkCells(board, merge);
  return sizeOf(board);
}

/** Returns whether the board has a wall. */
function checkCells(board: Board, merge: MergeRule): boolean {
  if (!Array.isArray(board) || !board.every(Array.isArray))
    throw new InputError('a position needs a board: a list of rows');
  const size = checkSize(sizeOf(board));
  let hasWalls = false;
  for (let row = 0; row < board.length; row++) {
    const cells = board[row];
    if (cells.length !== size.columns)
      throw new InputError(`board[${row}] has ${cells.length} cells, not ${size.columns}`);
    for (let column = 0; column < cells.length; column++) {
      const value = cells[column];
      // The first test passes 0 and the usual tiles alike, so the processor need not guess which comes next.
      if (typeof value === 'number' && (value & ~(value - 1) & merge.quickTiles) === value) continue;
      hasWalls ||= value === WALL;
      if (value === WALL || isTile(value, merge)) continue;
      throw new InputError(`board[${row}][${column}] must be 0 or ${anyTile(merge)}, not ${shown(value)}`);
    }
  }
  return hasWalls;
}

/** The same rules with this board's size and walls. The board is checked, and must show any walls that the rules name. */
export function rulesOnBoard(board: Board, rules: Rules): Rules {
  const size = checkBoard(board, rules.merge);
  const missing = rules.walls.find(({ row, column }) => board[row]?.[column] !== WALL);
  if (missing) throw new InputError(`the board lacks the wall ${makeWalls([missing])}, which would be a -1`);
  return { ...rules, size, walls: wallsOn(board) };
}
