// AssemblyScript. Makes all four moves on the sixteen fields, and measures them in whole numbers.
import { LANES } from '../../bots/search/slides.as';
import { WALL_RANK } from '../../rules/offsets';
import { FIELD, slidOf, TOP_RANKS } from './fields.as';
import * as at from './offsets';
import { MEASURE_BYTES } from './offsets';

// routines.ts writes these.
declare function weighTiles(field: usize, out: usize): i32;
declare function slideAndCount(source: usize, target: usize, direction: i32, out: usize): i32;
declare function surveyLines(field: usize, out: usize): i32;

/** The measures of the fields before the move. */
export const BEFORE = memory.data(MEASURE_BYTES, 16);
const AFTER = memory.data(4 * MEASURE_BYTES, 16);
/** A byte for each lane, with a bit for each legal move. */
const LEGAL = memory.data(LANES, 16);
/** For each corner, two i32: the offsets of the nearest open cells along its row and its column. */
const CORNERS = memory.data(32, 4);

export function findCorners(rows: i32, columns: i32): void {
  for (let corner = 0; corner < 4; corner++) {
    const cell = (corner & 2 ? (rows - 1) * columns : 0) + (corner & 1 ? columns - 1 : 0);
    store<i32>(CORNERS + 8 * corner, LANES * firstOpen(cell, corner & 1 ? -1 : 1, columns));
    store<i32>(CORNERS + 8 * corner, LANES * firstOpen(cell, corner & 2 ? -columns : columns, rows), 4);
  }
}

/** The first of `count` cells that is no wall, or else the last. */
function firstOpen(cell: i32, step: i32, count: i32): i32 {
  while (load<u8>(FIELD + LANES * cell) === WALL_RANK && --count > 0) cell += step;
  return cell;
}

/** The measures of a move. */
export function after(direction: i32): usize {
  return AFTER + direction * MEASURE_BYTES;
}

/** `measures` are BEFORE, or those of a move. It is at most 32767, however large the tiles. */
export function massOf(measures: usize, lane: i32): i32 {
  return load<u16>(measures + 2 * lane, at.DOUBLE_MASS) >> 1;
}

export function legalMovesOf(lane: i32): i32 {
  return load<u8>(LEGAL + lane);
}

export function measureMoves(): void {
  weighTiles(FIELD, BEFORE);
  let legal = i8x16.splat(0);
  for (let direction = 3; direction >= 0; direction--) {
    const slid = slidOf(direction);
    const out = after(direction);
    slideAndCount(FIELD, slid, direction, out);
    surveyLines(slid, out);
    legal = withBit(legal, i8x16.gt_u(v128.load(out, at.MOVED_LINES), i8x16.splat(0)));

    const top = i8x16.max_u(v128.load(TOP_RANKS), v128.load(out, at.LARGEST_MADE));
    let held = i8x16.splat(0);
    for (let corner = 3; corner >= 0; corner--) {
      const inRow = i8x16.eq(top, v128.load(slid + load<i32>(CORNERS + 8 * corner)));
      held = withBit(held, v128.or(inRow, i8x16.eq(top, v128.load(slid + load<i32>(CORNERS + 8 * corner, 4)))));
    }
    v128.store(out, held, at.HELD_CORNERS);
  }
  v128.store(LEGAL, legal);
}

/** Shifts a mask in as the lowest bit. */
function withBit(bits: v128, mask: v128): v128 {
  return i8x16.sub(i8x16.add(bits, bits), mask);
}
