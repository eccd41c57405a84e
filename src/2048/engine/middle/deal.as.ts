// AssemblyScript. Turns runs that stand against a wall into the runs of the lines that cross them.
import { countingFrom, lengthOf, occupiedOf, RUNS, runOf, setMarks, unsettledOf } from './lines.as';
import { MAX_SIDE } from './offsets';

/** For each tile on its way, its rank as a byte, and its offset among the runs as a u16. */
const DEALT_RANK = memory.data(16 * MAX_SIDE + 16, 16);
const DEALT_OFFSET = memory.data(2 * (16 * MAX_SIDE + 16), 16);

/** Deals the 16 tiles from `depth` on, counted from the wall, in each of these lines. */
export function deal(from: usize, to: usize, lines: u64, lineLength: i32, depth: i32, atFarWall: bool): void {
  // 1. Gather the tiles in one list. A lane stands for a crossing line, and `order` puts the one at the wall first.
  const farMask = -(<i32>atFarWall);
  const firstPlace = select(lineLength - depth - 16, depth, atFarWall);
  const skipped = firstPlace - (lineLength & farMask);
  const order = v128.xor(inline.always(countingFrom(0)), i8x16.splat(<i8>(15 & farMask)));
  const depths = inline.always(countingFrom(depth));
  const crossings = i8x16.add(order, i8x16.splat(<i8>firstPlace));
  let lengths = i8x16.splat(0);
  let latest = i8x16.splat(0);
  let meetsEqual = i8x16.splat(0);
  let count: usize = 0;
  for (; lines !== 0; lines &= lines - 1) {
    const line = <i32>ctz(lines);
    const ranks = i8x16.swizzle(v128.load(runOf(from, line) + skipped + (lengthOf(from, line) & farMask)), order);
    const isTile = i8x16.gt_s(v128.load8_splat(from + line), depths);
    v128.store(count, ranks, DEALT_RANK);
    v128.store(2 * count, inline.always(lowPairs(lengths, crossings)), DEALT_OFFSET);
    v128.store(2 * count, inline.always(highPairs(lengths, crossings)), DEALT_OFFSET + 16);
    meetsEqual = v128.or(meetsEqual, v128.and(isTile, i8x16.eq(ranks, latest)));
    latest = v128.bitselect(ranks, latest, isTile);
    lengths = i8x16.sub(lengths, isTile);
    count += popcnt(i8x16.bitmask(isTile));
  }

  // 2. Put each in its place, eight at a time to avoid mispredictions. Those past the list's end go to spare bytes.
  v128.store(2 * count, i16x8.splat(<i16>(2 * MAX_SIDE)), DEALT_OFFSET);
  for (let at: usize = 0; at < count; at += 8) {
    inline.always(putFour(to, at));
    inline.always(putFour(to, at + 4));
  }

  // 3. Note what the crossing lines now hold.
  lengths = i8x16.swizzle(lengths, order);
  v128.store(to + firstPlace, lengths);
  const occupied = rotl<u64>(<u32>i8x16.bitmask(i8x16.gt_s(lengths, i8x16.splat(0))), firstPlace);
  const unsettled = rotl<u64>(<u32>i8x16.bitmask(i8x16.swizzle(meetsEqual, order)), firstPlace);
  setMarks(to, occupiedOf(to) | occupied, unsettledOf(to) | unsettled);
}

function putFour(lines: usize, at: usize): void {
  store<u8>(lines + load<u16>(2 * at, DEALT_OFFSET), load<u8>(at, DEALT_RANK), RUNS);
  store<u8>(lines + load<u16>(2 * at, DEALT_OFFSET + 2), load<u8>(at, DEALT_RANK + 1), RUNS);
  store<u8>(lines + load<u16>(2 * at, DEALT_OFFSET + 4), load<u8>(at, DEALT_RANK + 2), RUNS);
  store<u8>(lines + load<u16>(2 * at, DEALT_OFFSET + 6), load<u8>(at, DEALT_RANK + 3), RUNS);
}

function lowPairs(first: v128, second: v128): v128 {
  return i8x16.shuffle(first, second, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

function highPairs(first: v128, second: v128): v128 {
  return i8x16.shuffle(first, second, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}
