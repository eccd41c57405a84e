// Expectimax, written to be read. It follows any rules, and the kernel in search.as.ts is tested against it.
import { range, sum } from '../../../core/lists.js';
import type { Field } from '../../engine/field.js';
import { KEYS } from '../../rules/move.js';
import { largestTile } from '../../rules/odds.js';
import type { Rules } from '../../rules/rules.js';
import { allSpawns, type Spawn } from './all-spawns.js';
import { innerBranches, lastBranches } from './branches.js';
import { TUNED_WEIGHTS, worthOf } from './evaluation.js';
import { excessRank, lowered, roomToLower } from './measures.js';

// Each tile of a sample steps through the cells and the odds by its own stride. Odd strides visit every stratum.
const CELL_STEPS = [1, 7, 5, 3, 9, 15, 13, 11];
const ODDS_STEPS = [7, 3, 1, 5, 15, 11, 9, 13];

/** The value of each move of KEYS on `start`. It tries the moves out on `field`. */
export function plainValues(
  start: Uint8Array,
  field: Field,
  depth: number,
  hurries = false,
  onShare?: (share: number) => void,
): number[] {
  const { rules } = field;
  const excess = roomToLower(start, excessRank(rules)) === excessRank(rules) ? excessRank(rules) : 0;
  const worth = (ranks: Uint8Array): number => worthOf(lowered(ranks, excess), rules, hurries);

  function moveValues(ranks: Uint8Array, moves: number): number[] {
    return KEYS.map((_, direction) => {
      if (moves === depth) onShare?.(direction / KEYS.length);
      field.load(ranks);
      if (!(field.legalMoves() & (1 << direction))) return -Infinity;
      field.slide(direction);
      return moves === 1 ? worth(field.ranks()) : expectedValue(field.ranks().slice(), moves - 1);
    });
  }

  /** The mean, over the new tiles that may appear, of the best move's value. */
  function expectedValue(slid: Uint8Array, moves: number): number {
    const empty = range(0, slid.length).filter((cell) => slid[cell] === 0);
    const most = moves === 1 ? lastBranches(slid.length) : innerBranches(slid.length, depth, rules.newTiles);
    const spawns = allSpawns(empty.length, rules, most) ?? sampledSpawns(empty.length, rules, most);
    const values = spawns.map(({ tiles, chance }) => {
      const ranks = slid.slice();
      for (const { place, rank } of tiles) ranks[empty[place]] = rank;
      const best = Math.max(...moveValues(ranks, moves));
      return chance * (best > -Infinity ? best : worth(ranks) - TUNED_WEIGHTS.loss * ranks.length);
    });
    return sum(values);
  }

  return moveValues(start, depth);
}

/** A Latin hypercube, whose `size` is a power of two: each tile is spread evenly over the cells and over the odds. */
function sampledSpawns(emptyCells: number, rules: Rules, size: number): Spawn[] {
  const count = Math.min(rules.newTiles, emptyCells);
  return range(0, size).map((branch) => {
    const free = range(0, emptyCells);
    const tiles = range(0, count).map((tile) => {
      const cellStratum = (CELL_STEPS[tile % 8] * branch + 3 * tile + Math.floor(tile / 8)) % size;
      const [place] = free.splice(Math.floor(((cellStratum + 0.5) * free.length) / size), 1);
      // The tiles subdivide each stratum, so that a rare tile gets its proper share of the whole sample.
      const oddsStratum = (ODDS_STEPS[tile % 8] * branch + 5 * tile) % size;
      return { place, rank: rankAtQuantile((oddsStratum * count + tile + 0.5) / (size * count), rules) };
    });
    return { tiles, chance: 1 / size };
  });
}

function rankAtQuantile(quantile: number, { spawn, merge }: Rules): number {
  let left = quantile;
  for (const { tile, probability } of spawn) {
    left -= probability;
    if (left < 0) return merge.rankOf(tile);
  }
  return merge.rankOf(largestTile(spawn));
}
