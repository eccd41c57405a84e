// Expectimax that ends in a network's values. Each lane holds the field with different new tiles.
import { KEYS } from '../../rules/move.js';
import type { Rules } from '../../rules/rules.js';
import type { Spawn } from '../search/all-spawns.js';
import type { Ratings } from '../strategy.js';
import type { Network } from './network.js';
import { FIELD_BYTES, FIELDS, LANES, PLAYER_BYTES, POINTS, SLID, VALUES } from './offsets.js';
import { spawnsOn } from './spawns.js';
import { openWorkspace } from './workspace.js';

/** For each move of KEYS, its points and all that are expected after it. It depends on the ranks alone. */
export type NetworkSearch = (ranks: Uint8Array, onShare?: (share: number) => void) => Ratings;

/** The most spawns that are tried after the first move, the second, and so on. */
const MOST_SPAWNS = [64, 32, 8, 4, 2];

/** Looks at `depth` of its own moves in a row. */
export function createNetworkSearch(network: Network, rules: Rules, depth: number): NetworkSearch {
  // A search is synchronous, so all searches on a thread can share its workspace.
  const { kernel, address } = openWorkspace(network);
  const bytes = new Uint8Array(network.memory.buffer, address, PLAYER_BYTES);
  const floats = new Float32Array(network.memory.buffer, address, PLAYER_BYTES / 4);
  const cells = rules.size.rows * rules.size.columns;
  const knownSpawns: Spawn[][] = [];

  function spread(ranks: Uint8Array): void {
    for (let cell = 0; cell < cells; cell++) bytes[FIELDS + LANES * cell] = ranks[cell];
    kernel.spread();
  }

  /** A negative value counts as 0: no move loses points, but the network may say so of a field it has rarely seen. */
  function ratingIn(lane: number, direction: number): number {
    const value = floats[VALUES / 4 + LANES * direction + lane];
    return value === -Infinity ? value : floats[POINTS / 4 + LANES * direction + lane] + Math.max(0, value);
  }

  function rate(ranks: Uint8Array, movesBefore: number, onShare?: (share: number) => void): Ratings {
    spread(ranks);
    if (depth === 1) {
      kernel.rate(1);
      return KEYS.map((_, direction) => ratingIn(0, direction));
    }
    const slides = KEYS.map((_, direction) => {
      if (!kernel.slide(direction)) return undefined;
      const slid = new Uint8Array(cells);
      for (let cell = 0; cell < cells; cell++) slid[cell] = bytes[SLID + FIELD_BYTES * direction + LANES * cell];
      return { slid, points: floats[POINTS / 4 + LANES * direction] };
    });
    return slides.map((move, direction) => {
      onShare?.(direction / KEYS.length);
      return move ? move.points + expectedAfter(move.slid, movesBefore + 1) : -Infinity;
    });
  }

  function expectedAfter(slid: Uint8Array, moves: number): number {
    const empty: number[] = [];
    for (let cell = 0; cell < cells; cell++) if (slid[cell] === 0) empty.push(cell);
    const key = cells * moves + empty.length;
    knownSpawns[key] ??= spawnsOn(empty.length, rules, MOST_SPAWNS[moves - 1]);
    const spawns = knownSpawns[key];
    let sum = 0;
    if (moves + 1 < depth) {
      for (const { tiles, chance } of spawns) {
        const ranks = slid.slice();
        for (const { place, rank } of tiles) ranks[empty[place]] = rank;
        sum += chance * Math.max(0, ...rate(ranks, moves));
      }
      return sum;
    }
    for (let first = 0; first < spawns.length; first += LANES) {
      const lanes = Math.min(LANES, spawns.length - first);
      spread(slid);
      for (let lane = 0; lane < lanes; lane++)
        for (const { place, rank } of spawns[first + lane].tiles) bytes[FIELDS + LANES * empty[place] + lane] = rank;
      kernel.rate((1 << lanes) - 1);
      for (let lane = 0; lane < lanes; lane++) {
        const best = Math.max(0, ratingIn(lane, 0), ratingIn(lane, 1), ratingIn(lane, 2), ratingIn(lane, 3));
        sum += spawns[first + lane].chance * best;
      }
    }
    return sum;
  }

  return (ranks, onShare) => rate(ranks, 0, onShare);
}
