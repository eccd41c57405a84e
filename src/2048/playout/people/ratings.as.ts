// AssemblyScript. Rates the moves of sixteen games by their features, four games to a vector.
// The ratings are rounded as f32, so each game also gets a limit on how far they may be from the judge's.
import { FEATURE_COUNT, FeatureIndex } from '../../bots/people/offsets';
import { LINE_BYTES, linesEnd, linesStart } from '../../bots/search/lines.as';
import { LANES } from '../../bots/search/slides.as';
import { TILE_COUNTS } from './fields.as';
import { after, BEFORE } from './measures.as';
import * as at from './offsets';

/** An f32 for each lane. */
export const ROW_BYTES = 4 * LANES;
/** A row for each feature, with weights that have been divided by its unit. */
export const WEIGHTS = memory.data(FEATURE_COUNT * ROW_BYTES, 16);
/** A row for each move, with -Infinity where it changes nothing. */
export const RATINGS = memory.data(4 * ROW_BYTES, 16);
/** A row: by how much rounding may have changed the probability of any set of moves. */
export const DOUBTS = memory.data(ROW_BYTES, 16);

const FEATURES = memory.data(16 * FEATURE_COUNT, 16);
/** A term is rounded fewer than 30 times here and in the judge, each time by 2^-24 of the sum of the terms' sizes at most. */
const ROUNDING: f32 = 2e-6;

export function rateMoves(rows: i32, columns: i32): void {
  for (let lane = 0; lane < LANES; lane += 4) rateFour(lane, rows - 1, columns - 1);
}

function rateFour(lane: i32, lastRow: i32, lastColumn: i32): void {
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  // Whole numbers are exact until they are divided, and equal quotients round alike, so the home edge is the judge's.
  const mass = i32x4.shr_u(v128.load16x4_u(BEFORE + 2 * lane, at.DOUBLE_MASS), 1);
  const down = pullOf(v128.load16x4_u(BEFORE + 2 * lane, at.ROW_MOMENT), mass, lastRow);
  const right = pullOf(v128.load16x4_u(BEFORE + 2 * lane, at.COLUMN_MOMENT), mass, lastColumn);
  const value = i32x4.shr_u(v128.load(BEFORE + 4 * lane, at.DOUBLE_VALUE), 1);
  const valueDown = pullOf(v128.load(BEFORE + 4 * lane, at.VALUE_ROW_MOMENT), value, lastRow);
  const valueRight = pullOf(v128.load(BEFORE + 4 * lane, at.VALUE_COLUMN_MOMENT), value, lastColumn);
  const isDown = f32x4.gt(down, zero);
  const isRight = f32x4.gt(right, zero);
  const isUpright = f32x4.ge(f32x4.abs(down), f32x4.abs(right));
  const isFar = v128.bitselect(isDown, isRight, isUpright);
  const lastLayer = v128.bitselect(f32x4.splat(<f32>lastRow), f32x4.splat(<f32>lastColumn), isUpright);
  const halfHomeLayer = v128.and(isFar, f32x4.mul(lastLayer, f32x4.splat(0.5)));
  // A mask is -1. The bit of the home corner is 1, 2, 4 or 8.
  const retreat = i32x4.add(i32x4.sub(i32x4.splat(1), i32x4.add(isUpright, isUpright)), isFar);
  const sideBit = i32x4.sub(i32x4.splat(1), isRight);
  const cornerBit = v128.bitselect(i32x4.shl(sideBit, 2), sideBit, isDown);
  const tiles = f32x4.convert_i32x4_s(v128.load(TILE_COUNTS + 4 * lane));

  let largestSize = zero;
  for (let direction = 0; direction < 4; direction++) {
    const bytes = after(direction) + lane;
    const sums = after(direction) + 2 * lane;
    const axis = direction >> 1;
    const sign = f32x4.splat(direction & 1 ? 1 : -1);
    const lines = f32x4.splat(<f32>((linesEnd(axis) - linesStart(axis)) / LINE_BYTES));
    const moment = v128.bitselect(sumsAt(sums + at.ROW_MOMENT), sumsAt(sums + at.COLUMN_MOMENT), isUpright);
    const rise = sumsAt(sums + at.RISE);
    const slope = sumsAt(sums + at.SLOPE);
    const climb = f32x4.sub(f32x4.add(rise, rise), slope);
    const movedLines = countsAt(bytes + at.MOVED_LINES);
    const heldCorners = v128.and(widened(bytes + at.HELD_CORNERS), cornerBit);
    put(FeatureIndex.heightPull, f32x4.mul(sign, axis ? down : right));
    put(FeatureIndex.valuePull, f32x4.mul(sign, axis ? valueDown : valueRight));
    put(FeatureIndex.retreat, v128.and(one, i32x4.eq(retreat, i32x4.splat(direction))));
    put(FeatureIndex.drift, f32x4.abs(f32x4.sub(moment, f32x4.mul(halfHomeLayer, sumsAt(sums + at.DOUBLE_MASS)))));
    put(FeatureIndex.corner, v128.and(one, i32x4.eq(heldCorners, cornerBit)));
    put(FeatureIndex.merges, countsAt(bytes + at.MERGES));
    put(FeatureIndex.largestMerge, f32x4.pmax(f32x4.sub(countsAt(bytes + at.LARGEST_MADE), f32x4.add(one, one)), zero));
    put(FeatureIndex.largestPair, countsAt(bytes + at.LARGEST_PAIR));
    put(FeatureIndex.steps, sumsAt(sums + at.STEPS));
    put(FeatureIndex.roughness, sumsAt(sums + at.ROUGHNESS));
    put(FeatureIndex.climb, climb);
    put(FeatureIndex.disorder, f32x4.sub(climb, slope));
    put(FeatureIndex.movedTiles, f32x4.div(countsAt(bytes + at.MOVED_TILES), tiles));
    put(FeatureIndex.movedLines, f32x4.div(movedLines, lines));
    put(FeatureIndex.gappedLines, f32x4.div(countsAt(bytes + at.GAPPED_LINES), lines));

    let rating = zero;
    let size = zero;
    for (let index = 0; index < FEATURE_COUNT; index++) {
      const term = f32x4.mul(v128.load(16 * index, FEATURES), v128.load(ROW_BYTES * index + 4 * lane, WEIGHTS));
      rating = f32x4.add(rating, term);
      size = f32x4.add(size, f32x4.abs(term));
    }
    const rated = v128.bitselect(f32x4.splat(-Infinity), rating, f32x4.eq(movedLines, zero));
    v128.store(RATINGS + ROW_BYTES * direction + 4 * lane, rated);
    largestSize = f32x4.pmax(largestSize, size);
  }
  v128.store(DOUBTS + 4 * lane, f32x4.mul(largestSize, f32x4.splat(ROUNDING)));
}

/** How far the mass lies toward the last row or column, from -1 to 1. */
function pullOf(moment: v128, mass: v128, lastLayer: i32): v128 {
  const most = i32x4.mul(mass, i32x4.splat(lastLayer));
  return f32x4.div(f32x4.convert_i32x4_s(i32x4.sub(i32x4.add(moment, moment), most)), f32x4.convert_i32x4_s(most));
}

function put(index: i32, values: v128): void {
  v128.store(FEATURES + 16 * index, values);
}

function sumsAt(address: usize): v128 {
  return f32x4.convert_i32x4_s(v128.load16x4_u(address));
}

function countsAt(address: usize): v128 {
  return f32x4.convert_i32x4_s(widened(address));
}

function widened(address: usize): v128 {
  return i32x4.extend_low_i16x8_u(v128.load8x8_u(address));
}
