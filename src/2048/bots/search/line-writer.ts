// What the search and people share in writing routines that are unrolled for the lengths of a field's lines.
//
// A routine works on sixteen fields side by side, laid out as in slides.as.ts. It reads the lines from the kernel's
// table, so all fields whose lines have the same lengths share it. Heights need 16 bits, and come as two halves.
import { instantiator, type Memory } from '../../../core/kernel.js';
import { range } from '../../../core/lists.js';
import { createSimdWriter, type SimdWriter, type Value } from '../../engine/lanes/simd-writer.js';
import { linesOf } from '../../rules/lines.js';
import { DOUBLING, type MergeRule } from '../../rules/merge.js';
import type { Rules } from '../../rules/rules.js';
import * as at from './offsets.js';

/** All that a routine is written for. */
export interface Unrolling {
  merge: MergeRule;
  /** Those that a line may have. */
  lengths: number[];
}

/** Writes a function, and returns its result if it has one. Each further parameter stands for an i32 that it takes. */
export type Routine = (code: SimdWriter, unrolling: Unrolling, ...parameters: Value[]) => Value | undefined;

/** A line's cost is its length squared, and a byte must hold the number of a field's empty cells. */
const LONGEST_LINE = 16;
/** A design tries many layouts of walls, so up to this side all share routines that are written for every length. */
const LONGEST_SHARED_LINE = 8;
const LANES = 16;
const ROUTINES_KEPT = 200;
const compiled = new Map<string, (imports: object) => { run: unknown }>();

export function canUnroll({ size }: Rules): boolean {
  return Math.max(size.rows, size.columns) <= LONGEST_LINE;
}

/** Starts the routines on a kernel's memory, and returns them as its imports. Compiled ones are cached. */
export function startRoutines(routines: Record<string, Routine>, rules: Rules, memory: Memory): object {
  const unrolling = unrollingOf(rules);
  const started = Object.entries(routines).map(([name, routine], index) => {
    const key = JSON.stringify([name, index, rules.merge.name, unrolling.lengths]);
    const start = compiled.get(key) ?? instantiator(write(routine, unrolling, index));
    if (compiled.size >= ROUTINES_KEPT) compiled.clear();
    compiled.set(key, start);
    return [name, start({ env: { memory } }).run];
  });
  return Object.fromEntries(started);
}

function unrollingOf(rules: Rules): Unrolling {
  const { size, walls, merge } = rules;
  if (!canUnroll(rules)) return { merge, lengths: [] };
  const lengths = range(1, Math.max(size.rows, size.columns) + 1);
  if (walls.length > 0 && lengths.length <= LONGEST_SHARED_LINE) return { merge, lengths };
  const lines = [...linesOf(rules, 'L'), ...linesOf(rules, 'U')];
  return { merge, lengths: lengths.filter((length) => lines.some((line) => line.length === length)) };
}

function write(routine: Routine, unrolling: Unrolling, index: number): Uint8Array {
  const code = createSimdWriter(16 + index * at.CONSTANT_BYTES, routine.length - 2);
  return code.finish(routine(code, unrolling, ...code.parameters) ?? code.whole(0), 1);
}

/**
 * Runs `body` for each line of a direction, with the offsets of its cells from the end that tiles move toward, and
 * the address of its entry in the table of lines.
 */
export function forEachLine(
  code: SimdWriter,
  { lengths }: Unrolling,
  direction: Value,
  body: (cells: Value[], entry: Value) => void,
): void {
  const times = (value: Value, factor: number): Value => code.scalar('multiply', value, code.whole(factor));
  const [entry, end, step] = [at.LINES_START, at.LINES_END, at.CELL_STEP].map((list) =>
    code.loadWhole(list, times(direction, 4)),
  );
  const backStep = code.scalar('multiply', step, code.scalar('and', direction, code.whole(1)));
  const unroll = (length: number): void => {
    const cells = [code.scalar('subtract', times(code.loadWhole(0, entry), LANES), times(backStep, length - 1))];
    while (cells.length < length) cells.push(code.scalar('add', cells[cells.length - 1], step));
    body(cells, entry);
  };
  code.loop((leaveIf) => {
    for (const length of lengths) {
      const hasLength = (): Value =>
        code.scalar('equal', code.loadWhole(at.LINE_LENGTH, entry, 16), code.whole(length));
      if (lengths.length === 1) unroll(length);
      else code.when(hasLength(), () => unroll(length));
    }
    code.assign(entry, code.scalar('add', entry, code.whole(at.LINE_BYTES)));
    leaveIf(code.scalar('equal', entry, end));
  });
}

