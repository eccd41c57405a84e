// What a field is worth to the search. The terms are sums along rows and columns, so they fit any shape.

import { range, sum } from '../../../core/lists.js';
import { ranksAlong } from '../../rules/lines.js';
import { FIBONACCI, type Rank } from '../../rules/merge.js';
import type { Rules } from '../../rules/rules.js';
import type { Size } from '../../rules/size.js';
import { climbOf, heightOf, neighboursIn, slopeOf } from './measures.js';
import * as table from './offsets.js';

/** Whole numbers only, so that every JavaScript engine plays the same games. scripts/tune.js finds them. */
interface Weights {
  /** The cost of each unit of height that a walk along a line goes up or down. */
  climb: number;
  /** The gain for each unit of height between a line's two ends, so that a sorted line costs less. */
  slope: number;
  /** The cost of each unit of height on the field, which merges of large tiles lower. */
  mass: number;
  /** The mass that every tile has besides its height. Without it, merging two 2s or two 4s adds mass. */
  tileMass: number;
  /** The gain, in units of 16, for two neighbouring tiles that miss merging by 0, 1, 2 and so on ranks. */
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
  tileMass: 0,
  kinship: [34, 3, 4],
  crowding: [0, 82, 4, 1],
  loss: 40000,
};

/** These did best of a dozen trials by `expectimax:2` on 3x4 and 4x4. */
const FIBONACCI_WEIGHTS: Partial<Weights> = { slope: 180, mass: 700, crowding: [0, 255, 80, 20] };
/** A search in a hurry cares more for merges, of small tiles too, and less for order, which pays only later. */
const HURRIED_WEIGHTS: Partial<Weights> = { climb: 150, slope: 30, mass: 600, tileMass: 5, kinship: [120, 10, 4] };

/** The tuned weights leave small tiles unmerged, which on a roomy field only delays the goal. */
const ROOMY_WEIGHTS: Partial<Weights> = { tileMass: 50 };
const MAX_TIGHT_CELLS = 36;

function weightsOf({ merge, size }: Rules, hurries: boolean): Weights {
  return {
    ...TUNED_WEIGHTS,
    ...(merge === FIBONACCI && FIBONACCI_WEIGHTS),
    ...(hurries && HURRIED_WEIGHTS),
    ...(size.rows * size.columns > MAX_TIGHT_CELLS && ROOMY_WEIGHTS),
  };
}

/** The fewest empty cells that do not count as crowding. */
export function roomyCells(): number {
  return TUNED_WEIGHTS.crowding.length;
}

export function hasRoom(ranks: Uint8Array): boolean {
  let wanted = roomyCells();
  for (let cell = 0; cell < ranks.length && wanted > 0; cell++) if (ranks[cell] === 0) wanted--;
  return wanted === 0;
}

const KINSHIP_UNIT = 16;
/** The kernel adds up the kinship of a row and a column in one byte. */
const MOST_KINSHIP = 255;
const CROWDING_UNIT = 128;

export function worthOf(ranks: Uint8Array, rules: Rules, hurries = false): number {
  const { climb, slope, mass, tileMass, kinship, crowding } = weightsOf(rules, hurries);
  const rows = ranksAlong(ranks, 'L', rules);
  const columns = ranksAlong(ranks, 'U', rules);
  const lines = [...rows, ...columns];
  const kinshipIn = (line: Rank[] = []): number =>
    sum(neighboursIn(line, rules.merge).map(({ mismatch }) => kinship[mismatch] ?? 0));
  const kinships = range(0, Math.max(rows.length, columns.length)).map((at) =>
    Math.min(kinshipIn(rows[at]) + kinshipIn(columns[at]), MOST_KINSHIP),
  );
  const cells = rows.flat();
  const tiles = cells.filter((rank) => rank !== 0);
  return (
    slope * sum(lines.map(slopeOf)) -
    climb * sum(lines.map(climbOf)) -
    mass * sum(tiles.map((rank) => heightOf(rank) + tileMass)) +
    KINSHIP_UNIT * sum(kinships) -
    CROWDING_UNIT * (crowding[cells.length - tiles.length] ?? 0)
  );
}

/** Writes the tables by which evaluation.as.ts finds the same worth. */
export function writeTables(buffer: ArrayBuffer, address: number, rules: Rules): void {
  writeTable(buffer, address, weightsOf(rules, false), rules.size);
  writeTable(buffer, address + table.TABLE_BYTES, weightsOf(rules, true), rules.size);
}

function writeTable(buffer: ArrayBuffer, address: number, weights: Weights, { rows, columns }: Size): void {
  const { climb, slope, mass, tileMass, kinship, crowding } = weights;
  const fourTimes = (pair: number[]): number[] => [...pair, ...pair, ...pair, ...pair];
  new Uint8Array(buffer, address + table.KINSHIP_BY_MISMATCH).set(kinship);
  new Uint8Array(buffer, address + table.CROWDING_BY_EMPTY_CELLS).set(crowding);
  new Int16Array(buffer, address + table.CLIMB_AND_SLOPE_FACTORS).set(fourTimes([-climb, slope]));
  new Int16Array(buffer, address + table.MASS_AND_KINSHIP_FACTORS).set(fourTimes([-mass, KINSHIP_UNIT]));
  new Uint8Array(buffer, address + table.MASS_OF_A_TILE, 16).fill(tileMass);
  const pairs = 2 * rows * columns - rows - columns;
  new Float64Array(buffer, address + table.MOST_GAIN).set([KINSHIP_UNIT * Math.max(...kinship) * pairs]);
}
