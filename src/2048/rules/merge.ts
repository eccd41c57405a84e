import { RANKS } from './offsets.js';

/** A tile's place in the sequence of tiles, from 1; 0 is an empty cell. Engines keep a rank in one byte for each cell. */
export type Rank = number;

/** Which tiles there are, and which of them merge. */
export interface MergeRule {
  /** What a message calls a tile that this rule allows. */
  noun: string;
  /** 0 for rank 0, and NaN past the last rank. */
  tileOf(rank: Rank): number;
  /** 0 for 0, and any rank for a number that is not a tile. */
  rankOf(tile: number): Rank;
  /** The sum of some powers of two that are tiles, or 0. A board with only those is checked quickly. */
  quickTiles: number;
  /** Whether two tiles merge when they meet. They make their sum, which is also the points scored. */
  merges(one: number, other: number): boolean;
}

export const DOUBLING: MergeRule = {
  noun: 'a power of two',
  // A shift gives a small integer, which code that reads boards handles faster than a float.
  tileOf: (rank) => (rank < 31 ? (1 << rank) & ~1 : rank < RANKS ? 2 ** rank : NaN),
  rankOf: (tile) => (tile > 2 ** 30 ? Math.round(Math.log2(tile)) : 31 - Math.clz32(tile | 1)),
  quickTiles: 0x7ffffffe,
  merges: (one, other) => one === other,
};
