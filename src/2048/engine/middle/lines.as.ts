// AssemblyScript. The rows or the columns of a field, each as the run of its tiles' ranks without the gaps.
// A set of `lines` is known by its address:
//
//     | a byte for each line's length | spare | OCCUPIED | UNSETTLED | spare | run 0 | run 1 | ... |
//
// Vector loads reach past both ends of the lengths and of a run. The bytes that they read there are garbage.
import { MAX_SIDE } from './offsets';

/** The lines that hold a tile, as bits. */
const OCCUPIED = MAX_SIDE + 16;
/** The lines that may hold two equal neighbours, as bits. */
const UNSETTLED = MAX_SIDE + 24;
export const RUNS = MAX_SIDE + 64;
/** With this many bytes to a run, a tile's index and its line are the two bytes of its offset. */
const RUN_BYTES = 256;
export const LINES_BYTES = RUNS + MAX_SIDE * RUN_BYTES;

/** Lane i holds `first + i`. */
export function countingFrom(first: i32): v128 {
  return i8x16.add(i8x16.splat(<i8>first), i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
}

export function bit(index: i32): u64 {
  return (<u64>1) << index;
}

export function lengthOf(lines: usize, line: i32): i32 {
  return load<u8>(lines + line);
}

export function runOf(lines: usize, line: i32): usize {
  return lines + RUNS + line * RUN_BYTES;
}

export function occupiedOf(lines: usize): u64 {
  return load<u64>(lines, OCCUPIED);
}

export function unsettledOf(lines: usize): u64 {
  return load<u64>(lines, UNSETTLED);
}

export function setMarks(lines: usize, occupied: u64, unsettled: u64): void {
  store<u64>(lines, occupied, OCCUPIED);
  store<u64>(lines, unsettled, UNSETTLED);
}

export function empty(lines: usize): void {
  v128.store(lines, i8x16.splat(0));
  v128.store(lines, i8x16.splat(0), 16);
  v128.store(lines, i8x16.splat(0), 32);
  v128.store(lines, i8x16.splat(0), 48);
  setMarks(lines, 0, 0);
}

/** Puts a tile into a line's run, before the one now at `index`. */
export function insert(lines: usize, line: i32, index: i32, rank: i32): void {
  const length = lengthOf(lines, line);
  const at = runOf(lines, line) + index;
  const meetsEqual = <i32>(load<u8>(at - 1) === rank) | (<i32>(load<u8>(at) === rank) & <i32>(index < length));
  if (length - index > 16)
    for (let from = at + ((length - index) & ~15); from > at; from -= 16) v128.store(from, v128.load(from), 1);
  v128.store(at, v128.load(at), 1);
  store<u8>(at, rank);
  store<u8>(lines + line, length + 1);
  setMarks(lines, occupiedOf(lines) | bit(line), unsettledOf(lines) | ((<u64>meetsEqual) << line));
}

/** Takes a tile out of a run of this length. */
export function remove(run: usize, length: i32, index: i32): void {
  v128.store(run + index, v128.load(run + index, 1));
  if (length - index > 17)
    for (index += 16; index < length; index += 16) v128.store(run + index, v128.load(run + index, 1));
}

/** The places in a run whose tile equals the next, as bits. */
export function pairsIn(run: usize, length: i32): u64 {
  let pairs = inline.always(pairsFrom(run, 0));
  if (length > 17) pairs |= pairsFrom(run, 16) | pairsFrom(run, 32) | pairsFrom(run, 48);
  return pairs & (bit(length - 1) - 1);
}

function pairsFrom(run: usize, offset: i32): u64 {
  return (<u64>(<u32>i8x16.bitmask(i8x16.eq(v128.load(run + offset), v128.load(run + offset, 1))))) << offset;
}

/** What a move along these lines would score, toward either wall. */
export function pointsOf(lines: usize): u64 {
  let points: u64 = 0;
  for (let rest = unsettledOf(lines); rest !== 0; rest &= rest - 1) {
    const run = runOf(lines, <i32>ctz(rest));
    let pairs = inline.always(pairsIn(run, lengthOf(lines, <i32>ctz(rest))));
    for (; pairs !== 0; pairs &= ~((<u64>3) << ctz(pairs))) points += (<u64>2) << load<u8>(run + <i32>ctz(pairs));
  }
  return points;
}

/** The sum of all tiles' places, if each run stood against the near wall. */
export function packedPlaceSum(lines: usize): i32 {
  let sum = 0;
  for (let rest = occupiedOf(lines); rest !== 0; rest &= rest - 1) {
    const length = lengthOf(lines, <i32>ctz(rest));
    sum += length * (length - 1);
  }
  return sum / 2;
}

/** Those of the first `count` lines that are longer than `length`, as bits. */
export function longerThan(lines: usize, count: i32, length: i32): u64 {
  const limit = i8x16.splat(<i8>length);
  const found = inline.always(longerFrom(lines, 0, limit)) | inline.always(longerFrom(lines, 16, limit));
  return count <= 32
    ? found
    : found | inline.always(longerFrom(lines, 32, limit)) | inline.always(longerFrom(lines, 48, limit));
}

function longerFrom(lines: usize, offset: i32, limit: v128): u64 {
  return (<u64>(<u32>i8x16.bitmask(i8x16.gt_s(v128.load(lines + offset), limit)))) << offset;
}
