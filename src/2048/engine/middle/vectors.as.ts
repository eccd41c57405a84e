// AssemblyScript. Small helpers for vectors and for sets of bits.

// These are loaded from memory, since V8 is slow to build a constant vector.
export const COUNTING = memory.data<u8>([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], 16);
export const BACKWARD = memory.data<u8>([15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0], 16);
const GAME_BITS = memory.data<u16>([1, 2, 4, 8, 16, 32, 64, 128], 16);

/** The same number in each game's lane. */
export function each(value: i32): v128 {
  return i16x8.splat(<i16>value);
}

/** All ones in the lanes of a set of games. `i16x8.bitmask` does the opposite. */
export function lanesOf(games: i32): v128 {
  return i16x8.gt_s(v128.and(i16x8.splat(<i16>games), v128.load(GAME_BITS)), i16x8.splat(0));
}

/** The first halves of two vectors, a byte of each in turn. */
export function lowPairs(first: v128, second: v128): v128 {
  return i8x16.shuffle(first, second, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

export function highPairs(first: v128, second: v128): v128 {
  return i8x16.shuffle(first, second, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/** The bits below this one, which is at most 63. */
export function bitsBelow(index: i32): u64 {
  return ((<u64>1) << index) - 1;
}
