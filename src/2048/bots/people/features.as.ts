// AssemblyScript. What a person may notice about each move. A vector holds a number for each of L, R, U, D.
//
// A cell's height is the square of its rank. The home edge is the one toward which the heights lie furthest.
import { RANKS, WALL_RANK } from '../../rules/offsets';
import { firstOf, LINE_BYTES, layerOf, lengthOf, linesEnd, linesStart } from '../search/lines.as';
import { merges, mismatches, rankAfter } from '../search/merge.as';
import { FEATURE_COUNT, FeatureIndex } from './offsets';

/** The result: a vector of f32 for each feature. */
export const FEATURES = memory.data(16 * FEATURE_COUNT, 16);

/** As in plain-features.ts. */
const RANK_UNIT: f32 = MERGE_GAP ? 2 : 1;
const HEIGHT_UNIT: f32 = 64 * RANK_UNIT * RANK_UNIT;
const MAX_SIDE = 1000;
/** Two f64 for each rank: its height, and its tile's value. Filled by judgement.ts. */
export const MASSES = memory.data(16 * RANKS, 16);
/** One line's tiles without the gaps, and the address of each one's cell in `slid`. */
const TILES = memory.data(MAX_SIDE);
const CELLS = memory.data(4 * MAX_SIDE, 4);

export let tiles = 0;
/** A vector of i32 for each cell: its rank after each move. */
let slid: usize = 0;

export function reserveFeatures(cells: i32): void {
  slid = heap.alloc(16 * cells);
}

/** Fills FEATURES from ranks in row order. Returns a bit for each legal move. */
export function measure(ranks: usize, rows: i32, columns: i32): i32 {
  for (let cell = 0; cell < rows * columns; cell++) v128.store(slid + 16 * cell, i32x4.splat(0));
  const downward = slideLines(ranks, rows, 1, 0);
  const rightward = slideLines(ranks, columns, columns, 2);
  const down = f64x2.extract_lane(downward, 0);
  const right = f64x2.extract_lane(rightward, 0);
  const home = abs(down) >= abs(right) ? 2 + <i32>(down > 0) : <i32>(right > 0);
  putPulls(FeatureIndex.heightPull, <f32>right, <f32>down);
  putPulls(FeatureIndex.valuePull, <f32>f64x2.extract_lane(rightward, 1), <f32>f64x2.extract_lane(downward, 1));
  put(FeatureIndex.retreat, v128.and(f32x4.splat(1), i32x4.eq(i32x4(1, 0, 3, 2), i32x4.splat(home))), 1);
  const corner = (down > 0 ? (rows - 1) * columns : 0) + (right > 0 ? columns - 1 : 0);
  const inRow = inline.always(firstOpen(ranks, corner, right > 0 ? -1 : 1, columns));
  survey(rows, columns, home, inRow, inline.always(firstOpen(ranks, corner, down > 0 ? -columns : columns, rows)));
  return i32x4.bitmask(f32x4.gt(v128.load(FEATURES + 16 * FeatureIndex.movedTiles), f32x4.splat(0)));
}

/** The first of `count` cells that is no wall, or else the last. */
function firstOpen(ranks: usize, cell: i32, step: i32, count: i32): i32 {
  while (load<u8>(ranks + cell) === WALL_RANK && --count > 0) cell += step;
  return cell;
}

function put(index: i32, values: v128, unit: f32): void {
  v128.store(FEATURES + 16 * index, f32x4.div(values, f32x4.splat(unit)));
}

function putPulls(index: i32, right: f32, down: f32): void {
  v128.store(FEATURES + 16 * index, f32x4(-right, right, -down, down));
}

/** Stores a feature for `direction` and for the opposite move. */
function putPair(index: i32, direction: i32, forth: i32, back: i32, unit: i32): void {
  store<f32>(FEATURES + 16 * index + 4 * direction, <f32>forth / <f32>unit);
  store<f32>(FEATURES + 16 * index + 4 * direction, <f32>back / <f32>unit, 4);
}

