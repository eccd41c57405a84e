// The lane kernel's move. Lanes go different ways, so masked swaps turn every move into "left" and back again.

import { DOUBLING, type MergeRule } from '../../rules/merge.js';
import type { Rules } from '../../rules/rules.js';
import type { Direction } from './choice.js';
import { type Lines, linesOf } from './lines.js';
import { CELLS, LANES, POINTS_PER_GAIN, WAITING_LINE } from './offsets.js';
import { areFibonacciPair, isWall } from './ranks.js';
import type { SimdWriter, Value } from './simd-writer.js';

/** Gives a cell's value, and is called only when that is needed, since it may have to load it. */
type LazyCell = () => Value;

/** A longer line does not fit the registers, so its cells wait in memory between the stages of a move. */
const LONGEST_IN_REGISTERS = 9;
/** As measured, a line up to this long spills fewer registers if its sums are pinned after each stage. */
const LONGEST_PINNED_EARLY = 6;

interface Slid {
  emptyCells: Value;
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
  const across = slideLines(code, rules, rows, toFarWall, (before, after) => code.select(before(), after, vertical));
  const down = slideLines(code, rules, columns, toFarWall, (before, after) => code.select(after, before(), vertical));
  return {
    emptyCells: code.select(down.emptyCells, across.emptyCells, vertical),
    topRank: code.select(down.topRank, across.topRank, vertical),
    gain: code.select(down.gain, across.gain, vertical),
  };
}

function slideLines(
  code: SimdWriter,
  rules: Rules,
  lines: Lines,
  toFarWall: Value,
  keep: (before: LazyCell, after: Value) => Value,
): Slid {
  const slid = { emptyCells: code.zeros(), topRank: code.zeros(), gain: code.zeros() };
  const ofMerges = rules.goalScore === null ? [slid.topRank] : [slid.topRank, slid.gain];
  const pinsEarly = lines.addresses.length <= LONGEST_PINNED_EARLY;
  code.repeat(lines.count, lines.stride, (base) => {
    const before = lines.addresses.map((address) => () => code.load(address, base));
    const toWall = mirrored(code, before, toFarWall, (place, cell) => waiting(code, before.length, place, cell));
    const withGaps = merged(code, rules, toWall, slid);
    if (pinsEarly) code.pin(...ofMerges);
    const packed = packedLeft(code, rules, withGaps, slid);
    if (pinsEarly) code.pin(slid.emptyCells);
    mirrored(code, packed, toFarWall, (place, cell) =>
      code.store(lines.addresses[place], keep(before[place], cell), base),
    );
    if (!pinsEarly) code.pin(slid.emptyCells, ...ofMerges);
  });
  return slid;
}

/** Makes a line's merges, gaps or not. Each tile is held until the next one shows whether the two merge. */
function merged(code: SimdWriter, { merge, walls, goalScore }: Rules, line: LazyCell[], slid: Slid): LazyCell[] {
  const zero = code.zeros();
  const released: LazyCell[] = [];
  let held = line[0]();
  for (let place = 1; place < line.length; place++) {
    const cell = line[place]();
    const isGap = code.equal(cell, zero);
    // A wall is released at once, so it stays in its place.
    const holds = walls.length > 0 ? code.andNot(isGap, isWall(code, held)) : isGap;
    // Two empty cells are the same too, but then no tile is released.
    const merges = merge === DOUBLING ? code.equal(cell, held) : areFibonacciPair(code, cell, held);
    const larger = merge === DOUBLING ? held : code.max(held, code.and(cell, merges));
    const rank = code.andNot(code.subtract(larger, merges), holds); // all ones is -1
    const made = code.and(rank, merges);
    held = code.or(code.and(held, holds), code.andNot(cell, merges));
    released.push(waiting(code, line.length, place - 1, rank));
    code.accumulate('max', slid.topRank, walls.length > 0 ? made : rank);
    if (goalScore !== null) code.accumulate('addUpTo255', slid.gain, gainOf(code, made, merge));
    if (line.length > LONGEST_IN_REGISTERS && place % 2 === 0) code.pin(slid.topRank);
  }
  return [...released, () => held];
}

