// The new tiles that a network's search tries after a move.
import { createRandom, WORDS } from '../../../core/random.js';
import { tileFor } from '../../odds.js';
import { rankOf } from '../../tiles.js';
import type { BotSettings } from '../strategy.js';

export interface Spawn {
  /** `place` counts the empty cells. */
  tiles: { place: number; rank: number }[];
  chance: number;
}

/** Every way in which a move's tiles can fall on so many empty cells or, if there are more than `most`, a sample. */
export function spawnsOn(emptyCells: number, { spawn: odds, newTiles }: BotSettings, most: number): Spawn[] {
  const count = Math.min(newTiles, emptyCells);
  let spawns: Spawn[] = [{ tiles: [], chance: 1 }];
  for (let placed = 0; placed < count; placed++) {
    // Places rise, so each set of them comes once, and stands for all its orders.
    const orders = (placed + 1) / (emptyCells - placed);
    spawns = spawns.flatMap(({ tiles, chance }) =>
      range((tiles.at(-1)?.place ?? -1) + 1, emptyCells - count + placed + 1).flatMap((place) =>
        odds.map(({ tile, probability }) => ({
          tiles: [...tiles, { place, rank: rankOf(tile) }],
          chance: chance * probability * orders,
        })),
      ),
    );
    if (spawns.length > most) return sample(emptyCells, count, odds, most);
  }
  return spawns;
}

/** A Latin hypercube: over the sample, each tile is spread evenly over the cells and over the odds. */
function sample(emptyCells: number, count: number, odds: BotSettings['spawn'], size: number): Spawn[] {
  const random = createRandom(emptyCells);
  const shuffledShares = (): number[] => {
    const shares = range(0, size).map((part) => (part + random()) / size);
    return range(0, size).map(() => shares.splice(random.below(shares.length), 1)[0]);
  };
  const draws = range(0, count).map(() => ({ places: shuffledShares(), kinds: shuffledShares() }));
  return range(0, size).map((index) => {
    const free = range(0, emptyCells);
    const tiles = draws.map(({ places, kinds }) => ({
      place: free.splice(Math.floor(places[index] * free.length), 1)[0],
      rank: rankOf(tileFor(odds, Math.floor(kinds[index] * WORDS))),
    }));
    return { tiles, chance: 1 / size };
  });
}

function range(first: number, end: number): number[] {
  return Array.from({ length: end - first }, (_, step) => first + step);
}
