// AssemblyScript. The worth of a field, as evaluation.ts describes it, in sixteen lanes at once.
//
// Ranks and counts are bytes. Heights need 16 bits, so they come as a low half (lanes 0 to 7) and a high half.
// Sums along a line saturate and never wrap.
import { LANES } from './lanes.as';

/** Filled by evaluation.ts. */
export const TABLES = memory.data(128, 16);
const HEIGHT_LOW_BYTES = TABLES;
const HEIGHT_HIGH_BYTES = TABLES + 16;
const TALL_HEIGHT_HIGH_BYTES = TABLES + 32;
const KINSHIP_BY_GAP = TABLES + 48;
const CROWDING_BY_EMPTY_CELLS = TABLES + 64;
const CLIMB_AND_SLOPE_FACTORS = TABLES + 80;
const MASS_AND_KINSHIP_FACTORS = TABLES + 96;
const MASS_OF_A_TILE = TABLES + 112;

/** The result: an i32 for each lane. */
export const WORTHS = memory.data(4 * LANES, 16);
/** For each row: the two halves of its mass. */
const MASSES = memory.data(32 * 1000, 16);

let lowHeights = 0;
let highHeights = 0;

export function reserveHeights(cells: i32): void {
  lowHeights = <i32>heap.alloc(LANES * cells);
  highHeights = <i32>heap.alloc(LANES * cells);
}

export function evaluate(field: i32, rows: i32, columns: i32): void {
  // Given as constants, the usual sides let the compiler drop the loops along each line.
  if (rows === 4 && columns === 4) inline.always(evaluateField(field, 4, 4));
  else inline.always(evaluateField(field, rows, columns));
}

function evaluateField(field: i32, rows: i32, columns: i32): void {
  const zero = i8x16.splat(0);
  const rowStep = LANES * columns;
  let emptyCells = zero;
  for (let row = 0; row < rows; row++) emptyCells = inline.always(measureRow(field, row, columns, emptyCells));

  const crowding = i8x16.swizzle(v128.load(CROWDING_BY_EMPTY_CELLS), emptyCells);
  let worth0 = zero;
  let worth1 = zero;
  let worth2 = zero;
  let worth3 = zero;
  // Row i and column i are added up in 16 bits, and then widened together.
  for (let line = 0; line < max(rows, columns); line++) {
    let kinship = zero;
    let lowClimb = zero;
    let highClimb = zero;
    let lowSlope = zero;
    let highSlope = zero;
    let lowMass = zero;
    let highMass = zero;
    if (line < rows) {
      const first = line * rowStep;
      kinship = inline.always(kinshipAlong(field + first, LANES, columns));
      lowClimb = inline.always(climbAlong(lowHeights + first, LANES, columns));
      lowSlope = inline.always(rise(lowHeights + first, rowStep - LANES));
      highClimb = inline.always(climbAlong(highHeights + first, LANES, columns));
      highSlope = inline.always(rise(highHeights + first, rowStep - LANES));
      lowMass = v128.load(MASSES + 32 * line);
      highMass = v128.load(MASSES + 32 * line, 16);
    }
    if (line < columns) {
      const first = line * LANES;
      const span = (rows - 1) * rowStep;
      kinship = i8x16.add_sat_u(kinship, inline.always(kinshipAlong(field + first, rowStep, rows)));
      lowClimb = i16x8.add_sat_s(lowClimb, inline.always(climbAlong(lowHeights + first, rowStep, rows)));
      lowSlope = i16x8.add_sat_s(lowSlope, inline.always(rise(lowHeights + first, span)));
      highClimb = i16x8.add_sat_s(highClimb, inline.always(climbAlong(highHeights + first, rowStep, rows)));
      highSlope = i16x8.add_sat_s(highSlope, inline.always(rise(highHeights + first, span)));
    }
    const lowKinship = i16x8.extend_low_i8x16_u(kinship);
    const highKinship = i16x8.extend_high_i8x16_u(kinship);
    worth0 = i32x4.add(worth0, inline.always(firstWorths(lowClimb, lowSlope, lowMass, lowKinship)));
    worth1 = i32x4.add(worth1, inline.always(lastWorths(lowClimb, lowSlope, lowMass, lowKinship)));
    worth2 = i32x4.add(worth2, inline.always(firstWorths(highClimb, highSlope, highMass, highKinship)));
    worth3 = i32x4.add(worth3, inline.always(lastWorths(highClimb, highSlope, highMass, highKinship)));
  }
  const lowCrowding = i16x8.shl(i16x8.extend_low_i8x16_u(crowding), 7);
  const highCrowding = i16x8.shl(i16x8.extend_high_i8x16_u(crowding), 7);
  v128.store(WORTHS, i32x4.sub(worth0, i32x4.extend_low_i16x8_u(lowCrowding)));
  v128.store(WORTHS, i32x4.sub(worth1, i32x4.extend_high_i16x8_u(lowCrowding)), 16);
  v128.store(WORTHS, i32x4.sub(worth2, i32x4.extend_low_i16x8_u(highCrowding)), 32);
  v128.store(WORTHS, i32x4.sub(worth3, i32x4.extend_high_i16x8_u(highCrowding)), 48);
}

