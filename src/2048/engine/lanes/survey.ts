// What the lane kernel finds out about a field before it moves.

import { DOUBLING } from '../../rules/merge.js';
import type { Rules } from '../../rules/rules.js';
import { type Lines, linesOf } from './lines.js';
import { LANES, ROW_BITS } from './offsets.js';
import { areFibonacciPair, isWall } from './ranks.js';
import type { SimdWriter, Value } from './simd-writer.js';

/** One value for the moves left and right, then one for the moves up and down. */
type ByAxis = Value[];

/** Up to 8 cells of a row, whose emptiness is kept as the top bits of one byte, the rightmost highest. */
interface Stretch {
  addresses: number[];
  /** Where the first row's empty cells are noted, and one vector further its walls. */
  bitsAt: number;
}

/** The legal moves as bits, L lowest. If `points` are given, they replace the search for neighbours that merge. */
export function findLegalMoves(code: SimdWriter, { size, walls, merge }: Rules, points?: ByAxis): Value {
  const [rows] = linesOf(size);
  const zero = code.zeros();
  // A merge is not 0 if two neighbours on that axis can merge.
  const merges = points ?? [code.zeros(), code.zeros()];
  const stretches: Stretch[] = [];
  // Stretches overlap by a cell, so that every pair of neighbours lies within one.
  for (let from = 0; from < size.columns - 1; from += 7)
    stretches.push({ addresses: rows.addresses.slice(from, from + 8), bitsAt: ROW_BITS + LANES * from });

  code.repeat(rows.count, rows.stride, (base) => {
    for (const { addresses, bitsAt } of stretches) {
      let [emptyBits, wallBits] = [zero, zero];
      let left: Value | undefined;
      for (const [at, address] of addresses.entries()) {
        const cell = code.load(address, base);
        const isEmpty = code.equal(cell, zero);
        // An average with 0 or 255 shifts the bits down, and puts a new one on top.
        emptyBits = code.average(emptyBits, isEmpty);
        if (walls.length > 0) wallBits = code.average(wallBits, isWall(code, cell));
        if (points) continue;
        const tile = code.or(cell, isEmpty); // an empty cell becomes 255, which equals no other cell
        const mergesWith = (other: Value): Value =>
          merge === DOUBLING ? code.equal(tile, other) : areFibonacciPair(code, cell, other);
        if (left !== undefined) code.accumulate('or', merges[0], mergesWith(left));
        code.accumulate('or', merges[1], mergesWith(code.load(address + rows.stride, base)));
        left = cell;
        if (at % 2 === 1) code.pin(...merges, emptyBits);
      }
      code.store(bitsAt, emptyBits, base);
      if (walls.length > 0) code.store(bitsAt + LANES, wallBits, base);
    }
  });

  const gaps = findGaps(code, rows, stretches, walls.length > 0);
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
      code.pin(points);
    });
    return points;
  });
}

/** For each direction, not 0 if a tile has an empty cell on that side. */
function findGaps(code: SimdWriter, rows: Lines, stretches: Stretch[], hasWalls: boolean): Value[] {
  const gaps = [code.zeros(), code.zeros(), code.zeros(), code.zeros()];
  const [left, right, up, down] = gaps;
  for (const { addresses, bitsAt } of stretches) {
    const allCells = code.bytes(0xff << (8 - addresses.length));
    let above: { empty: Value; full: Value } | undefined;
    for (let row = 0; row < rows.count; row++) {
      const empty = code.load(bitsAt + row * rows.stride);
      const full = code.xor(hasWalls ? code.or(empty, code.load(bitsAt + row * rows.stride + LANES)) : empty, allCells);
      // Doubling moves each bit to its right neighbour's place.
      code.accumulate('or', left, code.and(full, code.add(empty, empty)));
      code.accumulate('or', right, code.and(empty, code.add(full, full)));
      if (above) code.accumulate('or', up, code.and(full, above.empty));
      if (above) code.accumulate('or', down, code.and(empty, above.full));
      above = { empty, full };
      if (row % 2 === 1 && row < rows.count - 1) code.pin(...gaps);
    }
  }
  return gaps;
}
