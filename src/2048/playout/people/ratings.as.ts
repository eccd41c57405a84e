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

/** Two vectors, for the move in hand: the sum of its terms so far, and that of the positive ones. */
const SUMS = memory.data(32, 16);
/** Here and in the judge a term is rounded under 16 times, each by at most 2^-24 of the sum of the terms' sizes. */
const ROUNDING: f32 = 1e-6;

export function rateMoves(rows: i32, columns: i32): void {
  for (let lane = 0; lane < LANES; lane += 4) rateFour(lane, rows - 1, columns - 1);
}

function rateFour(lane: i32, lastRow: i32, lastColumn: i32): void {
  // Whole numbers are exact until they are divided, and equal quotients round alike, so the home edge is the judge's.
  const mass = v128.load16x4_u(BEFORE + 2 * lane, at.DOUBLE_MASS);
  const down = inline.always(pullOf(v128.load16x4_u(BEFORE + 2 * lane, at.ROW_MOMENT), mass, lastRow));
  const right = inline.always(pullOf(v128.load16x4_u(BEFORE + 2 * lane, at.COLUMN_MOMENT), mass, lastColumn));
  const value = v128.load(BEFORE + 4 * lane, at.DOUBLE_VALUE);
  const valueDown = inline.always(pullOf(v128.load(BEFORE + 4 * lane, at.VALUE_ROW_MOMENT), value, lastRow));
  const valueRight = inline.always(pullOf(v128.load(BEFORE + 4 * lane, at.VALUE_COLUMN_MOMENT), value, lastColumn));

  // A mask is -1. The home edge is named by the direction toward it, and its corner by a bit.
  const isDown = f32x4.gt(down, f32x4.splat(0));
  const isRight = f32x4.gt(right, f32x4.splat(0));
  const isUpright = f32x4.ge(f32x4.abs(down), f32x4.abs(right));
  const isFar = v128.bitselect(isDown, isRight, isUpright);
  const home = i32x4.neg(i32x4.add(i32x4.add(isUpright, isUpright), isFar));
  const homeLayer = v128.and(isFar, v128.bitselect(f32x4.splat(<f32>lastRow), f32x4.splat(<f32>lastColumn), isUpright));
  const sideBit = i32x4.sub(i32x4.splat(1), isRight);
  const corner = v128.bitselect(i32x4.shl(sideBit, 2), sideBit, isDown);

  let size = rateMove(0, lane, f32x4.neg(right), f32x4.neg(valueRight), home, homeLayer, corner);
  size = f32x4.pmax(size, rateMove(1, lane, right, valueRight, home, homeLayer, corner));
  size = f32x4.pmax(size, rateMove(2, lane, f32x4.neg(down), f32x4.neg(valueDown), home, homeLayer, corner));
  size = f32x4.pmax(size, rateMove(3, lane, down, valueDown, home, homeLayer, corner));
  v128.store(DOUBTS + 4 * lane, f32x4.mul(size, f32x4.splat(ROUNDING)));
}