/** Writes down a row's heights and mass, and adds its empty cells to the count. */
function measureRow(field: i32, row: i32, columns: i32, emptyCells: v128): v128 {
  const lowBytes = v128.load(HEIGHT_LOW_BYTES);
  const highBytes = v128.load(HEIGHT_HIGH_BYTES);
  const tallBytes = v128.load(TALL_HEIGHT_HIGH_BYTES);
  const one = i8x16.splat(1);
  const sixteen = i8x16.splat(16);
  const tallest = i8x16.splat(31);
  let tiles = i8x16.splat(0);
  let lowMass = tiles;
  let highMass = tiles;
  let at = LANES * columns * row;
  const end = at + LANES * columns;
  do {
    const ranks = i8x16.min_u(v128.load(field + at), tallest);
    // A swizzle gives 0 for an index outside 0 to 15, so each table answers for its own ranks only.
    const low = i8x16.swizzle(lowBytes, ranks);
    const high = v128.or(i8x16.swizzle(highBytes, ranks), i8x16.swizzle(tallBytes, i8x16.sub(ranks, sixteen)));
    const lowHalf = i8x16.shuffle(low, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    const highHalf = i8x16.shuffle(low, high, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
    v128.store(lowHeights + at, lowHalf);
    v128.store(highHeights + at, highHalf);
    lowMass = i16x8.add_sat_s(lowMass, lowHalf);
    highMass = i16x8.add_sat_s(highMass, highHalf);
    tiles = i8x16.add_sat_u(tiles, i8x16.min_u(ranks, one));
    emptyCells = i8x16.sub_sat_s(emptyCells, i8x16.eq(ranks, i8x16.splat(0)));
    at += LANES;
  } while (at < end);
  const each = v128.load(MASS_OF_A_TILE);
  v128.store(MASSES + 32 * row, i16x8.add_sat_s(lowMass, i16x8.mul(i16x8.extend_low_i8x16_u(tiles), each)));
  v128.store(MASSES + 32 * row, i16x8.add_sat_s(highMass, i16x8.mul(i16x8.extend_high_i8x16_u(tiles), each)), 16);
  return emptyCells;
}

function climbAlong(first: i32, step: i32, length: i32): v128 {
  let climb = inline.always(rise(first, step));
  if (length === 4) {
    climb = i16x8.add_sat_s(climb, inline.always(rise(first + step, step)));
    return i16x8.add_sat_s(climb, inline.always(rise(first + 2 * step, step)));
  }
  for (let cell = 1; cell < length - 1; cell++) {
    climb = i16x8.add_sat_s(climb, inline.always(rise(first + cell * step, step)));
  }
  return climb;
}

/** The difference in height between two cells, up or down. */
function rise(cell: i32, distance: i32): v128 {
  return i16x8.abs(i16x8.sub(v128.load(cell), v128.load(cell + distance)));
}

function kinshipAlong(first: i32, step: i32, length: i32): v128 {
  let kinship = inline.always(kinshipOf(first, step));
  if (length === 4) {
    kinship = i8x16.add_sat_u(kinship, inline.always(kinshipOf(first + step, step)));
    return i8x16.add_sat_u(kinship, inline.always(kinshipOf(first + 2 * step, step)));
  }
  for (let cell = 1; cell < length - 1; cell++) {
    kinship = i8x16.add_sat_u(kinship, inline.always(kinshipOf(first + cell * step, step)));
  }
  return kinship;
}

function kinshipOf(cell: i32, distance: i32): v128 {
  const near = v128.load(cell);
  const far = v128.load(cell + distance);
  const eitherEmpty = i8x16.eq(i8x16.min_u(near, far), i8x16.splat(0));
  const gap = v128.or(i8x16.abs(i8x16.sub(near, far)), eitherEmpty);
  return i8x16.swizzle(v128.load(KINSHIP_BY_GAP), gap);
}

/** Multiplies four terms by their factors and adds them up, for the first four lanes of a half. */
function firstWorths(climb: v128, slope: v128, mass: v128, kinship: v128): v128 {
  return i32x4.add(
    i32x4.dot_i16x8_s(i16x8.shuffle(climb, slope, 0, 8, 1, 9, 2, 10, 3, 11), v128.load(CLIMB_AND_SLOPE_FACTORS)),
    i32x4.dot_i16x8_s(i16x8.shuffle(mass, kinship, 0, 8, 1, 9, 2, 10, 3, 11), v128.load(MASS_AND_KINSHIP_FACTORS)),
  );
}

function lastWorths(climb: v128, slope: v128, mass: v128, kinship: v128): v128 {
  return i32x4.add(
    i32x4.dot_i16x8_s(i16x8.shuffle(climb, slope, 4, 12, 5, 13, 6, 14, 7, 15), v128.load(CLIMB_AND_SLOPE_FACTORS)),
    i32x4.dot_i16x8_s(i16x8.shuffle(mass, kinship, 4, 12, 5, 13, 6, 14, 7, 15), v128.load(MASS_AND_KINSHIP_FACTORS)),
  );
}
