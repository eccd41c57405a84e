// The lane kernel's move. Lanes go different ways, so masked swaps turn every move into "left" and back again.

import { DOUBLING, type MergeRule } from '../../rules/merge.js';
import type { Rules } from '../../rules/rules.js';
import type { Direction } from './choice.js';
import { type Lines, linesOf } from './lines.js';
import { CELLS, LANES, POINTS_PER_GAIN } from './offsets.js';
import { areFibonacciPair, isWall } from './ranks.js';
import type { SimdWriter, Value } from './simd-writer.js';

interface Slid {
  merges: Value;
  /** At least the highest rank that a merge made, and at most the highest on the field. */
  topRank: Value;
  /** With a goal score, what to add to GAINED. */
  gain: Value;
}

export function slideLanes(code: SimdWriter, rules: Rules, { vertical, toFarWall }: Direction): Slid {
  const { size } = rules;
  const [rows, columns] = linesOf(size);
  if (size.rows === size.columns) {
    transpose(code, size.rows, vertical);
    const slid = slideLines(code, rules, rows, toFarWall, (_before, after) => after);
    transpose(code, size.rows, vertical);
    return slid;
  }
  // An oblong field cannot be transposed. Both axes are slid, and each lane keeps the one that it asked for.
  const across = slideLines(code, rules, rows, toFarWall, (before, after) => code.select(before, after, vertical));
  const down = slideLines(code, rules, columns, toFarWall, (before, after) => code.select(after, before, vertical));
  return {
    merges: code.select(down.merges, across.merges, vertical),
    topRank: code.select(down.topRank, across.topRank, vertical),
    gain: code.select(down.gain, across.gain, vertical),
  };
}

function slideLines(
  code: SimdWriter,
  rules: Rules,
  lines: Lines,
  toFarWall: Value,
  keep: (before: Value, after: Value) => Value,
): Slid {
  const slid = { merges: code.zeros(), topRank: code.zeros(), gain: code.zeros() };
  code.repeat(lines.count, lines.stride, (base) => {
    const before = lines.addresses.map((address) => code.load(address, base));
    const withGaps = merged(code, rules, mirrored(code, before, toFarWall), slid);
    const after = mirrored(code, packedLeft(code, rules, withGaps), toFarWall);
    for (const [place, address] of lines.addresses.entries())
      code.store(address, keep(before[place], after[place]), base);
  });
  return slid;
}

/** Makes a line's merges, gaps or not. Each tile is held until the next one shows whether the two merge. */
function merged(code: SimdWriter, { merge, walls, goalScore }: Rules, line: Value[], slid: Slid): Value[] {
  const zero = code.zeros();
  const released: Value[] = [];
  let held = line[0];
  for (const cell of line.slice(1)) {
    const isGap = code.equal(cell, zero);
    // A wall is released at once, so it stays in its place.
    const stillHeld = code.and(held, walls.length > 0 ? code.andNot(isGap, isWall(code, held)) : isGap);
    let [leaving, merges] = [code.xor(held, stillHeld), zero];
    if (merge === DOUBLING) {
      const isSame = code.equal(cell, held);
      merges = code.xor(isSame, code.and(isSame, isGap));
      held = code.or(stillHeld, code.andNot(cell, isSame));
    } else {
      merges = areFibonacciPair(code, cell, held);
      leaving = code.max(leaving, code.and(cell, merges));
      held = code.or(stillHeld, code.andNot(cell, merges));
    }
    const rank = code.subtract(leaving, merges); // all ones is -1
    const made = code.and(rank, merges);
    released.push(rank);
    code.accumulate('subtract', slid.merges, merges);
    code.accumulate('max', slid.topRank, walls.length > 0 ? made : rank);
    if (goalScore !== null) code.accumulate('addUpTo255', slid.gain, gainOf(code, made, merge));
  }
  return [...released, held];
}

/** The table ends at rank 15, so that rank and all above it send the game to the driver. */
function gainOf(code: SimdWriter, made: Value, { tileOf }: MergeRule): Value {
  const gains = code.table((rank) => (rank === 15 ? 255 : Math.min(255, Math.ceil(tileOf(rank) / POINTS_PER_GAIN))));
  return code.lookUp(gains, code.min(made, code.bytes(15)));
}

/** Works from the right: the cells after `place` are already packed, so one shift closes its gap, up to a wall. */
function packedLeft(code: SimdWriter, { walls }: Rules, line: Value[]): Value[] {
  const cells = [...line];
  const blocked = walls.length > 0 ? line.map((cell) => isWall(code, cell)) : undefined;
  for (let place = cells.length - 2; place >= 0; place--) {
    let shifts = code.equal(cells[place], code.zeros());
    for (let next = place + 1; next < cells.length; next++) {
      if (blocked) shifts = code.andNot(shifts, blocked[next]);
      const moving = code.and(cells[next], shifts);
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
