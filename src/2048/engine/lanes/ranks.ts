// What the lane kernel asks of the ranks in cells. Each answer is all ones in the lanes where it holds.

import type { SimdWriter, Value } from './simd-writer.js';

export function isWall(code: SimdWriter, cell: Value): Value {
  return code.greater(code.zeros(), cell);
}

/** Fibonacci tiles merge if the higher rank, taken as at least 2, is one above the lower. */
export function areFibonacciPair(code: SimdWriter, one: Value, other: Value): Value {
  const higher = code.max(code.max(one, other), code.bytes(2));
  return code.equal(higher, code.add(code.min(one, other), code.bytes(1)));
}
