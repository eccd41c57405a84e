// The rules of chance in a simulated game, written to be read. Every tuned path draws the same words in this order.
import { InputError } from '../../core/input-error.js';
import { leftOver, type Random, scaled } from '../../core/random.js';
import { type Board, emptyBoard, type Position, type Tile } from './move.js';
import type { Odds } from './odds.js';
import { tileFor } from './odds.js';
import type { Rules } from './rules.js';
import { EMPTY } from './tiles.js';

/** What appears after a move. */
export interface NewTiles {
  tile: Tile;
  /** Those after the first, in order. It is there only if there are any. */
  moreTiles?: Tile[];
}

export interface Spawn extends NewTiles {
  position: Position;
}

export function listNewTiles({ tile, moreTiles = [] }: NewTiles): Tile[] {
  return [tile, ...moreTiles];
}

export function startingPosition(rules: Rules, random: Random): Position {
  const board = emptyBoard(rules);
  for (let placed = 0; placed < rules.startTiles; placed++) addTile(board, rules.spawn, random);
  return { board, score: 0, moves: 0 };
}

/** What follows every move: `newTiles` tiles, one after another. A tile that finds no room draws no word. */
export function spawnAfterMove(slid: Position, { spawn, newTiles }: Rules, random: Random): Spawn {
  const board = slid.board.map((cells) => cells.slice());
  const position = { ...slid, board };
  const tile = addTile(board, spawn, random);
  const moreTiles: Tile[] = [];
  while (moreTiles.length + 1 < newTiles && countEmptyCells(board) > 0) moreTiles.push(addTile(board, spawn, random));
  return moreTiles.length > 0 ? { position, tile, moreTiles } : { position, tile };
}

export function checkRoom(emptyCells: number): number {
  if (emptyCells > 0) return emptyCells;
  throw new InputError('the field is full, so no tile can appear');
}

/** Draws one word. Times the number of empty cells, its high half picks one in row order, and its low half the tile. */
function addTile(board: Board, odds: Odds, random: Random): Tile {
  const emptyCells = checkRoom(countEmptyCells(board));
  const word = random.word();
  const value = tileFor(odds, leftOver(word, emptyCells));
  for (let row = 0, emptiesBefore = scaled(word, emptyCells); ; row++) {
    const cells = board[row];
    for (let column = 0; column < cells.length; column++) {
      emptiesBefore -= Number(cells[column] === EMPTY);
      if (emptiesBefore >= 0) continue;
      cells[column] = value;
      return { row, column, value };
    }
  }
}

function countEmptyCells(board: Board): number {
  let count = 0;
  for (const cells of board) for (let at = 0; at < cells.length; at++) count += Number(cells[at] === EMPTY);
  return count;
}
