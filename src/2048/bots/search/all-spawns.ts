import { range } from '../../../core/lists.js';
import type { Rank } from '../../rules/merge.js';
import type { Rules } from '../../rules/rules.js';

/** One way in which the new tiles of a move can fall. */
export interface Spawn {
  /** `place` is an index among the empty cells, in row order. */
  tiles: { place: number; rank: Rank }[];
  chance: number;
}

/** Every possible spawn on this many empty cells, or undefined if there are more than `most`. */
export function allSpawns(
  emptyCells: number,
  { spawn: odds, newTiles, merge }: Rules,
  most: number,
): Spawn[] | undefined {
  const count = Math.min(newTiles, emptyCells);
  let spawns: Spawn[] = [{ tiles: [], chance: 1 }];
  for (let placed = 0; placed < count; placed++) {
    // Places are listed in ascending order, so each set appears once, with the chance of all its orders.
    const orders = (placed + 1) / (emptyCells - placed);
    spawns = spawns.flatMap(({ tiles, chance }) =>
      range((tiles.at(-1)?.place ?? -1) + 1, emptyCells - count + placed + 1).flatMap((place) =>
        odds.map(({ tile, probability }) => ({
          tiles: [...tiles, { place, rank: merge.rankOf(tile) }],
          chance: chance * probability * orders,
        })),
      ),
    );
    if (spawns.length > most) return undefined;
  }
  return spawns;
}
