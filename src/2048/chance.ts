// The rules of chance in a simulated game, written to be read. Every tuned path draws the same words in this order.
import { InputError } from '../core/input-error.js';
import { leftOver, type Random, scaled } from '../core/random.js';
import { type Odds, tileFor } from './odds.js';
import { emptyCells, type Position, type Tile, withTile } from './rules.js';

export interface Spawn {
  position: Position;
  tile: Tile;
}

/** Draws one word. Times the number of empty cells, its high half picks one in row order, and its low half the tile. */
export function addRandomTile(position: Position, odds: Odds, random: Random): Spawn {
  const cells = emptyCells(position.board);
  if (cells.length === 0) throw new InputError('the field is full, so no tile can appear');
  const word = random.word();
  const tile = { ...cells[scaled(word, cells.length)], value: tileFor(odds, leftOver(word, cells.length)) };
  return { position: withTile(position, tile), tile };
}
