import { InputError, shown } from '../../core/input-error.js';
import { RANKS } from './offsets.js';

/** A tile's place in the sequence of tiles, from 1; 0 is an empty cell. Engines keep a rank in one byte for each cell. */
export type Rank = number;

/** Which tiles there are, and which of them merge. */
export interface MergeRule {
  name: 'doubling' | 'fibonacci';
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
  /** The defaults of the settings `spawn` and `goal`. */
  usualSpawn: string;
  usualGoal: number;
}

export const DOUBLING: MergeRule = {
  name: 'doubling',
  noun: 'a power of two',
  // A shift gives a small integer, which code that reads boards handles faster than a float.
  tileOf: (rank) => (rank < 31 ? (1 << rank) & ~1 : rank < RANKS ? 2 ** rank : NaN),
  rankOf: (tile) => (tile > 2 ** 30 ? Math.round(Math.log2(tile)) : 31 - Math.clz32(tile | 1)),
  quickTiles: 0x7ffffffe,
  merges: (one, other) => one === other,
  usualSpawn: '2:0.9,4:0.1',
  usualGoal: 2048,
};

const SEQUENCE = /* @__PURE__ */ fibonacciTiles();

export const FIBONACCI: MergeRule = {
  name: 'fibonacci',
  noun: 'a Fibonacci number',
  tileOf: (rank) => SEQUENCE[rank] ?? NaN,
  rankOf: (tile) => Math.max(0, SEQUENCE.indexOf(tile)),
  quickTiles: 0b1011,
  // Two tiles sum to a third only if they are neighbours in the sequence, or both 1.
  merges: (one, other) => one > 0 && other > 0 && SEQUENCE.includes(one + other),
  usualSpawn: '1:0.9,2:0.1',
  usualGoal: 2584,
};

export function parseMerge(name: string): MergeRule {
  if (name === DOUBLING.name) return DOUBLING;
  if (name === FIBONACCI.name) return FIBONACCI;
  throw new InputError(`the merge rule must be doubling or fibonacci, not ${shown(name)}`);
}

function fibonacciTiles(): number[] {
  const tiles = [0, 1, 2];
  for (let rank = 3; rank < RANKS; rank++) tiles.push(tiles[rank - 1] + tiles[rank - 2]);
  return tiles;
}
