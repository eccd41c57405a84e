// What the lane kernel finds out about a field before it moves.

import { DOUBLING } from '../../rules/merge.js';
import type { Rules } from '../../rules/rules.js';
import { linesOf } from './lines.js';
import { areFibonacciPair, isWall } from './ranks.js';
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

/** The legal moves as bits, L lowest. If `points` are given, they replace the search for neighbours that merge. */
export function findLegalMoves(code: SimdWriter, { size, walls, merge }: Rules, points?: ByAxis): Value {
  const [rows] = linesOf(size);
  const zero = code.zeros();
  // A gap is not 0 if a tile has an empty cell on that side; a merge, if two neighbours on that axis can merge.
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
      let [emptyBits, wallBits] = [zero, zero];
      let left: Value | undefined;
      for (const [at, address] of rows.addresses.slice(stretch.from, stretch.from + stretch.length).entries()) {
        const cell = code.load(address, base);
        const isEmpty = code.equal(cell, zero);
        emptyBits = code.subtract(at > 0 ? code.add(emptyBits, emptyBits) : zero, isEmpty);
        if (walls.length > 0) wallBits = code.subtract(code.add(wallBits, wallBits), isWall(code, cell));
        if (points) continue;
        const tile = code.or(cell, isEmpty); // an empty cell becomes 255, which equals no other cell
        const mergesWith = (other: Value): Value =>
          merge === DOUBLING ? code.equal(tile, other) : areFibonacciPair(code, cell, other);
        if (left !== undefined) code.accumulate('or', merges[0], mergesWith(left));
        code.accumulate('or', merges[1], mergesWith(code.load(address + rows.stride, base)));
        left = cell;
        if (at % 2 === 1) code.pin(...merges);
      }
      const notTiles = walls.length > 0 ? code.or(emptyBits, wallBits) : emptyBits;
      addGaps(code, stretch, emptyBits, code.xor(notTiles, code.bytes(2 ** stretch.length - 1)), gaps);
    }
  });

  const bits = gaps.map((gap, direction) => {
    const isStuck = code.equal(code.or(gap, merges[direction >> 1]), zero);
    return code.andNot(code.bytes(1 << direction), isStuck);
  });
  return bits.reduce((set, bit) => code.or(set, bit));
}

/** A quarter of the points that a move of doubling tiles would score. The sums saturate at 255. */
export function pointsByAxis(code: SimdWriter, { size, walls }: Rules): ByAxis {
  const worth = code.table((rank) => (rank === 0 ? 0 : Math.min(255, 2 ** (rank - 1))));
  const lastIndex = code.bytes(15);
  return linesOf(size).map(({ count, stride, addresses }) => {
    const points = code.zeros();
    code.repeat(count, stride, (base) => {
      let mergeable = code.load(addresses[0], base);
      for (const address of addresses.slice(1)) {
        const cell = code.load(address, base);
        const same = code.and(cell, code.equal(cell, mergeable));
        const merged = walls.length > 0 ? code.andNot(same, isWall(code, cell)) : same;
        code.accumulate('addUpTo255', points, code.lookUp(worth, code.min(merged, lastIndex)));
        const carried = code.and(mergeable, code.equal(cell, code.zeros()));
        mergeable = code.or(code.xor(cell, merged), carried);
      }
    });
    return points;
  });
}

function addGaps(
  code: SimdWriter,
  stretch: Stretch,
  empty: Value,
  full: Value,
  [left, right, up, down]: Value[],
): void {
  // Doubling moves each bit to its left neighbour's place.
  code.accumulate('or', left, code.and(empty, code.add(full, full)));
  code.accumulate('or', right, code.and(full, code.add(empty, empty)));
  code.accumulate('or', up, code.and(full, stretch.emptyAbove));
  code.accumulate('or', down, code.and(empty, stretch.fullAbove));
  code.assign(stretch.emptyAbove, empty);
  code.assign(stretch.fullAbove, full);
}
