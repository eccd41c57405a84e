// What happened between two fields, given as ranks in row order. `trial` is any field of their size, to slide on.

import type { PackedField } from '../field/packed-field.js';
import { EMPTY, KEYS, type Key, type Tile } from '../rules.js';
import { tileOf } from '../tiles.js';
import type { Move } from './session.js';

/** Of the legal moves that lead from one to the other, the first with the fewest new tiles. */
export function moveBetween(before: Uint8Array, after: Uint8Array, trial: PackedField): Move | undefined {
  const [first, ...others] = slidesBetween(before, after, trial)
    .filter(({ tiles }) => tiles.length > 0)
    .sort((one, other) => one.tiles.length - other.tiles.length);
  if (!first) return undefined;
  const [tile, ...moreTiles] = first.tiles;
  const move: Move = { key: first.key, tile };
  if (moreTiles.length > 0) move.moreTiles = moreTiles;
  if (others.length > 0) move.ambiguous = true;
  return move;
}

/** The likely cause, where there is no such move. A slide keeps the sum of the tiles, and a new tile adds to it. */
export function whyNoMove(start: Uint8Array, before: Uint8Array, after: Uint8Array, trial: PackedField): string {
  if (slidesBetween(before, after, trial).length > 0)
    return 'the tiles slid, but no new one appeared; log each field after its new tile';
  if (tilesAdded(before, after, trial.size.columns))
    return 'a tile appeared, but none moved; a field is missing (a gap), or the game adds a tile after a blocked move';
  if (sumOf(after) > sumOf(before)) return 'a field is missing between them (a gap), or one of the two is wrong';
  const isFresh = countOf(after) <= Math.max(2, countOf(start)) && after.every((rank) => tileOf(rank) <= 4);
  if (isFresh && after.some((rank, cell) => rank !== start[cell]))
    return 'a new game seems to begin, and a file holds one game; split the file before this field';
  return 'the game went back, as after an undo; remove the fields that were taken back';
}

function slidesBetween(before: Uint8Array, after: Uint8Array, trial: PackedField): { key: Key; tiles: Tile[] }[] {
  const slides: { key: Key; tiles: Tile[] }[] = [];
  for (const key of KEYS) {
    trial.load(before);
    trial.slide(key);
    const slid = trial.ranks();
    const tiles = tilesAdded(slid, after, trial.size.columns);
    if (tiles && slid.some((rank, cell) => rank !== before[cell])) slides.push({ key, tiles });
  }
  return slides;
}

/** Undefined if any tile is gone or changed. */
function tilesAdded(before: Uint8Array, after: Uint8Array, columns: number): Tile[] | undefined {
  const tiles: Tile[] = [];
  for (let cell = 0; cell < after.length; cell++) {
    if (before[cell] === after[cell]) continue;
    if (before[cell] !== EMPTY) return undefined;
    tiles.push({ row: Math.floor(cell / columns), column: cell % columns, value: tileOf(after[cell]) });
  }
  return tiles;
}

const sumOf = (ranks: Uint8Array): number => ranks.reduce((sum, rank) => sum + tileOf(rank), 0);
const countOf = (ranks: Uint8Array): number => ranks.filter((rank) => rank !== EMPTY).length;
