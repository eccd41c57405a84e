// AssemblyScript. Slides 16 fields at once, and rates each move by the network.
//
// All addresses are worked out before any weight is read, so that the reads' cache misses overlap.
import {
  ADDRESSES,
  CELL_DIGITS_BYTES,
  DIGIT_BYTES,
  DIGITS,
  FEATURE_BYTES,
  FEATURES,
  FIELD_BYTES,
  FIELDS,
  FLOATS_BYTES,
  GROUP_BYTES,
  GROUPS,
  LANES,
  LEVELS,
  POINTS,
  SLID,
  VALUES,
} from './offsets';

export let seat = 0;
export let cells = 0;
/** A multiple of 4. */
export let features = 0;
let rows = 0;
let columns = 0;
let skippedRanks = 0;

/** `smallestRank` is that of the smallest new tile, which has level 1. */
export function sit(address: i32, rowCount: i32, columnCount: i32, featureCount: i32, smallestRank: i32): void {
  seat = address;
  rows = rowCount;
  columns = columnCount;
  cells = rows * columns;
  features = featureCount;
  skippedRanks = smallestRank - 1;
}

/** Copies the first lane of FIELDS to the others. */
export function spread(): void {
  for (let cell = seat, end = cell + LANES * cells; cell < end; cell += LANES)
    v128.store(cell, v128.load8_splat(cell, FIELDS), FIELDS);
}

/** Fills SLID and POINTS. Returns the lanes in which the move is legal, as bits. */
export function slide(direction: i32): i32 {
  const slid = seat + SLID + direction * FIELD_BYTES;
  const points = seat + POINTS + direction * FLOATS_BYTES;
  const isAcross = direction < 2;
  const length = isAcross ? columns : rows;
  const lineStride = isAcross ? LANES * columns : LANES;
  let stride = isAcross ? LANES : LANES * columns;
  let wall = slid;
  if (direction & 1) {
    wall += (length - 1) * stride;
    stride = -stride;
  }
  const before = seat + FIELDS - slid;
  const zero = i8x16.splat(0);
  let changes = zero;
  let points0 = zero;
  let points1 = zero;
  let points2 = zero;
  let points3 = zero;
  for (let lines = isAcross ? rows : columns; lines > 0; lines--, wall += lineStride) {
    const last = wall + (length - 1) * stride;
    v128.store(last, v128.load(last + before));
    for (let cell = last; cell !== wall; ) {
      cell -= stride;
      const ranks = v128.load(cell + before);
      inline.always(closeUp(cell, last, stride, ranks, i8x16.eq(ranks, zero)));
    }
    for (let cell = wall; cell !== last; cell += stride) {
      const ranks = v128.load(cell);
      const next = v128.load(cell + stride);
      const merges = v128.andnot(i8x16.eq(ranks, next), i8x16.eq(ranks, zero));
      const merged = i8x16.sub(ranks, merges);
      v128.store(cell, merged);
      inline.always(closeUp(cell + stride, last, stride, next, merges));
      changes = v128.or(changes, v128.xor(merged, v128.load(cell + before)));

      // A rank plus 127 is the exponent of its tile as a float.
      const exponents = v128.and(i8x16.add(merged, i8x16.splat(127)), merges);
      const low = i16x8.extend_low_i8x16_u(exponents);
      const high = i16x8.extend_high_i8x16_u(exponents);
      points0 = f32x4.add(points0, i32x4.shl(i32x4.extend_low_i16x8_u(low), 23));
      points1 = f32x4.add(points1, i32x4.shl(i32x4.extend_high_i16x8_u(low), 23));
      points2 = f32x4.add(points2, i32x4.shl(i32x4.extend_low_i16x8_u(high), 23));
      points3 = f32x4.add(points3, i32x4.shl(i32x4.extend_high_i16x8_u(high), 23));
    }
  }
  v128.store(points, points0);
  v128.store(points, points1, 16);
  v128.store(points, points2, 32);
  v128.store(points, points3, 48);
  return i8x16.bitmask(i8x16.ne(changes, zero));
}

/** Puts `ranks` in `cell`, but in the lanes of `gaps` moves the rest of the line up instead. */
function closeUp(cell: i32, last: i32, stride: i32, ranks: v128, gaps: v128): void {
  for (; cell !== last; cell += stride) {
    const next = v128.load(cell + stride);
    v128.store(cell, v128.bitselect(next, ranks, gaps));
    ranks = next;
  }
  v128.store(last, v128.andnot(ranks, gaps));
}

