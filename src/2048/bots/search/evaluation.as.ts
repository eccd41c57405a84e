// AssemblyScript. The worth of a field, as evaluation.ts describes it, in sixteen lanes at once.
//
// Ranks and counts are bytes. Heights need 16 bits, so they come as a low half (lanes 0 to 7) and a high half.
// Sums saturate and never wrap.
import * as table from './offsets';
import { LANES } from './slides.as';

/** Filled by evaluation.ts. */
export const TABLES = memory.data(table.TABLE_BYTES, 16);

/** The result: an i32 for each lane. */
export const WORTHS = memory.data(4 * LANES, 16);
/** For each row: the two halves of its mass. */
const MASSES = memory.data(32 * 1000, 16);

/** For each cell of 4x4, in a chequer pattern: a rank to stand in when it is empty, far from any neighbour's. */
const SENTINELS = memory.data(16 * LANES, 16);
const USUAL_RANKS = memory.data(16 * LANES, 16);
const USUAL_LOW_HEIGHTS = memory.data(16 * LANES, 16);
const USUAL_HIGH_HEIGHTS = memory.data(16 * LANES, 16);

let lowHeights = 0;
let highHeights = 0;

export function prepareEvaluation(cells: i32): void {
  lowHeights = <i32>heap.alloc(LANES * cells);
  highHeights = <i32>heap.alloc(LANES * cells);
  for (let cell = 0; cell < 16; cell++) memory.fill(SENTINELS + LANES * cell, (cell + cell / 4) % 2 ? 128 : 192, LANES);
}

export function evaluate(field: i32, rows: i32, columns: i32): void {
  if (rows === 4 && columns === 4) evaluateUsual(field);
  else evaluateAny(field, rows, columns);
}

/** On 4x4 the sums are small enough to be widened just once. Without this path a search takes 1.4 times as long. */
function evaluateUsual(field: i32): void {
  const zero = i8x16.splat(0);
  let emptyCells = zero;
  let lowMass = zero;
  let highMass = zero;
  for (let at = 0; at < 16 * LANES; at += LANES) {
    const ranks = v128.load(field + at);
    const lowHalf = square(i16x8.extend_low_i8x16_u(ranks));
    const highHalf = square(i16x8.extend_high_i8x16_u(ranks));
    v128.store(at, lowHalf, USUAL_LOW_HEIGHTS);
    v128.store(at, highHalf, USUAL_HIGH_HEIGHTS);
    lowMass = i16x8.add_sat_s(lowMass, lowHalf);
    highMass = i16x8.add_sat_s(highMass, highHalf);
    const isEmpty = i8x16.eq(ranks, zero);
    emptyCells = i8x16.sub(emptyCells, isEmpty);
    v128.store(at, v128.or(ranks, v128.and(isEmpty, v128.load(at, SENTINELS))), USUAL_RANKS);
  }

  let lowKinship = zero;
  let highKinship = zero;
  for (let line = 0; line < 4; line++) {
    const inRow = inline.always(kinshipOfFour(USUAL_RANKS + 4 * LANES * line, LANES));
    const kinship = i8x16.add_sat_u(inRow, inline.always(kinshipOfFour(USUAL_RANKS + LANES * line, 4 * LANES)));
    lowKinship = i16x8.add_sat_s(lowKinship, i16x8.extend_low_i8x16_u(kinship));
    highKinship = i16x8.add_sat_s(highKinship, i16x8.extend_high_i8x16_u(kinship));
  }
  inline.always(finishUsualHalf(USUAL_LOW_HEIGHTS, lowMass, lowKinship, WORTHS));
  inline.always(finishUsualHalf(USUAL_HIGH_HEIGHTS, highMass, highKinship, WORTHS + 32));
  inline.always(subtractCrowding(emptyCells));
}

