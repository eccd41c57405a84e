// Finds the move between two fields, given as ranks in row order. `scratch` is a field of their size to try moves on.

import type { Field } from '../engine/field.js';
import { KEYS, type Key, type Tile } from '../rules/move.js';
import { largestTile } from '../rules/odds.js';
import type { Rules } from '../rules/rules.js';
import { EMPTY } from '../rules/tiles.js';
import type { Move } from './session.js';

/** Of the legal moves that lead from one to the other, the first with the fewest new tiles. */
export function moveBetween(before: Uint8Array, after: Uint8Array, scratch: Field): Move | undefined {
  const [first, ...others] = slidesBetween(before, after, scratch)
    .filter(({ tiles }) => tiles.length > 0)
    .sort((one, other) => one.tiles.length - other.tiles.length);
  if (!first) return undefined;
  const [tile, ...moreTiles] = first.tiles;
  const move: Move = { key: first.key, tile };
  if (moreTiles.length > 0) move.moreTiles = moreTiles;
  if (others.length > 0) move.ambiguous = true;
  return move;
}

/** The likely reason that no move leads from `before` to `after`. Only new tiles change the sum of the tiles. */
export function whyNoMove(start: Uint8Array, before: Uint8Array, after: Uint8Array, scratch: Field): string {
  const { tileOf } = scratch.rules.merge;
  const sumOf = (ranks: Uint8Array): number => ranks.reduce((sum, rank) => sum + tileOf(rank), 0);
  if (slidesBetween(before, after, scratch).length > 0)
    return 'the tiles slid, but no new one appeared; log each field after its new tile';
  if (tilesAdded(before, after, scratch.rules))
    return 'a tile appeared, but none moved; a field is missing (a gap), or the game adds a tile after a blocked move';
  if (sumOf(after) > sumOf(before)) return 'a field is missing between them (a gap), or one of the two is wrong';
  const isFresh =
    countOf(after) <= Math.max(2, countOf(start)) &&
    after.every((rank) => tileOf(rank) <= largestTile(scratch.rules.spawn));
  if (isFresh && after.some((rank, cell) => rank !== start[cell]))
    return 'a new game seems to begin, and a file holds one game; split the file before this field';
  return 'the game went back, as after an undo; remove the fields that were taken back';
}

function slidesBetween(before: Uint8Array, after: Uint8Array, scratch: Field): { key: Key; tiles: Tile[] }[] {
  const slides: { key: Key; tiles: Tile[] }[] = [];
  for (const [direction, key] of KEYS.entries()) {
    scratch.load(before);
    scratch.slide(direction);
    const slid = scratch.ranks();
    const tiles = tilesAdded(slid, after, scratch.rules);
    if (tiles && slid.some((rank, cell) => rank !== before[cell])) slides.push({ key, tiles });
  }
  return slides;
}

/** The tiles that only `after` has. Undefined if a tile of `before` is gone or changed. */
function tilesAdded(before: Uint8Array, after: Uint8Array, { size: { columns }, merge }: Rules): Tile[] | undefined {
  const tiles: Tile[] = [];
  for (let cell = 0; cell < after.length; cell++) {
    if (before[cell] === after[cell]) continue;
    if (before[cell] !== EMPTY) return undefined;
    tiles.push({ row: Math.floor(cell / columns), column: cell % columns, value: merge.tileOf(after[cell]) });
  }
  return tiles;
}

const countOf = (ranks: Uint8Array): number => ranks.filter((rank) => rank !== EMPTY).length;
