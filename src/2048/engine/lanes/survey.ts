// What the lane kernel finds out about a field before it moves.

import type { Size } from '../../rules/size.js';
import { linesOf } from './lines.js';
import type { SimdWriter, Value } from './simd-writer.js';

/** One value for the moves left and right, then one for the moves up and down. */
type ByAxis = Value[];

/** Up to 8 cells of a row, whose emptiness is kept as the bits of one byte, the leftmost highest. */
interface Stretch {
  from: number;
  length: number;
  /** The empty and the full cells of the row above. For the first row, both are 0. */
  emptyAbove: Value;
  fullAbove: Value;
}

/** The legal moves as bits, L lowest. If `points` are given, they replace the search for equal neighbours. */
export function findLegalMoves(code: SimdWriter, size: Size, points?: ByAxis): Value {
  const [rows] = linesOf(size);
  const zero = code.zeros();
  // A gap is not 0 if a tile has an empty cell on that side; a merge, if two neighbours on that axis are equal.
  const gaps = [code.zeros(), code.zeros(), code.zeros(), code.zeros()];
  const merges = points ?? [code.zeros(), code.zeros()];
  const stretches: Stretch[] = [];
  // Stretches overlap by a cell, so that every pair of neighbours lies within one.
  for (let from = 0; from < size.columns - 1; from += 7) {
    const length = Math.min(8, size.columns - from);
    stretches.push({ from, length, emptyAbove: code.zeros(), fullAbove: code.zeros() });
  }

  code.repeat(rows.count, rows.stride, (base) => {
    for (const stretch of stretches) {
      let emptyBits = zero;
      let left: Value | undefined;
      for (const [at, address] of rows.addresses.slice(stretch.from, stretch.from + stretch.length).entries()) {
        const cell = code.load(address, base);
        const isEmpty = code.equal(cell, zero);
        emptyBits = code.subtract(at > 0 ? code.add(emptyBits, emptyBits) : zero, isEmpty);
        if (points) continue;
        const tile = code.or(cell, isEmpty); // an empty cell becomes 255, which equals no other cell
        if (left !== undefined) code.accumulate('or', merges[0], code.equal(tile, left));
        code.accumulate('or', merges[1], code.equal(tile, code.load(address + rows.stride, base)));
        left = cell;
        if (at % 2 === 1) code.pin(...merges);
      }
      addGaps(code, stretch, emptyBits, gaps);
    }
  });

  const bits = gaps.map((gap, direction) => {
    const isStuck = code.equal(code.or(gap, merges[direction >> 1]), zero);
    return code.andNot(code.bytes(1 << direction), isStuck);
  });
  return bits.reduce((set, bit) => code.or(set, bit));
}

/** A quarter of the points that a move would score. The sums saturate at 255. */
export function pointsByAxis(code: SimdWriter, size: Size): ByAxis {
  const worth = code.table((rank) => (rank === 0 ? 0 : Math.min(255, 2 ** (rank - 1))));
  const lastIndex = code.bytes(15);
  return linesOf(size).map(({ count, stride, addresses }) => {
    const points = code.zeros();
    code.repeat(count, stride, (base) => {
      let mergeable = code.load(addresses[0], base);
      for (const address of addresses.slice(1)) {
        const cell = code.load(address, base);
        const merged = code.and(cell, code.equal(cell, mergeable));
        code.accumulate('addUpTo255', points, code.lookUp(worth, code.min(merged, lastIndex)));
        const carried = code.and(mergeable, code.equal(cell, code.zeros()));
        mergeable = code.or(code.xor(cell, merged), carried);
      }
    });
    return points;
  });
}

function addGaps(code: SimdWriter, stretch: Stretch, empty: Value, [left, right, up, down]: Value[]): void {
  const full = code.xor(empty, code.bytes(2 ** stretch.length - 1));
  // Doubling moves each bit to its left neighbour's place.
  code.accumulate('or', left, code.and(empty, code.add(full, full)));
  code.accumulate('or', right, code.and(full, code.add(empty, empty)));
  code.accumulate('or', up, code.and(full, stretch.emptyAbove));
  code.accumulate('or', down, code.and(empty, stretch.fullAbove));
  code.assign(stretch.emptyAbove, empty);
  code.assign(stretch.fullAbove, full);
}