/** Walks down the rows, with the one above in a, b, c and d. */
function finishUsualHalf(heights: usize, mass: v128, kinship: v128, worths: usize): void {
  let a = v128.load(heights);
  let b = v128.load(heights, 16);
  let c = v128.load(heights, 32);
  let d = v128.load(heights, 48);
  let climb = i16x8.add_sat_s(i16x8.add_sat_s(rise(a, b), rise(b, c)), rise(c, d));
  let slope = rise(a, d);
  for (let row = heights + 64; row < heights + 256; row += 64) {
    const belowA = v128.load(row);
    const belowB = v128.load(row, 16);
    const belowC = v128.load(row, 32);
    const belowD = v128.load(row, 48);
    climb = i16x8.add_sat_s(climb, i16x8.add_sat_s(rise(a, belowA), rise(b, belowB)));
    climb = i16x8.add_sat_s(climb, i16x8.add_sat_s(rise(c, belowC), rise(d, belowD)));
    a = belowA;
    b = belowB;
    c = belowC;
    d = belowD;
    climb = i16x8.add_sat_s(climb, i16x8.add_sat_s(i16x8.add_sat_s(rise(a, b), rise(b, c)), rise(c, d)));
    slope = i16x8.add_sat_s(slope, rise(a, d));
  }
  slope = i16x8.add_sat_s(slope, i16x8.add_sat_s(rise(a, v128.load(heights)), rise(b, v128.load(heights, 16))));
  slope = i16x8.add_sat_s(slope, i16x8.add_sat_s(rise(c, v128.load(heights, 32)), rise(d, v128.load(heights, 48))));
  inline.always(putWorths(worths, climb, slope, mass, kinship, false));
}

function evaluateAny(field: i32, rows: i32, columns: i32): void {
  const zero = i8x16.splat(0);
  const rowStep = LANES * columns;
  let emptyCells = zero;
  for (let row = 0; row < rows; row++) emptyCells = inline.always(measureRow(field, row, columns, emptyCells));
  for (let at = 0; at < 4 * LANES; at += 16) v128.store(WORTHS + at, zero);

  // Row i and column i are added up in 16 bits, and then widened together.
  for (let line = 0; line < max(rows, columns); line++) {
    let kinship = line < rows ? inline.always(kinshipAlong(field + line * rowStep, LANES, columns)) : zero;
    if (line < columns)
      kinship = i8x16.add_sat_u(kinship, inline.always(kinshipAlong(field + line * LANES, rowStep, rows)));
    inline.always(addLines(lowHeights, 0, line, rows, columns, i16x8.extend_low_i8x16_u(kinship)));
    inline.always(addLines(highHeights, 1, line, rows, columns, i16x8.extend_high_i8x16_u(kinship)));
  }
  inline.always(subtractCrowding(emptyCells));
}

/** Adds the row and the column with the number `line` to one half of WORTHS. */
function addLines(heights: i32, half: i32, line: i32, rows: i32, columns: i32, kinship: v128): void {
  const rowStep = LANES * columns;
  let climb = i16x8.splat(0);
  let slope = climb;
  let mass = climb;
  if (line < rows) {
    climb = inline.always(climbAlong(heights + line * rowStep, LANES, columns));
    slope = inline.always(riseAt(heights + line * rowStep, rowStep - LANES));
    mass = v128.load(MASSES + 32 * line + 16 * half);
  }
  if (line < columns) {
    climb = i16x8.add_sat_s(climb, inline.always(climbAlong(heights + line * LANES, rowStep, rows)));
    slope = i16x8.add_sat_s(slope, inline.always(riseAt(heights + line * LANES, (rows - 1) * rowStep)));
  }
  inline.always(putWorths(WORTHS + 32 * half, climb, slope, mass, kinship, true));
}