/**
 * Slides the rows or the columns both ways, and notes what moves and merges.
 * Returns how far the heights, and the values, lie toward the last of these `layers`, from -1 to 1.
 */
function slideLines(ranks: usize, layers: i32, step: i32, direction: i32): v128 {
  const start = linesStart(direction >> 1);
  const end = linesEnd(direction >> 1);
  const lane = <i32>slid + 4 * direction;
  const stride = 16 * step;
  let mass = f64x2.splat(0);
  let moment = mass;
  let allTiles = 0;
  let filledBytes = 0;
  let largestForth = 0;
  let largestBack = 0;
  let movedForth = 0;
  let movedBack = 0;
  let linesForth = 0;
  let linesBack = 0;
  let gappedForth = 0;
  let gappedBack = 0;
  for (let line = start; line < end; line += LINE_BYTES) {
    const first = lane + 16 * firstOf(line);
    const last = first + (lengthOf(line) - 1) * stride;
    let count = 0;
    let lineMass = f64x2.splat(0);
    for (let cell = first, from = ranks + firstOf(line); cell <= last; cell += stride, from += step) {
      const rank = <i32>load<u8>(from);
      lineMass = f64x2.add(lineMass, v128.load(16 * rank, MASSES));
      store<u8>(count, rank, TILES);
      store<i32>(4 * count, cell, CELLS);
      count += <i32>(rank !== 0);
    }
    if (count === 0) continue;
    allTiles += count;
    mass = f64x2.add(mass, lineMass);
    moment = f64x2.add(moment, f64x2.mul(lineMass, f64x2.splat(2 * layerOf(line) - (layers - 1))));
    gappedForth += <i32>(load<i32>(4 * (count - 1), CELLS) !== first + (count - 1) * stride);
    gappedBack += <i32>(load<i32>(CELLS) !== last - (count - 1) * stride);

    // Both ways in one loop, with masks in place of branches, since which tiles merge cannot be predicted.
    let forth = 0;
    let back = 0;
    let forthCell = first - stride;
    let backCell = last + stride;
    let forthMergeable = 0;
    let backMergeable = 0;
    for (let tile = 0, fromEnd = count - 1; fromEnd >= 0; tile++, fromEnd--) {
      let rank = <i32>load<u8>(tile, TILES);
      let isMerge = inline.always(merges(forthMergeable, rank));
      let made = inline.always(rankAfter(forthMergeable, rank, isMerge));
      let unlessMerged = <i32>isMerge - 1;
      forthMergeable = rank & unlessMerged;
      forthCell += stride & unlessMerged;
      forth += <i32>(load<i32>(4 * tile, CELLS) !== forthCell);
      store<i32>(forthCell, made);
      largestForth = max(largestForth, made & ~unlessMerged);

      rank = <i32>load<u8>(fromEnd, TILES);
      isMerge = inline.always(merges(backMergeable, rank));
      made = inline.always(rankAfter(backMergeable, rank, isMerge));
      unlessMerged = <i32>isMerge - 1;
      backMergeable = rank & unlessMerged;
      backCell -= stride & unlessMerged;
      back += <i32>(load<i32>(4 * fromEnd, CELLS) !== backCell);
      store<i32>(backCell, made, 4);
      if (MERGE_GAP) largestBack = max(largestBack, made & ~unlessMerged);
    }
    filledBytes += forthCell + stride - first;
    movedForth += forth;
    movedBack += back;
    linesForth += <i32>(forth > 0);
    linesBack += <i32>(back > 0);
  }
  tiles = allTiles;
  // Opposite moves make as many merges, and under doubling the same ones.
  const mergeCount = allTiles - filledBytes / stride;
  if (!MERGE_GAP) largestBack = largestForth;
  // A merge of the two smallest tiles counts for nothing here.
  largestForth = max(largestForth - 2, 0);
  largestBack = max(largestBack - 2, 0);
  const lines = (end - start) / LINE_BYTES;
  inline.always(putPair(FeatureIndex.merges, direction, mergeCount, mergeCount, 1));
  inline.always(putPair(FeatureIndex.largestMerge, direction, largestForth, largestBack, 4 * <i32>RANK_UNIT));
  inline.always(putPair(FeatureIndex.movedTiles, direction, movedForth, movedBack, max(allTiles, 1)));
  inline.always(putPair(FeatureIndex.movedLines, direction, linesForth, linesBack, lines));
  inline.always(putPair(FeatureIndex.gappedLines, direction, gappedForth, gappedBack, lines));
  // The sums are whole numbers until this division, so a tie between two edges is exact.
  return allTiles === 0 ? mass : f64x2.div(moment, f64x2.mul(mass, f64x2.splat(layers - 1)));
}

