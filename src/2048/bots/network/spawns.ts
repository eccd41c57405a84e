// The new tiles that a network's search tries after a move.
import { range } from '../../../core/lists.js';
import { createRandom, WORDS } from '../../../core/random.js';
import { tileFor } from '../../rules/odds.js';
import type { Rules } from '../../rules/rules.js';
import { allSpawns, type Spawn } from '../search/all-spawns.js';

/** Every possible spawn on this many empty cells or, if there are more than `most`, a sample. */
export function spawnsOn(emptyCells: number, rules: Rules, most: number): Spawn[] {
  return allSpawns(emptyCells, rules, most) ?? sample(emptyCells, rules, most);
}

/** A Latin hypercube: over the sample, each tile is spread evenly over the cells and over the odds. */
function sample(emptyCells: number, { spawn: odds, newTiles, merge }: Rules, size: number): Spawn[] {
  const count = Math.min(newTiles, emptyCells);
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
      rank: merge.rankOf(tileFor(odds, Math.floor(kinds[index] * WORDS))),
    }));
    return { tiles, chance: 1 / size };
  });
}