/** Writes down a row's heights and mass, and adds its empty cells to the count. */
function measureRow(field: i32, row: i32, columns: i32, emptyCells: v128): v128 {
  const each = v128.load(TABLES + table.MASS_OF_A_TILE);
  let lowMass = i16x8.splat(0);
  let highMass = lowMass;
  let at = LANES * columns * row;
  const end = at + LANES * columns;
  do {
    const ranks = v128.load(field + at);
    const lowHalf = square(i16x8.extend_low_i8x16_u(ranks));
    const highHalf = square(i16x8.extend_high_i8x16_u(ranks));
    v128.store(lowHeights + at, lowHalf);
    v128.store(highHeights + at, highHalf);
    const isEmpty = i8x16.eq(ranks, i8x16.splat(0));
    const extra = v128.andnot(each, isEmpty);
    lowMass = i16x8.add_sat_s(lowMass, i16x8.add(lowHalf, i16x8.extend_low_i8x16_u(extra)));
    highMass = i16x8.add_sat_s(highMass, i16x8.add(highHalf, i16x8.extend_high_i8x16_u(extra)));
    emptyCells = i8x16.sub_sat_s(emptyCells, isEmpty);
    at += LANES;
  } while (at < end);
  v128.store(MASSES + 32 * row, lowMass);
  v128.store(MASSES + 32 * row, highMass, 16);
  return emptyCells;
}

function square(ranks: v128): v128 {
  return i16x8.mul(ranks, ranks);
}

function climbAlong(first: i32, step: i32, length: i32): v128 {
  let climb = i16x8.splat(0);
  for (let cell = first, last = first + (length - 1) * step; cell < last; cell += step) {
    climb = i16x8.add_sat_s(climb, inline.always(riseAt(cell, step)));
  }
  return climb;
}

function riseAt(cell: i32, distance: i32): v128 {
  return rise(v128.load(cell), v128.load(cell + distance));
}

/** The difference between two heights, up or down. */
function rise(near: v128, far: v128): v128 {
  return i16x8.abs(i16x8.sub(near, far));
}

function kinshipAlong(first: i32, step: i32, length: i32): v128 {
  let kinship = i8x16.splat(0);
  for (let cell = first, last = first + (length - 1) * step; cell < last; cell += step) {
    kinship = i8x16.add_sat_u(kinship, inline.always(kinshipOf(v128.load(cell), v128.load(cell + step))));
  }
  return kinship;
}

function kinshipOfFour(first: usize, step: i32): v128 {
  const byGap = v128.load(TABLES + table.KINSHIP_BY_GAP);
  const b = v128.load(first + step);
  const c = v128.load(first + 2 * step);
  const front = i8x16.swizzle(byGap, i8x16.abs(i8x16.sub(v128.load(first), b)));
  const middle = i8x16.swizzle(byGap, i8x16.abs(i8x16.sub(b, c)));
  const back = i8x16.swizzle(byGap, i8x16.abs(i8x16.sub(c, v128.load(first + 3 * step))));
  return i8x16.add_sat_u(i8x16.add_sat_u(front, middle), back);
}

function kinshipOf(near: v128, far: v128): v128 {
  const eitherEmpty = i8x16.eq(i8x16.min_u(near, far), i8x16.splat(0));
  const gap = v128.or(i8x16.abs(i8x16.sub(near, far)), eitherEmpty);
  return i8x16.swizzle(v128.load(TABLES + table.KINSHIP_BY_GAP), gap);
}

/** Multiplies four terms by their factors, and writes the sums to one half of WORTHS, or with `adds` adds them to it. */
function putWorths(worths: usize, climb: v128, slope: v128, mass: v128, kinship: v128, adds: bool): void {
  inline.always(putFourWorths(worths, firstPairs(climb, slope), firstPairs(mass, kinship), adds));
  inline.always(putFourWorths(worths + 16, lastPairs(climb, slope), lastPairs(mass, kinship), adds));
}

function putFourWorths(worths: usize, climbAndSlope: v128, massAndKinship: v128, adds: bool): void {
  const sums = i32x4.add(
    i32x4.dot_i16x8_s(climbAndSlope, v128.load(TABLES + table.CLIMB_AND_SLOPE_FACTORS)),
    i32x4.dot_i16x8_s(massAndKinship, v128.load(TABLES + table.MASS_AND_KINSHIP_FACTORS)),
  );
  v128.store(worths, adds ? i32x4.max_s(i32x4.splat(-(1 << 30)), i32x4.add(v128.load(worths), sums)) : sums);
}

function subtractCrowding(emptyCells: v128): void {
  const crowding = i8x16.swizzle(v128.load(TABLES + table.CROWDING_BY_EMPTY_CELLS), emptyCells);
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