/** The features of the fields that the moves leave. The two corner cells differ only where a wall fills the corner. */
function survey(rows: i32, columns: i32, home: i32, corner: i32, otherCorner: i32): void {
  const zero = i32x4.splat(0);
  const rowBytes = 16 * columns;
  let top = zero;
  let largestPair = zero;
  let steps = zero;
  let roughness = zero;
  let climb = zero;
  let slope = zero;
  let drift = zero;
  // First the rows, and then the columns.
  for (let axis = 0; axis < 2; axis++) {
    const layers = axis ? columns : rows;
    const step = axis ? rowBytes : 16;
    for (let line = linesStart(axis), end = linesEnd(axis); line < end; line += LINE_BYTES) {
      const first = slid + 16 * firstOf(line);
      const span = step * (lengthOf(line) - 1);
      let near = v128.load(first);
      const firstHeight = heightOf(near);
      let nearHeight = firstHeight;
      let lineMass = firstHeight;
      top = i32x4.max_s(top, near);
      for (let cell = first + step; cell <= first + span; cell += step) {
        const far = v128.load(cell);
        const farHeight = heightOf(far);
        const lesser = i32x4.min_s(near, far);
        const mismatch = inline.always(mismatches<i32>(near, far));
        largestPair = i32x4.max_s(largestPair, v128.and(lesser, i32x4.eq(mismatch, zero)));
        steps = i32x4.add(steps, v128.and(lesser, i32x4.eq(mismatch, i32x4.splat(1))));
        roughness = i32x4.add(roughness, v128.andnot(mismatch, i32x4.eq(lesser, zero)));
        climb = i32x4.add(climb, i32x4.abs(i32x4.sub(nearHeight, farHeight)));
        lineMass = i32x4.add(lineMass, farHeight);
        top = i32x4.max_s(top, far);
        near = far;
        nearHeight = farHeight;
      }
      slope = i32x4.add(slope, i32x4.abs(i32x4.sub(firstHeight, nearHeight)));
      if (axis === home >> 1) continue; // these lines do not run along the home edge
      const distance = f32x4.splat(<f32>(home & 1 ? layers - 1 - layerOf(line) : layerOf(line)));
      drift = f32x4.add(drift, f32x4.mul(f32x4.convert_i32x4_s(lineMass), distance));
    }
  }
  put(FeatureIndex.drift, drift, HEIGHT_UNIT);
  const inCorner = i32x4.max_s(v128.load(slid + 16 * corner), v128.load(slid + 16 * otherCorner));
  put(FeatureIndex.corner, v128.and(f32x4.splat(1), i32x4.eq(top, inCorner)), 1);
  put(FeatureIndex.largestPair, f32x4.convert_i32x4_s(largestPair), 4 * RANK_UNIT);
  put(FeatureIndex.steps, f32x4.convert_i32x4_s(steps), 4 * RANK_UNIT);
  put(FeatureIndex.roughness, f32x4.convert_i32x4_u(roughness), 8 * RANK_UNIT);
  put(FeatureIndex.climb, f32x4.convert_i32x4_u(climb), HEIGHT_UNIT);
  put(FeatureIndex.disorder, f32x4.convert_i32x4_u(i32x4.sub(climb, slope)), HEIGHT_UNIT);
}

/** A rank fills only the low half of its lane, and so does its square. */
function heightOf(ranks: v128): v128 {
  return i16x8.mul(ranks, ranks);
}
