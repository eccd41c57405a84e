// The lane kernel's move. Lanes go different ways, so masked swaps turn every move into "left" and back again.

import type { Size } from '../../rules/size.js';
import type { Direction } from './choice.js';
import { type Lines, linesOf } from './lines.js';
import { CELLS, LANES } from './offsets.js';
import type { SimdWriter, Value } from './simd-writer.js';

interface Slid {
  merges: Value;
  /** At least the highest rank that a merge made, and at most the highest on the field. */
  topRank: Value;
}

export function slideLanes(code: SimdWriter, size: Size, { vertical, toFarWall }: Direction): Slid {
  const [rows, columns] = linesOf(size);
  if (size.rows === size.columns) {
    transpose(code, size.rows, vertical);
    const slid = slideLines(code, rows, toFarWall, (_before, after) => after);
    transpose(code, size.rows, vertical);
    return slid;
  }
  // An oblong field cannot be transposed. Both axes are slid, and each lane keeps the one that it asked for.
  const across = slideLines(code, rows, toFarWall, (before, after) => code.select(before, after, vertical));
  const down = slideLines(code, columns, toFarWall, (before, after) => code.select(after, before, vertical));
  return {
    merges: code.select(down.merges, across.merges, vertical),
    topRank: code.select(down.topRank, across.topRank, vertical),
  };
}

function slideLines(
  code: SimdWriter,
  lines: Lines,
  toFarWall: Value,
  keep: (before: Value, after: Value) => Value,
): Slid {
  const slid = { merges: code.zeros(), topRank: code.zeros() };
  code.repeat(lines.count, lines.stride, (base) => {
    const before = lines.addresses.map((address) => code.load(address, base));
    const after = mirrored(code, packedLeft(code, merged(code, mirrored(code, before, toFarWall), slid)), toFarWall);
    for (const [place, address] of lines.addresses.entries())
      code.store(address, keep(before[place], after[place]), base);
  });
  return slid;
}

/** Makes a line's merges, gaps or not. Each tile is held until the next one shows whether the two merge. */
function merged(code: SimdWriter, line: Value[], slid: Slid): Value[] {
  const zero = code.zeros();
  const released: Value[] = [];
  let held = line[0];
  for (const cell of line.slice(1)) {
    const isGap = code.equal(cell, zero);
    const isSame = code.equal(cell, held);
    const stillHeld = code.and(held, isGap);
    const merges = code.xor(isSame, code.and(isSame, isGap));
    const rank = code.subtract(code.xor(held, stillHeld), merges); // all ones is -1
    released.push(rank);
    held = code.or(stillHeld, code.andNot(cell, isSame));
    code.accumulate('subtract', slid.merges, merges);
    code.accumulate('max', slid.topRank, rank);
  }
  return [...released, held];
}

/** Works from the right: the cells after `place` are already packed, so one shift closes its gap. */
function packedLeft(code: SimdWriter, line: Value[]): Value[] {
  const cells = [...line];
  for (let place = cells.length - 2; place >= 0; place--) {
    const isGap = code.equal(cells[place], code.zeros());
    for (let next = place + 1; next < cells.length; next++) {
      const moving = code.and(cells[next], isGap);
      cells[next - 1] = code.or(cells[next - 1], moving);
      cells[next] = code.xor(cells[next], moving);
    }
  }
  return cells;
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
      const [below, above] = [row * side + column, column * side + row].map((cell) => CELLS + LANES * cell);
      const [newBelow, newAbove] = swapped(code, code.load(below), code.load(above), mask);
      code.store(below, newBelow);
      code.store(above, newAbove);
    }
  }
}

function swapped(code: SimdWriter, a: Value, b: Value, mask: Value): [Value, Value] {
  const difference = code.and(code.xor(a, b), mask);
  return [code.xor(a, difference), code.xor(b, difference)];
}
