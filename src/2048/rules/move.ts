// The rules of a move in 2048, written to be read. Every tuned path is tested against this file.
import { linesOf } from './lines.js';
import type { MergeRule } from './merge.js';
import type { Rules } from './rules.js';
import type { StatedRules } from './stated.js';
import { EMPTY, WALL } from './tiles.js';

export type Key = 'L' | 'R' | 'U' | 'D';
/** Rows of tile values, from the top; 0 is an empty cell, and -1 a wall. */
export type Board = number[][];

export interface Position {
  board: Board;
  score: number;
  moves: number;
  /** Only in a game that is not the original one. The library's calls follow them, and pass them on. */
  rules?: StatedRules;
}

/** Rows and columns count from 0, as the board's indexes do. */
export interface Cell {
  row: number;
  column: number;
}

export interface Tile extends Cell {
  value: number;
}

/** Where one tile went. Both halves of a merge are `merged`, and `value` is what each was before. */
export interface Movement {
  from: Cell;
  to: Cell;
  value: number;
  merged: boolean;
}

export interface Slide {
  position: Position;
  points: number;
  /** One for every tile, those that stayed put included. */
  movements: Movement[];
  /** False if the move changes nothing. Such a move does not count in `position.moves`. */
  moved: boolean;
}

export const KEYS: readonly Key[] = ['L', 'R', 'U', 'D'];

export function emptyBoard({ size, walls }: Rules): Board {
  const board = blankBoard(size.rows, size.columns);
  for (const { row, column } of walls) board[row][column] = WALL;
  return board;
}

/** Loops are several times quicker here than `Array.from` and `fill`. */
export function blankBoard(rows: number, columns: number): Board {
  const board: Board = new Array(rows);
  for (let row = 0; row < rows; row++) {
    const cells: number[] = new Array(columns);
    for (let column = 0; column < columns; column++) cells[column] = EMPTY;
    board[row] = cells;
  }
  return board;
}

/** Slides every tile as far as it goes. Tiles that meet and can merge do so, starting at the end they move toward. */
export function slide({ board, score, moves }: Position, key: Key, rules: Rules): Slide {
  const slid = emptyBoard(rules);
  const movements: Movement[] = [];
  let points = 0;
  for (const line of linesOf(rules, key)) {
    let filled = 0;
    let mergeable: Movement | undefined; // a tile made by a merge never merges again in the same move
    for (const from of line) {
      const value = board[from.row][from.column];
      if (value === EMPTY) continue;
      if (mergeable && rules.merge.merges(mergeable.value, value)) {
        mergeable.merged = true;
        movements.push({ from, to: mergeable.to, value, merged: true });
        points += mergeable.value + value;
        mergeable = undefined;
      } else {
        mergeable = { from, to: line[filled++], value, merged: false };
        movements.push(mergeable);
      }
    }
  }
  for (const { to, value } of movements) slid[to.row][to.column] += value;
  const moved = movements.some(({ from, to }) => from !== to);
  return { position: { board: slid, score: score + points, moves: moves + Number(moved) }, points, movements, moved };
}

/** The moves that change the field, in the order L, R, U, D. With none, the game is lost. */
export function legalMoves(board: Board, rules: Rules): Key[] {
  return KEYS.filter((key) => isLegal(board, key, rules));
}

export function isLost(board: Board, rules: Rules): boolean {
  return !KEYS.some((key) => isLegal(board, key, rules));
}

function isLegal(board: Board, key: Key, rules: Rules): boolean {
  for (const line of linesOf(rules, key)) {
    const tiles = line.map(({ row, column }) => board[row][column]);
    if (tiles.some((tile, place) => place > 0 && canAdvance(tile, tiles[place - 1], rules.merge))) return true;
  }
  return false;
}

/** Whether a cell holds a tile that can move into the cell ahead of it. */
function canAdvance(tile: number, ahead: number, merge: MergeRule): boolean {
  return tile !== EMPTY && (ahead === EMPTY || merge.merges(ahead, tile));
}

export function withTile(board: Board, { row, column, value }: Tile): Board {
  return board.map((cells, at) => (at === row ? cells.with(column, value) : [...cells]));
}

/** In row order. */
export function emptyCells(board: Board): Cell[] {
  return board.flatMap((cells, row) => cells.flatMap((value, column) => (value === EMPTY ? [{ row, column }] : [])));
}

export function topTile(board: Board): number {
  return Math.max(...board.map((row) => Math.max(...row)));
}

/** A board whose points and moves so far do not matter. */
export function positionOf(board: Board): Position {
  return { board, score: 0, moves: 0 };
}
