// The lane kernel's move. Lanes go different ways, so masked swaps turn every move into "left" and back again.
import type { SimdWriter, Value } from '../../core/kernel/simd-writer.js';
import type { Size } from '../size.js';
import type { Direction } from './lane-bots.js';
import { CELLS } from './lane-layout.js';

/** What the field holds after the move. */
export interface Census {
  emptyCells: Value;
  topRank: Value;
}

interface Lines {
  count: number;
  length: number;
  /** In cells: from one line to the next, and from one place in a line to the next. */
  lineStep: number;
  placeStep: number;
}

export function slideLanes(code: SimdWriter, { rows, columns }: Size, { vertical, toFarWall }: Direction): Census {
  const eachRow = { count: rows, length: columns, lineStep: columns, placeStep: 1 };
  const slid = (line: Value[]): Value[] => mirrored(code, slidLeft(code, mirrored(code, line, toFarWall)), toFarWall);
  if (rows === columns) {
    transpose(code, rows, vertical);
    const census = rewriteLines(code, eachRow, slid);
    transpose(code, rows, vertical);
    return census;
  }
  // An oblong field cannot be transposed. Both axes are slid, and each lane keeps the one that it asked for.
  const eachColumn = { count: columns, length: rows, lineStep: 1, placeStep: columns };
  rewriteLines(code, eachRow, (line) => slid(line).map((cell, at) => code.vector('select', line[at], cell, vertical)));
  return rewriteLines(code, eachColumn, (line) =>
    slid(line).map((cell, at) => code.vector('select', cell, line[at], vertical)),
  );
}

/** A real loop, not an unrolled one: that keeps large kernels quick to compile and inside the instruction cache. */
function rewriteLines(code: SimdWriter, lines: Lines, rewrite: (line: Value[]) => Value[]): Census {
  const census = { emptyCells: code.zeros(), topRank: code.zeros() };
  const base = code.whole(0);
  code.loop((leaveIf) => {
    const offsets = Array.from({ length: lines.length }, (_, place) => CELLS + 16 * place * lines.placeStep);
    for (const [place, cell] of rewrite(offsets.map((offset) => code.load(offset, base))).entries()) {
      code.store(offsets[place], cell, base);
      code.assign(
        census.emptyCells,
        code.vector('subtract', census.emptyCells, code.vector('equal', cell, code.zeros())),
      );
      code.assign(census.topRank, code.vector('max', census.topRank, cell));
    }
    code.assign(base, code.scalar('add', base, code.whole(16 * lines.lineStep)));
    leaveIf(code.scalar('equal', base, code.whole(16 * lines.lineStep * lines.count)));
  });
  return census;
}

function slidLeft(code: SimdWriter, line: Value[]): Value[] {
  const cells = [...line];
  const last = cells.length - 1;
  const zero = code.zeros();
  // Working from the right, the cells after `place` are already packed, so one shift closes its gap.
  for (let place = last - 1; place >= 0; place--) {
    const isGap = code.vector('equal', cells[place], zero);
    cells[place] = code.vector('or', cells[place], code.vector('and', cells[place + 1], isGap));
    shiftLeftFrom(code, cells, place + 1, isGap);
  }
  for (let place = 0; place < last; place++) {
    const merges = code.vector(
      'and',
      code.vector('equal', cells[place], cells[place + 1]),
      code.vector('greater', cells[place], zero),
    );
    cells[place] = code.vector('subtract', cells[place], merges); // all ones is -1
    shiftLeftFrom(code, cells, place + 1, merges);
  }
  return cells;
}

/** In the lanes of `mask`, drops the cell at `from` and moves the rest up. */
function shiftLeftFrom(code: SimdWriter, cells: Value[], from: number, mask: Value): void {
  const last = cells.length - 1;
  for (let place = from; place < last; place++)
    cells[place] = code.vector('select', cells[place + 1], cells[place], mask);
  cells[last] = code.vector('andNot', cells[last], mask);
}

function mirrored(code: SimdWriter, line: Value[], mask: Value): Value[] {
  const cells = [...line];
  for (let left = 0, right = cells.length - 1; left < right; left++, right--) {
    [cells[left], cells[right]] = swapped(code, cells[left], cells[right], mask);
  }
  return cells;
}

function transpose(code: SimdWriter, side: number, mask: Value): void {
  for (let row = 1; row < side; row++) {
    for (let column = 0; column < row; column++) {
      const [below, above] = [row * side + column, column * side + row].map((cell) => CELLS + 16 * cell);
      const [newBelow, newAbove] = swapped(code, code.load(below), code.load(above), mask);
      code.store(below, newBelow);
      code.store(above, newAbove);
    }
  }
}

function swapped(code: SimdWriter, a: Value, b: Value, mask: Value): [Value, Value] {
  const difference = code.vector('and', code.vector('xor', a, b), mask);
  return [code.vector('xor', a, difference), code.vector('xor', b, difference)];
}
