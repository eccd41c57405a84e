// What a field is worth to the search. The terms are sums along rows and columns, so they fit any shape.
// A cell's height is the square of its rank: 0 if it is empty, 1 for a 2, and 121 for 2048.
import * as table from './offsets.js';

/** Whole numbers only, so that every JavaScript engine plays the same games. scripts/tune.js finds them. */
export interface Weights {
  /** The cost of each unit of height that a walk along a line goes up or down. */
  climb: number;
  /** What is given back for the difference between a line's two ends, so that a sorted line costs less. */
  slope: number;
  /** The cost of each unit of height on the field, which merges of large tiles lower. */
  mass: number;
  /** The gain, in units of 16, for two neighbouring tiles whose ranks differ by 0, 1, 2 and so on. */
  kinship: readonly number[];
  /** The cost, in units of 128, of having only 0, 1, 2 and so on empty cells. */
  crowding: readonly number[];
  /** The further cost of a field on which no move is legal, for each of its cells. */
  loss: number;
}

export const TUNED_WEIGHTS: Weights = {
  climb: 273,
  slope: 109,
  mass: 458,
  kinship: [34, 3, 4],
  crowding: [0, 82, 4, 1],
  loss: 40000,
};

const KINSHIP_UNIT = 16;
// The tuned weights gladly keep small tiles in hand, which on a roomy field only delays the goal. So there every
// tile has some mass besides its height.
const MAX_TIGHT_CELLS = 36;
export const ROOMY_TILE_MASS = 50;

/** Writes the tables that evaluation.as.ts reads. */
export function writeTables(buffer: ArrayBuffer, address: number, weights: Weights, cells: number): void {
  const fourTimes = (pair: number[]): number[] => [...pair, ...pair, ...pair, ...pair];
  new Uint8Array(buffer, address + table.KINSHIP_BY_GAP).set(weights.kinship);
  new Uint8Array(buffer, address + table.CROWDING_BY_EMPTY_CELLS).set(weights.crowding);
  new Int16Array(buffer, address + table.CLIMB_AND_SLOPE_FACTORS).set(fourTimes([-weights.climb, weights.slope]));
  new Int16Array(buffer, address + table.MASS_AND_KINSHIP_FACTORS).set(fourTimes([-weights.mass, KINSHIP_UNIT]));
  new Uint8Array(buffer, address + table.MASS_OF_A_TILE, 16).fill(cells > MAX_TIGHT_CELLS ? ROOMY_TILE_MASS : 0);
}
