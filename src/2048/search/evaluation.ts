// What a field is worth to the search. The terms are sums along rows and columns, so they fit any shape.

/** Whole numbers only, so that every JavaScript engine plays the same games. scripts/tune.js finds them. */
export interface Weights {
  /** The height of each rank from 1 to 15. An empty cell has height 0. */
  heights: readonly number[];
  /** The cost of each unit of height that a walk along a line goes up or down. */
  climb: number;
  /** What is given back for the difference between a line's two ends, so that a sorted line costs little. */
  slope: number;
  /** The cost of each unit of height on the field, which merges of large tiles lower. */
  mass: number;
  /** The mass of a tile besides its height, which every merge saves. */
  tile: number;
  /** The gain, in units of 16, for two neighbouring tiles whose ranks differ by 0, 1, 2 and so on. */
  kinship: readonly number[];
  /** The cost, in units of 128, of having only 0, 1, 2 and so on empty cells. */
  crowding: readonly number[];
  /** The cost of losing, for each cell of the field. */
  loss: number;
}

export const TUNED_WEIGHTS: Weights = {
  heights: [2, 6, 16, 33, 58, 93, 139, 197, 267, 351, 450, 564, 694, 842, 1007],
  climb: 32,
  slope: 20,
  mass: 20,
  tile: 17,
  kinship: [18, 4, 1],
  crowding: [0, 55, 3, 1],
  loss: 25000,
};

const KINSHIP_UNIT = 16;

/** Writes the tables that evaluation.as.ts reads, 16 bytes to each. */
export function writeTables(buffer: ArrayBuffer, address: number, weights: Weights): void {
  const bytes = (table: number) => new Uint8Array(buffer, address + 16 * table, 16);
  const repeat = (table: number, pair: number[]) =>
    new Int16Array(buffer, address + 16 * table, 8).set([...pair, ...pair, ...pair, ...pair]);
  const heights = [0, ...weights.heights];
  bytes(0).set(heights.map((height) => height & 255));
  bytes(1).set(heights.map((height) => height >> 8));
  // From rank 16 to rank 31, heights go on in equal steps of whole 256s.
  const step = Math.ceil((heights[15] - heights[14]) / 256);
  bytes(2).set(heights.map((_, above) => Math.min(127, (heights[15] >> 8) + step * (above + 1))));
  bytes(3).set(weights.kinship);
  bytes(4).set(weights.crowding);
  repeat(5, [-weights.climb, weights.slope]);
  repeat(6, [-weights.mass, KINSHIP_UNIT]);
  repeat(7, [weights.tile, weights.tile]);
}
