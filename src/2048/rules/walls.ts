// Blocked cells, as a setting names them and as a board shows them.
import { InputError, shown } from '../../core/input-error.js';
import type { Board, Cell } from './move.js';
import { makeSize, type Size } from './size.js';
import { EMPTY, WALL } from './tiles.js';

/** In row order. */
export type Walls = readonly Cell[];

/** Rules are compared by identity, so every field without walls has this list. */
export const NO_WALLS: Walls = [];

/** Reads `2:2,3:4`, whose rows and columns count from 1, or `none`. */
export function parseWalls(text: string): Walls {
  if (text === '' || text === 'none') return NO_WALLS;
  if (typeof text !== 'string' || !text.split(',').every((part) => /^\s*\d+:\d+\s*$/.test(part)))
    throw new InputError(`walls are written as ROW:COLUMN, like 2:2,3:4, not ${shown(text)}`);
  const walls = text
    .split(',')
    .map((part) => part.split(':').map(Number))
    .map(([row, column]) => ({ row: row - 1, column: column - 1 }))
    .sort(inRowOrder);
  const repeated = walls.find((wall, at) => at > 0 && inRowOrder(wall, walls[at - 1]) === 0);
  if (repeated) throw new InputError(`the wall ${makeWalls([repeated])} is named twice`);
  return walls;
}

export function makeWalls(walls: Walls): string {
  return walls.map(({ row, column }) => `${row + 1}:${column + 1}`).join(',');
}

export function liesOn({ row, column }: Cell, { rows, columns }: Size): boolean {
  return row >= 0 && row < rows && column >= 0 && column < columns;
}

/** Returns the size, if every wall lies on such a field. */
export function checkWallsFit(walls: Walls, size: Size): Size {
  const off = walls.find((wall) => !liesOn(wall, size));
  if (!off) return size;
  throw new InputError(`the wall ${makeWalls([off])} is off the ${makeSize(size)} field, whose cells count from 1:1`);
}

export function wallsOn(board: Board): Walls {
  const walls: Cell[] = [];
  for (let row = 0; row < board.length; row++)
    for (let column = 0; column < board[row].length; column++)
      if (board[row][column] === WALL) walls.push({ row, column });
  return walls.length > 0 ? walls : NO_WALLS;
}

/** A copy of the board with these walls, beside any that it has. */
export function withWalls(board: Board, walls: Walls): Board {
  checkWallsFit(walls, { rows: board.length, columns: board[0].length });
  const walled = board.map((cells) => [...cells]);
  for (const wall of walls) {
    const held = board[wall.row][wall.column];
    if (held > EMPTY) throw new InputError(`the wall ${makeWalls([wall])} is on a cell that holds a ${held}`);
    walled[wall.row][wall.column] = WALL;
  }
  return walled;
}

export function inRowOrder(one: Cell, other: Cell): number {
  return one.row - other.row || one.column - other.column;
}
