// AssemblyScript. Slides 16 fields at once, and rates each move by the network.
//
// All addresses are worked out before any weight is read, so that the reads' cache misses overlap.
import * as slides from '../search/slides.as';
import * as at from './offsets';
import { LANES } from './offsets';

export let workspace = 0;
export let cells = 0;
/** The number of features, a multiple of 4. */
export let features = 0;
export let columns = 0;
let rows = 0;
let weightShift = 0;

export function configure(address: i32, rowCount: i32, columnCount: i32, featureCount: i32, weightBytes: i32): void {
  workspace = address;
  rows = rowCount;
  columns = columnCount;
  cells = rows * columns;
  features = featureCount;
  weightShift = ctz(weightBytes);
}

/** Copies the first lane of FIELDS to the others. */
export function spread(): void {
  slides.spread(workspace + at.FIELDS, workspace + at.FIELDS, cells);
}

/** Fills SLID and POINTS. Returns the lanes in which the move is legal, as bits. */
export function slide(direction: i32): i32 {
  const slid = workspace + at.SLID + direction * at.FIELD_BYTES;
  const points = workspace + at.POINTS + direction * at.FLOATS_BYTES;
  for (let part = 0; part < at.FLOATS_BYTES; part += 16) v128.store(points + part, f32x4.splat(0));
  return slides.slideLanes(0, workspace + at.FIELDS, slid, rows, columns, direction, points);
}

/** Fills SLID, POINTS and VALUES for the lanes whose bits are given. */
export function rate(lanes: i32): void {
  for (let direction = 0; direction < 4; direction++) {
    const values = workspace + at.VALUES + direction * at.FLOATS_BYTES;
    for (let part = 0; part < at.FLOATS_BYTES; part += 16) v128.store(values + part, f32x4.splat(-Infinity));
    let legal = slide(direction) & lanes;
    if (legal) findAddresses(workspace + at.SLID + direction * at.FIELD_BYTES);
    for (; legal; legal &= legal - 1) store<f32>(values + 4 * ctz(legal), inline.always(laneValue(ctz(legal))));
  }
}

/** Fills ADDRESSES for these fields. */
export function findAddresses(fields: i32): void {
  const digits = workspace + at.DIGITS;
  for (let group = 0; group < at.GROUPS && load<u8>(at.LEVELS + group); group++)
    findDigits(fields, digits + group * at.GROUP_BYTES, group);
  let to = workspace + at.ADDRESSES;
  const end = at.FEATURES + features * at.FEATURE_BYTES;
  for (let feature = at.FEATURES; feature < end; feature += at.FEATURE_BYTES) {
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

function findDigits(fields: i32, to: i32, group: i32): void {
  const levels = <i32>load<u8>(at.LEVELS + group);
  const base = i16x8.splat(<i16>levels);
  const skipped = v128.load8_splat(at.SKIPPED_RANKS + group);
  const top = i8x16.splat(<i8>(levels - 1));
  for (const end = fields + LANES * cells; fields < end; fields += LANES, to += at.CELL_DIGITS_BYTES) {
    const ranks = v128.load(fields);
    // A tile whose rank is skipped has level 1, so that it differs from an empty cell.
    const level = i8x16.min_u(i8x16.max_u(i8x16.sub_sat_u(ranks, skipped), i8x16.min_u(ranks, i8x16.splat(1))), top);
    inline.always(storeDigits(to, i16x8.extend_low_i8x16_u(level), base));
    inline.always(storeDigits(to + 16, i16x8.extend_high_i8x16_u(level), base));
  }
}

function storeDigits(to: i32, level: v128, base: v128): void {
  const second = i16x8.mul(level, base);
  v128.store(to, level);
  v128.store(to, second, at.DIGIT_BYTES);
  v128.store(to, i16x8.mul(second, base), 2 * at.DIGIT_BYTES);
}

/** For eight lanes, of which `low` and `high` hold three digits each. */
function storeAddresses(to: i32, low: v128, high: v128, scales: v128, table: v128): void {
  const first = i32x4.dot_i16x8_s(v128.shuffle<i16>(low, high, 0, 8, 1, 9, 2, 10, 3, 11), scales);
  const second = i32x4.dot_i16x8_s(v128.shuffle<i16>(low, high, 4, 12, 5, 13, 6, 14, 7, 15), scales);
  v128.store(to, i32x4.add(i32x4.shl(first, weightShift), table));
  v128.store(to, i32x4.add(i32x4.shl(second, weightShift), table), 16);
}

/** The sum of the weights at a lane's ADDRESSES. */
export function laneValue(lane: i32): f32 {
  let sum: f32 = 0;
  let address = workspace + at.ADDRESSES + 4 * lane;
  for (const end = address + features * 4 * LANES; address < end; address += 16 * LANES) {
    const first = load<f32>(load<i32>(address)) + load<f32>(load<i32>(address, 4 * LANES));
    sum += first + (load<f32>(load<i32>(address, 8 * LANES)) + load<f32>(load<i32>(address, 12 * LANES)));
  }
  return sum;
}
