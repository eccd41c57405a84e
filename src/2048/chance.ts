// The rules of chance in a simulated game, written to be read. Every tuned path draws the same words in this order.
import { InputError } from '../core/input-error.js';
import type { Random } from '../core/random.js';
import { type Odds, tileFor } from './odds.js';
import { emptyCells, type Position, type Tile, withTile } from './rules.js';

export interface Spawn {
  position: Position;
  tile: Tile;
}

/** One word picks among the empty cells in row order, and the next picks the tile. */
export function addRandomTile(position: Position, odds: Odds, random: Random): Spawn {
  const cells = emptyCells(position.board);
  if (cells.length === 0) throw new InputError('the field is full, so no tile can appear');
  const tile = { ...cells[random.below(cells.length)], value: tileFor(odds, random.word()) };
  return { position: withTile(position, tile), tile };
}
