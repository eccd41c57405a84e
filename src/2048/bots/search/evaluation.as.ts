// AssemblyScript. The worth of a field, as evaluation.ts describes it, in sixteen lanes at once.
//
// Ranks and counts are bytes. Heights need 16 bits, so they come as a low half (lanes 0 to 7) and a high half.
// The sums of `evaluate` saturate and never wrap.
import { firstOf, LINE_BYTES, lengthOf, linesEnd, linesStart } from './lines.as';
import { mismatches } from './merge.as';
import * as table from './offsets';
import { TABLE } from './offsets';
import { LANES } from './slides.as';

/** Filled by evaluation.ts: the usual table of weights, and then the hurried one. */
export const TABLES = memory.data(2 * table.TABLE_BYTES, 16);

/** The result: an i32 for each lane. */
export const WORTHS = memory.data(4 * LANES, 16);

/** For each cell: the two halves of its heights. */
let allHeights = 0;
/** For each line along a row: the two halves of the line's mass. */
let masses = 0;

export function prepareEvaluation(cells: i32): void {
  allHeights = <i32>heap.alloc(2 * LANES * cells);
  masses = <i32>heap.alloc(2 * LANES * cells);
}

export function useWeights(hurries: bool): void {
  const source = TABLES + <i32>hurries * table.TABLE_BYTES;
  for (let at = 0; at < table.TABLE_BYTES; at += 16) v128.store(TABLE + at, v128.load(source + at));
}

/** No field with this mass or more is worth more, since a line's climb always costs more than its slope gains. */
export function mostWorth(mass: i32): f64 {
  return load<f64>(TABLE + table.MOST_GAIN) + <f64>(mass * load<i16>(TABLE + table.MASS_AND_KINSHIP_FACTORS));
}

/** Finishes the quick way, which `slideAndSum` begins for a field whose sums all fit in 16 bits. */
export function weighSums(openCells: i32): void {
  let lowKinship = i16x8.splat(0);
  let highKinship = lowKinship;
  const end = max(linesEnd(0) - linesStart(0), linesEnd(1) - linesStart(1)) * (LANES / LINE_BYTES);
  for (let at = 0; at < end; at += LANES) {
    const kinship = i8x16.add_sat_u(v128.load(at, table.ROW_KINSHIPS), v128.load(at, table.COLUMN_KINSHIPS));
    lowKinship = i16x8.add(lowKinship, i16x8.extend_low_i8x16_u(kinship));
    highKinship = i16x8.add(highKinship, i16x8.extend_high_i8x16_u(kinship));
  }
  // A unit of crowding costs what 8 of kinship gain.
  const crowding = crowdingOf(v128.load(table.EMPTY_CELLS));
  inline.always(finishHalf(0, i16x8.sub(lowKinship, i16x8.shl(i16x8.extend_low_i8x16_u(crowding), 3)), openCells));
  inline.always(finishHalf(1, i16x8.sub(highKinship, i16x8.shl(i16x8.extend_high_i8x16_u(crowding), 3)), openCells));
}

function finishHalf(half: i32, kinship: v128, openCells: i32): void {
  const tiles = i16x8.sub(i16x8.splat(<i16>openCells), v128.load8x8_u(table.EMPTY_CELLS + 8 * half));
  const extra = i16x8.mul(tiles, v128.load8x8_u(TABLE + table.MASS_OF_A_TILE));
  const mass = i16x8.add(v128.load(table.MASS + 16 * half), extra);
  const slope = v128.load(table.SLOPE + 16 * half);
  const climb = i16x8.sub(i16x8.shl(v128.load(table.RISE + 16 * half), 1), slope);
  inline.always(putWorths(WORTHS + 32 * half, climb, slope, mass, kinship, false));
}

export function evaluate(field: i32, rowStep: i32): void {
  const zero = i8x16.splat(0);
  const rowsEnd = linesEnd(0);
  let emptyCells = zero;
  for (let row = linesStart(0); row < rowsEnd; row += LINE_BYTES)
    emptyCells = inline.always(measureRow(field, row, emptyCells));
  for (let at = 0; at < 4 * LANES; at += 16) v128.store(WORTHS + at, zero);

  for (let entry = 0; entry < max(rowsEnd - linesStart(0), linesEnd(1) - linesStart(1)); entry += LINE_BYTES)
    inline.always(addLines(field, entry, rowStep));
  inline.always(subtractCrowding(emptyCells));
}

/** Adds one line of each axis to WORTHS. The two are added up in 16 bits, and then widened together. */
function addLines(field: i32, entry: i32, rowStep: i32): void {
  const zero = i8x16.splat(0);
  const heights = allHeights;
  let kinship = zero;
  let lowClimb = zero;
  let highClimb = zero;
  let lowSlope = zero;
  let highSlope = zero;
  for (let axis = 0, step = LANES; axis < 2; axis++, step = rowStep) {
    const line = linesStart(axis) + entry;
    if (line >= linesEnd(axis)) continue;
    const first = LANES * firstOf(line);
    let near = v128.load(field + first);
    let low = v128.load(heights + 2 * first);
    let high = v128.load(heights + 2 * first, 16);
    for (let at = first + step, end = first + step * lengthOf(line); at < end; at += step) {
      const far = v128.load(field + at);
      const farLow = v128.load(heights + 2 * at);
      const farHigh = v128.load(heights + 2 * at, 16);
      kinship = i8x16.add_sat_u(kinship, inline.always(kinshipOf(near, far)));
      lowClimb = i16x8.add_sat_s(lowClimb, rise(low, farLow));
      highClimb = i16x8.add_sat_s(highClimb, rise(high, farHigh));
      near = far;
      low = farLow;
      high = farHigh;
    }
    lowSlope = i16x8.add_sat_s(lowSlope, rise(low, v128.load(heights + 2 * first)));
    highSlope = i16x8.add_sat_s(highSlope, rise(high, v128.load(heights + 2 * first, 16)));
  }
  const row = linesStart(0) + entry;
  const lowMass = row < linesEnd(0) ? v128.load(massOf(row)) : zero;
  const highMass = row < linesEnd(0) ? v128.load(massOf(row), 16) : zero;
  inline.always(putWorths(WORTHS, lowClimb, lowSlope, lowMass, i16x8.extend_low_i8x16_u(kinship), true));
  inline.always(putWorths(WORTHS + 32, highClimb, highSlope, highMass, i16x8.extend_high_i8x16_u(kinship), true));
}