/** Fills SLID, POINTS and VALUES for the lanes whose bits are given. */
export function rate(lanes: i32): void {
  for (let direction = 0; direction < 4; direction++) {
    const values = seat + VALUES + direction * FLOATS_BYTES;
    for (let part = 0; part < FLOATS_BYTES; part += 16) v128.store(values + part, f32x4.splat(-Infinity));
    let legal = slide(direction) & lanes;
    if (legal) findAddresses(seat + SLID + direction * FIELD_BYTES);
    for (; legal; legal &= legal - 1) store<f32>(values + 4 * ctz(legal), inline.always(laneValue(ctz(legal))));
  }
}

/** Fills ADDRESSES for these fields. */
export function findAddresses(fields: i32): void {
  const digits = seat + DIGITS;
  for (let group = 0; group < GROUPS && load<u8>(LEVELS + group); group++)
    findDigits(fields, digits + group * GROUP_BYTES, load<u8>(LEVELS + group));
  let to = seat + ADDRESSES;
  for (let feature = FEATURES, end = feature + features * FEATURE_BYTES; feature < end; feature += FEATURE_BYTES) {
    // An index has six digits. Three of them fit in 16 bits.
    const a = digits + load<i32>(feature);
    const b = digits + load<i32>(feature, 4);
    const c = digits + load<i32>(feature, 8);
    const d = digits + load<i32>(feature, 12);
    const e = digits + load<i32>(feature, 16);
    const f = digits + load<i32>(feature, 20);
    const scales = v128.load32_splat(feature, 28);
    const table = v128.load32_splat(feature, 24);
    const low0 = i16x8.add(i16x8.add(v128.load(a), v128.load(b)), v128.load(c));
    const high0 = i16x8.add(i16x8.add(v128.load(d), v128.load(e)), v128.load(f));
    const low1 = i16x8.add(i16x8.add(v128.load(a, 16), v128.load(b, 16)), v128.load(c, 16));
    const high1 = i16x8.add(i16x8.add(v128.load(d, 16), v128.load(e, 16)), v128.load(f, 16));
    inline.always(storeAddresses(to, low0, high0, scales, table));
    inline.always(storeAddresses(to + 32, low1, high1, scales, table));
    to += 4 * LANES;
  }
}

function findDigits(fields: i32, to: i32, levels: i32): void {
  const base = i16x8.splat(<i16>levels);
  const skipped = i8x16.splat(<i8>skippedRanks);
  const top = i8x16.splat(<i8>(levels - 1));
  for (const end = fields + LANES * cells; fields < end; fields += LANES, to += CELL_DIGITS_BYTES) {
    const ranks = v128.load(fields);
    // A board that is given for a hint may hold a tile below the smallest new one.
    const level = i8x16.min_u(i8x16.max_u(i8x16.sub_sat_u(ranks, skipped), i8x16.min_u(ranks, i8x16.splat(1))), top);
    inline.always(storeDigits(to, i16x8.extend_low_i8x16_u(level), base));
    inline.always(storeDigits(to + 16, i16x8.extend_high_i8x16_u(level), base));
  }
}

function storeDigits(to: i32, level: v128, base: v128): void {
  const second = i16x8.mul(level, base);
  v128.store(to, level);
  v128.store(to, second, DIGIT_BYTES);
  v128.store(to, i16x8.mul(second, base), 2 * DIGIT_BYTES);
}

/** For eight lanes, of which `low` and `high` hold three digits each. */
function storeAddresses(to: i32, low: v128, high: v128, scales: v128, table: v128): void {
  const first = i32x4.dot_i16x8_s(v128.shuffle<i16>(low, high, 0, 8, 1, 9, 2, 10, 3, 11), scales);
  const second = i32x4.dot_i16x8_s(v128.shuffle<i16>(low, high, 4, 12, 5, 13, 6, 14, 7, 15), scales);
  v128.store(to, i32x4.add(i32x4.shl(first, 2), table));
  v128.store(to, i32x4.add(i32x4.shl(second, 2), table), 16);
}

/** The sum of the weights at a lane's ADDRESSES. */
export function laneValue(lane: i32): f32 {
  let sum: f32 = 0;
  for (let at = seat + ADDRESSES + 4 * lane, end = at + features * 4 * LANES; at < end; at += 16 * LANES) {
    const first = load<f32>(load<i32>(at)) + load<f32>(load<i32>(at, 4 * LANES));
    sum += first + (load<f32>(load<i32>(at, 8 * LANES)) + load<f32>(load<i32>(at, 12 * LANES)));
  }
  return sum;
}