/** The table ends at rank 15, so that rank and all above it send the game to the driver. */
function gainOf(code: SimdWriter, made: Value, { tileOf }: MergeRule): Value {
  const gains = code.table((rank) => (rank === 15 ? 255 : Math.min(255, Math.ceil(tileOf(rank) / POINTS_PER_GAIN))));
  return code.lookUp(gains, code.min(made, code.bytes(15)));
}

/** Closes a line's gaps, and counts them. */
function packedLeft(code: SimdWriter, rules: Rules, line: LazyCell[], slid: Slid): LazyCell[] {
  if (line.length <= LONGEST_IN_REGISTERS || rules.walls.length > 0)
    return packedByShifts(code, rules, line, slid.emptyCells).map((cell) => () => cell);
  // Shifts cost the square of the length, so a long line is packed by halves.
  const middle = line.length >> 1;
  const gaps = code.zeros();
  const near = packedByShifts(code, rules, line.slice(0, middle), gaps).map((cell, place) =>
    waiting(code, line.length, place, cell),
  );
  const farHalf = packedByShifts(code, rules, line.slice(middle), slid.emptyCells);
  let far: (Value | undefined)[] = [...near.map(() => undefined), ...farHalf];
  code.accumulate('add', slid.emptyCells, gaps);
  // The far half moves up by the near half's gaps, a bit of their number at a time.
  for (let step = 1; step <= middle; step *= 2) {
    const bit = code.bytes(step);
    const shifts = code.equal(code.and(gaps, bit), bit);
    const moving = far.map((cell, place) => (cell === undefined || place < step ? undefined : code.and(cell, shifts)));
    far = far.map((cell, place) =>
      combined(code, 'or', combined(code, 'xor', cell, moving[place]), moving[place + step]),
    );
  }
  return far.map((cell, place) => () => combined(code, 'or', cell, near[place]?.()) as Value);
}

/** Undefined stands for a cell that is known to be empty. */
function combined(code: SimdWriter, operation: 'or' | 'xor', one?: Value, other?: Value): Value | undefined {
  return one === undefined || other === undefined ? (one ?? other) : code.vector(operation, one, other);
}

/** Works from the right: the cells after `place` are already packed, so one shift closes its gap, up to a wall. */
function packedByShifts(code: SimdWriter, { walls }: Rules, line: LazyCell[], gaps: Value): Value[] {
  const cells: Value[] = [];
  const blocked: Value[] = [];
  for (let place = line.length - 1; place >= 0; place--) {
    cells[place] = line[place]();
    if (walls.length > 0) blocked[place] = isWall(code, cells[place]);
    let shifts = code.equal(cells[place], code.zeros());
    code.accumulate('subtract', gaps, shifts);
    for (let next = place + 1; next < line.length; next++) {
      if (walls.length > 0) shifts = code.andNot(shifts, blocked[next]);
      const moving = code.and(cells[next], shifts);
      cells[next - 1] = code.or(cells[next - 1], moving);
      cells[next] = code.xor(cells[next], moving);
    }
    if (line.length > LONGEST_IN_REGISTERS && place > 0 && place % 2 === 0) code.pin(gaps, ...cells.slice(place));
  }
  return cells;
}

/** Reverses a line in the lanes where `mask` is all ones. Each new cell goes through `put` as soon as it is known. */
function mirrored<T>(code: SimdWriter, line: LazyCell[], mask: Value, put: (place: number, cell: Value) => T): T[] {
  const cells: T[] = [];
  for (let left = 0, right = line.length - 1; left <= right; left++, right--) {
    if (left === right) cells[left] = put(left, line[left]());
    else {
      const [newLeft, newRight] = swapped(code, line[left](), line[right](), mask);
      [cells[left], cells[right]] = [put(left, newLeft), put(right, newRight)];
    }
  }
  return cells;
}

/** Keeps a cell of a line of this length for the next stage. */
function waiting(code: SimdWriter, length: number, place: number, cell: Value): LazyCell {
  if (length <= LONGEST_IN_REGISTERS) return () => cell;
  code.store(WAITING_LINE + LANES * place, cell);
  return () => code.load(WAITING_LINE + LANES * place);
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