/** Writes down the heights and the mass of a line along a row, and adds its empty cells to the count. */
function measureRow(field: i32, row: i32, emptyCells: v128): v128 {
  const each = v128.load(TABLE + table.MASS_OF_A_TILE);
  let lowMass = i16x8.splat(0);
  let highMass = lowMass;
  const heights = allHeights;
  let at = LANES * firstOf(row);
  const end = at + LANES * lengthOf(row);
  do {
    const ranks = v128.load(field + at);
    const lowHalf = square(i16x8.extend_low_i8x16_u(ranks));
    const highHalf = square(i16x8.extend_high_i8x16_u(ranks));
    v128.store(heights + 2 * at, lowHalf);
    v128.store(heights + 2 * at, highHalf, 16);
    const isEmpty = i8x16.eq(ranks, i8x16.splat(0));
    const extra = v128.andnot(each, isEmpty);
    lowMass = i16x8.add_sat_s(lowMass, i16x8.add(lowHalf, i16x8.extend_low_i8x16_u(extra)));
    highMass = i16x8.add_sat_s(highMass, i16x8.add(highHalf, i16x8.extend_high_i8x16_u(extra)));
    emptyCells = i8x16.sub_sat_s(emptyCells, isEmpty);
    at += LANES;
  } while (at < end);
  v128.store(massOf(row), lowMass);
  v128.store(massOf(row), highMass, 16);
  return emptyCells;
}

function massOf(row: i32): i32 {
  return masses + (row - linesStart(0)) * ((2 * LANES) / LINE_BYTES);
}

function square(ranks: v128): v128 {
  return i16x8.mul(ranks, ranks);
}

/** The difference between two heights, up or down. */
function rise(near: v128, far: v128): v128 {
  return i16x8.abs(i16x8.sub(near, far));
}

function kinshipOf(near: v128, far: v128): v128 {
  const eitherEmpty = i8x16.eq(i8x16.min_u(near, far), i8x16.splat(0));
  const mismatch = v128.or(inline.always(mismatches<i8>(near, far)), eitherEmpty);
  return i8x16.swizzle(v128.load(TABLE + table.KINSHIP_BY_MISMATCH), mismatch);
}

/** Multiplies four terms by their factors, and writes the sums to one half of WORTHS, or with `adds` adds them to it. */
function putWorths(worths: usize, climb: v128, slope: v128, mass: v128, kinship: v128, adds: bool): void {
  inline.always(putFourWorths(worths, firstPairs(climb, slope), firstPairs(mass, kinship), adds));
  inline.always(putFourWorths(worths + 16, lastPairs(climb, slope), lastPairs(mass, kinship), adds));
}

function putFourWorths(worths: usize, climbAndSlope: v128, massAndKinship: v128, adds: bool): void {
  const sums = i32x4.add(
    i32x4.dot_i16x8_s(climbAndSlope, v128.load(TABLE + table.CLIMB_AND_SLOPE_FACTORS)),
    i32x4.dot_i16x8_s(massAndKinship, v128.load(TABLE + table.MASS_AND_KINSHIP_FACTORS)),
  );
  v128.store(worths, adds ? i32x4.max_s(i32x4.splat(-(1 << 30)), i32x4.add(v128.load(worths), sums)) : sums);
}

function crowdingOf(emptyCells: v128): v128 {
  return i8x16.swizzle(v128.load(TABLE + table.CROWDING_BY_EMPTY_CELLS), emptyCells);
}

function subtractCrowding(emptyCells: v128): void {
  const crowding = crowdingOf(emptyCells);
  inline.always(subtractFromHalf(WORTHS, i16x8.shl(i16x8.extend_low_i8x16_u(crowding), 7)));
  inline.always(subtractFromHalf(WORTHS + 32, i16x8.shl(i16x8.extend_high_i8x16_u(crowding), 7)));
}

function subtractFromHalf(worths: usize, costs: v128): void {
  v128.store(worths, i32x4.sub(v128.load(worths), i32x4.extend_low_i16x8_u(costs)));
  v128.store(worths, i32x4.sub(v128.load(worths, 16), i32x4.extend_high_i16x8_u(costs)), 16);
}

function firstPairs(one: v128, other: v128): v128 {
  return i16x8.shuffle(one, other, 0, 8, 1, 9, 2, 10, 3, 11);
}

function lastPairs(one: v128, other: v128): v128 {
  return i16x8.shuffle(one, other, 4, 12, 5, 13, 6, 14, 7, 15);
}
