// Measures of a line of ranks, shared by the search and the simulated people.
import { sum } from '../../../core/lists.js';
import { DOUBLING, type MergeRule, type Rank } from '../../rules/merge.js';
import { WALL_RANK } from '../../rules/offsets.js';
import type { Rules } from '../../rules/rules.js';

/** 0 for an empty cell, 1 for a 2, and 121 for 2048. */
export function heightOf(rank: Rank): number {
  return rank * rank;
}

/** How much height a walk along the line goes up and down. */
export function climbOf(line: Rank[]): number {
  return sum(line.slice(1).map((rank, before) => Math.abs(heightOf(rank) - heightOf(line[before]))));
}

/** The difference in height between its ends, which is all the climb of a sorted line. */
export function slopeOf(line: Rank[]): number {
  return Math.abs(heightOf(line[0]) - heightOf(line[line.length - 1]));
}

/**
 * For every two tiles side by side: the lesser rank, and by how many ranks they miss merging. Doubling merges equal
 * ranks, and Fibonacci those that are one apart.
 */
export function neighboursIn(line: Rank[], merge: MergeRule): { lesser: Rank; mismatch: number }[] {
  const mergeGap = merge === DOUBLING ? 0 : 1;
  const pairs = line.slice(1).map((rank, before) => {
    const merges = merge.merges(merge.tileOf(rank), merge.tileOf(line[before]));
    const gap = Math.abs(rank - line[before]);
    return { lesser: Math.min(rank, line[before]), mismatch: merges ? 0 : Math.abs(gap - mergeGap) };
  });
  return pairs.filter(({ lesser }) => lesser > 0);
}

/**
 * How far the smallest new tile is above rank 1. A game whose smallest tile is 64 is the usual game with other labels,
 * so bots lower its ranks by this much before they use weights that were tuned on the usual game.
 * That does not hold for Fibonacci tiles, of which only the 1s merge with their like.
 */
export function excessRank({ spawn, merge }: Rules): number {
  return merge === DOUBLING ? merge.rankOf(spawn[0].tile) - 1 : 0;
}

/** How far the field's ranks can be lowered, up to `excess`, without any tile falling below rank 1. */
export function roomToLower(ranks: Uint8Array, excess: number): number {
  return ranks.reduce((room, rank) => (rank === 0 ? room : Math.min(room, rank - 1)), excess);
}

export function lowered(ranks: Uint8Array, by: number): Uint8Array {
  return ranks.map((rank) => (rank === 0 || rank === WALL_RANK ? rank : rank - by));
}