export function ranksOn(code: SimdWriter, field: Value, cells: Value[]): Value[] {
  return cells.map((cell) => code.load(0, code.scalar('add', field, cell)));
}

export function storeRanks(code: SimdWriter, field: Value, cells: Value[], ranks: Value[]): void {
  for (const [place, cell] of cells.entries()) code.store(0, ranks[place], code.scalar('add', field, cell));
}

/** Called for each cell but the first, with masks of where it is empty and where it merges, and the rank made. */
export type TileListener = (isGap: Value, merges: Value, rank: Value) => void;

/** A line's ranks after a slide toward its first cell. */
export function slid(code: SimdWriter, merge: MergeRule, line: Value[], onTile?: TileListener): Value[] {
  const zero = code.zeros();
  // Merge, gaps or not. Each tile is held until the next one shows whether the two merge.
  const cells: Value[] = [];
  let held = line[0];
  for (const cell of line.slice(1)) {
    const isGap = code.equal(cell, zero);
    const stillHeld = code.and(held, isGap);
    const leaving = code.xor(held, stillHeld);
    const merges =
      merge === DOUBLING
        ? code.equal(held, code.or(cell, isGap))
        : code.equal(partnerBelow(code, held, cell), code.min(held, cell));
    const larger = merge === DOUBLING ? leaving : code.max(leaving, code.and(cell, merges));
    const rank = code.subtract(larger, merges); // all ones is -1
    cells.push(rank);
    onTile?.(isGap, merges, rank);
    held = code.or(stillHeld, code.andNot(cell, merges));
  }
  cells.push(held);

  // Close the gaps from the far end: what lies behind a cell is already packed, so one shift does it.
  for (let gap = cells.length - 2; gap >= 0; gap--) {
    const shifts = code.equal(cells[gap], zero);
    for (let next = gap + 1; next < cells.length; next++) {
      const moving = code.and(cells[next], shifts);
      cells[next - 1] = code.or(cells[next - 1], moving);
      cells[next] = code.xor(cells[next], moving);
    }
  }
  return cells;
}

/** By how many ranks two tiles miss merging. */
export function mismatchOf(code: SimdWriter, merge: MergeRule, one: Value, other: Value): Value {
  if (merge === DOUBLING) return code.abs(code.subtract(one, other));
  return code.abs(code.subtract(partnerBelow(code, one, other), code.min(one, other)));
}

/** The lowest Fibonacci rank that merges with the larger of two. Rank 1 merges with itself. */
function partnerBelow(code: SimdWriter, one: Value, other: Value): Value {
  const ones = code.spread16(code.whole(0x0101));
  return code.max(code.subtract(code.max(one, other), ones), ones);
}

/** Each lane's byte in 16 bits. */
export function halvesOf(code: SimdWriter, bytes: Value): Value[] {
  return code.interleave(bytes, code.zeros(), 1);
}

/** Sums that are kept in memory, since V8 would spill them in a worse order. In 16 bits they saturate. */
export class Totals {
  /** Clears the sums at these offsets from `base`. */
  constructor(
    private readonly code: SimdWriter,
    private readonly bits: 16 | 32,
    offsets: number[],
    private readonly base?: Value,
  ) {
    for (const offset of offsets)
      for (const part of range(0, bits / 8)) code.store(offset + 16 * part, code.zeros(), base);
  }

  /** `part` says which half or quarter of the lanes the value holds. */
  add(offset: number, part: number, value: Value, base = this.base): void {
    const { code } = this;
    const add = this.bits === 16 ? code.addUpTo65535 : code.add32;
    code.store(offset + 16 * part, add(code.load(offset + 16 * part, base), value), base);
  }
}

/** A line's heights, for each half of the lanes. */
export function heightsOf(code: SimdWriter, line: Value[]): Value[][] {
  const cells = line.map((rank) => halvesOf(code, rank).map((half) => code.multiply16(half, half)));
  return [0, 1].map((half) => cells.map((halves) => halves[half]));
}

/** Of a line's heights, as are the two measures below. */
export function massOf(code: SimdWriter, heights: Value[]): Value {
  return heights.reduce((sum, height) => code.add16(sum, height));
}

export function slopeOf(code: SimdWriter, heights: Value[]): Value {
  return code.abs16(code.subtract16(heights[0], heights[heights.length - 1]));
}

/** How far a walk goes up, along the line and straight back to its start. Twice this is the climb plus the slope. */
export function riseOf(code: SimdWriter, heights: Value[]): Value {
  const steps = heights.map((height, place) => code.subtractDownTo0In16(height, heights.at(place - 1) as Value));
  return massOf(code, steps);
}