/** Returns the sum of the sizes of the rating's terms. */
function rateMove(
  direction: i32,
  lane: i32,
  heightPull: v128,
  valuePull: v128,
  home: v128,
  homeLayer: v128,
  corner: v128,
): v128 {
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  const bytes = after(direction) + lane;
  const sums = bytes + lane;
  v128.store(SUMS, zero);
  v128.store(SUMS, zero, 16);

  const isUpright = i32x4.gt_s(home, i32x4.splat(1));
  const moment = v128.bitselect(sumsAt(sums + at.ROW_MOMENT), sumsAt(sums + at.COLUMN_MOMENT), isUpright);
  const homeMoment = f32x4.mul(homeLayer, f32x4.mul(sumsAt(sums + at.DOUBLE_MASS), f32x4.splat(0.5)));
  const holdsCorner = i32x4.eq(v128.and(widened(bytes + at.HELD_CORNERS), corner), corner);
  inline.always(
    addTerms(
      termOf(FeatureIndex.heightPull, lane, heightPull),
      termOf(FeatureIndex.valuePull, lane, valuePull),
      termOf(FeatureIndex.retreat, lane, v128.and(one, i32x4.eq(home, i32x4.splat(direction ^ 1)))),
      termOf(FeatureIndex.drift, lane, f32x4.abs(f32x4.sub(moment, homeMoment))),
      termOf(FeatureIndex.corner, lane, v128.and(one, holdsCorner)),
    ),
  );

  const slope = sumsAt(sums + at.SLOPE);
  const rise = sumsAt(sums + at.RISE);
  const climb = f32x4.sub(f32x4.add(rise, rise), slope);
  inline.always(
    addTerms(
      termOf(FeatureIndex.largestPair, lane, countsAt(bytes + at.LARGEST_PAIR)),
      termOf(FeatureIndex.steps, lane, sumsAt(sums + at.STEPS)),
      termOf(FeatureIndex.roughness, lane, sumsAt(sums + at.ROUGHNESS)),
      termOf(FeatureIndex.climb, lane, climb),
      termOf(FeatureIndex.disorder, lane, f32x4.sub(climb, slope)),
    ),
  );

  const largestMerge = f32x4.pmax(f32x4.sub(countsAt(bytes + at.LARGEST_MADE), f32x4.splat(2)), zero);
  const tiles = f32x4.convert_i32x4_s(v128.load(TILE_COUNTS + 4 * lane));
  const lines = f32x4.convert_i32x4_s(
    i32x4.splat(<u32>(linesEnd(direction >> 1) - linesStart(direction >> 1)) / LINE_BYTES),
  );
  const movedLines = countsAt(bytes + at.MOVED_LINES);
  inline.always(
    addTerms(
      termOf(FeatureIndex.merges, lane, countsAt(bytes + at.MERGES)),
      termOf(FeatureIndex.largestMerge, lane, largestMerge),
      termOf(FeatureIndex.movedTiles, lane, f32x4.div(countsAt(bytes + at.MOVED_TILES), tiles)),
      termOf(FeatureIndex.movedLines, lane, f32x4.div(movedLines, lines)),
      termOf(FeatureIndex.gappedLines, lane, f32x4.div(countsAt(bytes + at.GAPPED_LINES), lines)),
    ),
  );

  const rating = v128.load(SUMS);
  const gains = v128.load(SUMS, 16);
  const rated = v128.bitselect(f32x4.splat(-Infinity), rating, f32x4.eq(movedLines, zero));
  v128.store(RATINGS + ROW_BYTES * direction + 4 * lane, rated);
  return f32x4.sub(f32x4.add(gains, gains), rating);
}

function termOf(index: i32, lane: i32, values: v128): v128 {
  return f32x4.mul(values, v128.load(WEIGHTS + ROW_BYTES * index + 4 * lane));
}

function addTerms(a: v128, b: v128, c: v128, d: v128, e: v128): void {
  v128.store(SUMS, inline.always(sumOf(v128.load(SUMS), a, b, c, d, e)));
  v128.store(SUMS, inline.always(sumOf(v128.load(SUMS, 16), gain(a), gain(b), gain(c), gain(d), gain(e))), 16);
}

function sumOf(a: v128, b: v128, c: v128, d: v128, e: v128, f: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.add(b, c), f32x4.add(d, e)), f32x4.add(a, f));
}

function gain(term: v128): v128 {
  return f32x4.pmax(term, f32x4.splat(0));
}

/** How far the mass lies toward the last row or column, from -1 to 1. */
function pullOf(moment: v128, doubleMass: v128, lastLayer: i32): v128 {
  const most = i32x4.mul(i32x4.shr_u(doubleMass, 1), i32x4.splat(lastLayer));
  return f32x4.div(f32x4.convert_i32x4_s(i32x4.sub(i32x4.add(moment, moment), most)), f32x4.convert_i32x4_s(most));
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
