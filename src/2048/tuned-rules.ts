// rules.ts and chance.ts again, with the same results, but allocating nothing except what they return.
import { InputError } from '../core/input-error.js';
import { leftOver, type Random, scaled } from '../core/random.js';
import type { Spawn } from './chance.js';
import { type Odds, tileFor } from './odds.js';
import { type Board, KEYS, type Key, type Movement, type Position, type Slide, type Tile } from './rules.js';
import type { MoveSetting, Settings } from './settings.js';

/** Every set of moves, by its bits with L lowest. */
export const KEY_LISTS = /* @__PURE__ */ Array.from({ length: 16 }, (_, set) =>
  KEYS.filter((_, direction) => set & (1 << direction)),
);

export function startingPosition(settings: Pick<Settings, 'size' | 'spawn' | 'startTiles'>, random: Random): Position {
  const { size, spawn, startTiles } = settings;
  const board = emptyBoard(size.rows, size.columns);
  for (let placed = 0; placed < startTiles; placed++) addTile(board, size.rows * size.columns - placed, spawn, random);
  return { board, score: 0, moves: 0 };
}

export function legalMoves(board: Board): Key[] {
  return KEY_LISTS[legalSet(board)].slice();
}

/** As bits with L lowest. No branch depends on a cell, since a processor cannot guess where the tiles are. */
export function legalSet(board: Board): number {
  let set = 0;
  for (let row = 0; row < board.length && set !== 15; row++) {
    const cells = board[row];
    for (let column = 1, left = cells[0]; column < cells.length; left = cells[column++])
      set |= waysOf(left, cells[column]);
    if (row === 0 || set >= 12) continue; // from 12 up, both U and D are in it
    const above = board[row - 1];
    for (let column = 0; column < cells.length; column++) set |= waysOf(above[column], cells[column]) << 2;
  }
  return set;
}

export function slide({ board, score, moves }: Position, key: Key): Slide {
  const slid = emptyBoard(board.length, board[0].length);
  const vertical = key === 'U' || key === 'D';
  const lines = vertical ? board[0].length : board.length;
  const length = vertical ? board.length : board[0].length;
  const step = key === 'L' || key === 'U' ? 1 : -1;
  const wall = step > 0 ? 0 : length - 1;
  const movements: Movement[] = [];
  let points = 0;
  let shifts = 0;
  for (let line = 0; line < lines; line++) {
    let head = wall; // where the next tile comes to rest, unless it merges
    let mergeable = 0;
    for (let place = wall, left = length; left > 0; place += step, left--) {
      const row = vertical ? place : line;
      const column = vertical ? line : place;
      const value = board[row][column];
      if (value === 0) continue;
      const merged = value === mergeable;
      if (merged) {
        movements[movements.length - 1].merged = true;
        points += 2 * value;
        head -= step;
      }
      const to = { row: vertical ? head : line, column: vertical ? line : head };
      movements.push({ from: { row, column }, to, value, merged });
      slid[to.row][to.column] += value;
      mergeable = merged ? 0 : value;
      shifts |= head ^ place;
      head += step;
    }
  }
  const moved = shifts !== 0;
  return { position: { board: slid, score: score + points, moves: moves + Number(moved) }, points, movements, moved };
}

export function spawnAfterMove(slid: Position, settings: Pick<Settings, MoveSetting>, random: Random): Spawn {
  let room = 0;
  const board = slid.board.map((cells) => {
    for (let column = 0; column < cells.length; column++) room += Number(cells[column] === 0);
    return cells.slice();
  });
  const position = { ...slid };
  position.board = board;
  const tile = addTile(board, checkRoom(room), settings.spawn, random);
  const count = Math.min(settings.newTiles, room);
  if (count === 1) return { position, tile };
  const moreTiles: Tile[] = [];
  for (let placed = 1; placed < count; placed++) moreTiles.push(addTile(board, room - placed, settings.spawn, random));
  return { position, tile, moreTiles };
}

export function checkRoom(emptyCells: number): number {
  if (emptyCells > 0) return emptyCells;
  throw new InputError('the field is full, so no tile can appear');
}

function addTile(board: Board, emptyCells: number, odds: Odds, random: Random): Tile {
  const word = random.word();
  const value = tileFor(odds, leftOver(word, emptyCells));
  for (let row = 0, emptiesBefore = scaled(word, emptyCells); ; row++) {
    const cells = board[row];
    for (let column = 0; column < cells.length; column++) {
      emptiesBefore -= Number(cells[column] === 0);
      if (emptiesBefore >= 0) continue;
      cells[column] = value;
      return { row, column, value };
    }
  }
}

/** Of two neighbours on an axis: bit 0 if they let a move go toward the first, and bit 1 toward the second. */
export function waysOf(first: number, second: number): number {
  const hasFirst = Number(first !== 0);
  const hasSecond = Number(second !== 0);
  const yields = (hasFirst ^ hasSecond) | Number(first === second);
  return (hasSecond | (hasFirst << 1)) & -yields;
}

function emptyBoard(rows: number, columns: number): Board {
  const board: Board = new Array(rows);
  for (let row = 0; row < rows; row++) {
    const cells: number[] = new Array(columns);
    for (let column = 0; column < columns; column++) cells[column] = 0;
    board[row] = cells;
  }
  return board;
}
