// The rules of chance in a simulated game, written to be read. Every tuned path draws the same words in this order.
import { InputError } from '../core/input-error.js';
import { leftOver, type Random, scaled } from '../core/random.js';
import { type Odds, tileFor } from './odds.js';
import { emptyBoard, emptyCells, type Position, type Tile, withTile } from './rules.js';
import type { MoveSetting, Settings } from './settings.js';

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

export function startingPosition(settings: Pick<Settings, 'size' | 'spawn' | 'startTiles'>, random: Random): Position {
  const { size, spawn, startTiles } = settings;
  let position: Position = { board: emptyBoard(size.rows, size.columns), score: 0, moves: 0 };
  for (let placed = 0; placed < startTiles; placed++) position = addRandomTile(position, spawn, random).position;
  return position;
}

/** What follows every move: `newTiles` tiles, one after another. A tile that finds no room draws no word. */
export function spawnAfterMove(
  slid: Position,
  { spawn, newTiles }: Pick<Settings, MoveSetting>,
  random: Random,
): Spawn {
  const tiles: Tile[] = [];
  let position = slid;
  do {
    const added = addRandomTile(position, spawn, random);
    tiles.push(added.tile);
    position = added.position;
  } while (tiles.length < newTiles && emptyCells(position.board).length > 0);
  const [tile, ...moreTiles] = tiles;
  return moreTiles.length > 0 ? { position, tile, moreTiles } : { position, tile };
}

/** Draws one word. Times the number of empty cells, its high half picks one in row order, and its low half the tile. */
function addRandomTile(position: Position, odds: Odds, random: Random): Spawn {
  const cells = emptyCells(position.board);
  if (cells.length === 0) throw new InputError('the field is full, so no tile can appear');
  const word = random.word();
  const tile = { ...cells[scaled(word, cells.length)], value: tileFor(odds, leftOver(word, cells.length)) };
  return { position: withTile(position, tile), tile };
}
