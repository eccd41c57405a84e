// AssemblyScript. The middle kernel's random draws: core/random.ts for all its games at once.
import { STATE_BYTES } from '../../../core/random.as';

/** A game's stream begins 4 bytes after the previous game's. */
export const RANDOM = memory.data(STATE_BYTES, 16);
/** For each game, a u32: the low half of its latest word times the bound. */
const LEFT_OVER = memory.data(32, 16);

/** Draws a number below its bound for each game whose lane of `drawing` is all ones. The others keep their state. */
export function drawBelow(bounds: v128, drawing: v128): v128 {
  return i16x8.narrow_i32x4_u(
    inline.always(drawFour(0, i32x4.extend_low_i16x8_u(bounds), i32x4.extend_low_i16x8_s(drawing))),
    inline.always(drawFour(16, i32x4.extend_high_i16x8_u(bounds), i32x4.extend_high_i16x8_s(drawing))),
  );
}

/** All ones for each game whose latest draw left over less than `threshold`, which may be 2^32. */
export function leftLessThan(threshold: i64): v128 {
  if (threshold >> 32 !== 0) return i8x16.splat(-1);
  const bound = i32x4.splat(<i32>threshold);
  return v128.not(
    i16x8.narrow_i32x4_s(i32x4.ge_u(v128.load(LEFT_OVER), bound), i32x4.ge_u(v128.load(LEFT_OVER + 16), bound)),
  );
}

function drawFour(at: usize, bounds: v128, drawing: v128): v128 {
  const a = v128.load(at, RANDOM);
  const b = v128.load(at, RANDOM + 64);
  const c = v128.load(at, RANDOM + 128);
  const counter = v128.load(at, RANDOM + 192);
  const word = i32x4.add(i32x4.add(a, b), counter);
  const rotated = v128.or(i32x4.shl(c, 21), i32x4.shr_u(c, 11));
  v128.store(at, v128.bitselect(v128.xor(b, i32x4.shr_u(b, 9)), a, drawing), RANDOM);
  v128.store(at, v128.bitselect(i32x4.add(c, i32x4.shl(c, 3)), b, drawing), RANDOM + 64);
  v128.store(at, v128.bitselect(i32x4.add(rotated, word), c, drawing), RANDOM + 128);
  v128.store(at, i32x4.sub(counter, drawing), RANDOM + 192);
  // The word's two halves are multiplied apart, so that nothing overflows.
  const high = i32x4.mul(i32x4.shr_u(word, 16), bounds);
  const low = i32x4.mul(i32x4.shr_u(i32x4.shl(word, 16), 16), bounds);
  v128.store(at, i32x4.add(i32x4.shl(high, 16), low), LEFT_OVER);
  return i32x4.shr_u(i32x4.add(high, i32x4.shr_u(low, 16)), 16);
}
