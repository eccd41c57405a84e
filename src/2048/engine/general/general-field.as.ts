// AssemblyScript. A 2048 field that knows its rules only as tables: the lines of each move, and which ranks merge.
//
// Cells hold ranks in row order, and are read 64 at a time as bits. Walls pad them to a whole number of such blocks.
// A direction is an index into L, R, U, D: bit 0 means toward the last cell, and bit 1 means along the columns.
import { WALL_RANK } from '../../rules/offsets';
import * as at from './offsets';

export const TABLES = memory.data(at.TABLE_BYTES, 16);
/** For each direction, how many lines it has. */
const LINE_COUNTS = memory.data(16, 4);

export let cells = 0;
let columns = 0;
/** The number of cells, with the padding. Each array below has room for so many entries in each of its parts. */
let padded = 0;
/** The most by which two ranks that merge differ. */
let widestGap = 0;
/** For each direction and cell, an i32: where the state of its line lies in `states`. */
let stateOf = 0;
/** For each line, an i32: 256 times the cell where its next tile comes to rest, plus the rank that may still merge. */
let states = 0;
/** For each direction, the states with which a slide begins. */
let firstStates = 0;
/** For each axis and cell, a byte of all ones if the next cell along the axis is on the same line. */
let joined = 0;
let spare = 0;

export function create(rowCount: i32, columnCount: i32, gap: i32): void {
  columns = columnCount;
  padded = (rowCount * columns + 63) & ~63;
  widestGap = gap;
  cells = allocate(padded + columns, WALL_RANK);
  spare = allocate(padded, 0);
  stateOf = allocate(16 * padded, 0);
  states = allocate(4 * padded, 0);
  firstStates = allocate(16 * padded, 0);
  joined = allocate(2 * padded, 0);
}

/** `first` is the cell that the line's tiles move toward. */
export function addLine(direction: i32, first: i32, length: i32): void {
  const line = load<i32>(LINE_COUNTS + 4 * direction);
  store<i32>(LINE_COUNTS + 4 * direction, line + 1);
  store<i32>(firstStates + 4 * (direction * padded + line), first << 8);
  for (let place = 0, cell = first; place < length; place++, cell += stepOf(direction)) {
    store<i32>(stateOf + 4 * (direction * padded + cell), states + 4 * line);
    if (direction & 1 && place > 0) store<u8>(joined + (direction >> 1) * padded + cell, 0xff);
  }
}

/** Goes through the tiles from the edge that they move toward, and deals each to its line. */
export function slide(direction: i32): void {
  const step = stepOf(direction);
  const lines = load<i32>(LINE_COUNTS + 4 * direction);
  for (let line = 0; line < lines; line += 4)
    v128.store(states + 4 * line, v128.load(firstStates + 4 * (direction * padded + line)));
  const lineStates = stateOf + 4 * direction * padded;
  for (let done = 0; done < padded; done += 64) {
    const block = step > 0 ? done : padded - 64 - done;
    for (let tiles = inline.always(bitsOf(block, true)); tiles; ) {
      const bit = step > 0 ? ctz(tiles) : 63 - clz(tiles);
      tiles ^= (<u64>1) << bit;
      const cell = block + <i32>bit;
      const rank = <i32>load<u8>(cells + cell);
      const line = load<i32>(lineStates + 4 * cell);
      const state = load<i32>(line);
      const made = <i32>load<u8>(TABLES + at.MERGED + 64 * (state & 255) + rank);
      store<u8>(cells + cell, 0);
      if (made === 0) {
        store<u8>(cells + (state >> 8), rank);
        store<i32>(line, ((state & ~255) + (step << 8)) | rank);
      } else {
        store<u8>(cells + (state >> 8) - step, made);
        store<i32>(line, state & ~255);
        store<f64>(TABLES + at.SCORE, load<f64>(TABLES + at.SCORE) + load<f64>(TABLES + at.TILES + 8 * made));
        inline.always(count(made, 1));
      }
    }
  }
}

/** What a move would score. */
export function points(direction: i32): f64 {
  const figures = v128.load(TABLES);
  memory.copy(spare, cells, padded);
  store<f64>(TABLES + at.SCORE, 0);
  slide(direction);
  const scored = load<f64>(TABLES + at.SCORE);
  memory.copy(cells, spare, padded);
  v128.store(TABLES, figures);
  return scored;
}

/** The moves that change the field, as bits with L lowest. */
export function legalMoves(): i32 {
  return inline.always(waysAlong(joined, 1)) | (inline.always(waysAlong(joined + padded, columns)) << 2);
}

export function place(cell: i32, rank: i32): void {
  store<u8>(cells + cell, rank);
  count(rank, -1);
}

/** Notes a new tile, and the change in the number of empty cells. */
function count(rank: i32, emptied: i32): void {
  store<i32>(TABLES + at.TOP_RANK, max(rank, load<i32>(TABLES + at.TOP_RANK)));
  store<i32>(TABLES + at.EMPTY_CELLS, load<i32>(TABLES + at.EMPTY_CELLS) + emptied);
}

/** Places a tile on the empty cell that has so many others before it in row order, and returns that cell. */
export function placeOnEmptyCell(emptiesBefore: i32, rank: i32): i32 {
  let cell = 0;
  let empties = inline.always(bitsOf(0, false));
  for (; emptiesBefore >= <i32>popcnt(empties); empties = bitsOf(cell, false)) {
    emptiesBefore -= <i32>popcnt(empties);
    cell += 64;
  }
  // A binary search within the block, with a mask of all ones in place of a branch.
  for (let half = 32; half > 0; half >>= 1) {
    const inHalf = <i32>popcnt(empties << (64 - half));
    const isPast = -(<i32>(emptiesBefore >= inHalf));
    emptiesBefore -= inHalf & isPast;
    empties >>= half & isPast;
    cell += half & isPast;
  }
  place(cell, rank);
  return cell;
}

/** Bit 0 if the move toward the first cell is legal along an axis, and bit 1 if the opposite one is. */
function waysAlong(pairs: i32, step: i32): i32 {
  const zero = i8x16.splat(0);
  let ways = 0;
  for (let cell = 0; cell < padded && ways !== 3; cell += 16) {
    const first = v128.load(cells + cell);
    const second = v128.load(cells + cell + step);
    const hasFirst = i8x16.bitmask(v128.and(i8x16.ne(first, zero), v128.load(pairs + cell)));
    const hasSecond = i8x16.bitmask(v128.and(i8x16.ne(second, zero), v128.load(pairs + cell)));
    ways |= <i32>((hasSecond & ~hasFirst) !== 0) | ((<i32>((hasFirst & ~hasSecond) !== 0)) << 1);
    const isNear = i8x16.le_u(i8x16.abs(i8x16.sub(first, second)), i8x16.splat(<i8>widestGap));
    for (let near = i8x16.bitmask(isNear) & hasFirst & hasSecond; near; near &= near - 1) {
      const one = cells + cell + ctz(near);
      if (load<u8>(TABLES + at.MERGED + 64 * <i32>load<u8>(one) + <i32>load<u8>(one + step))) return 3;
    }
  }
  return ways;
}

/** A bit for each of 64 cells that holds a tile, or else for each that is empty. */
function bitsOf(block: i32, ofTiles: bool): u64 {
  const one = i8x16.splat(1);
  let bits: u64 = 0;
  for (let part = 0; part < 64; part += 16) {
    // One more than a wall's rank overflows to a negative number.
    const raised = i8x16.add(v128.load(cells + block + part), one);
    bits |= (<u64>i8x16.bitmask(ofTiles ? i8x16.gt_s(raised, one) : i8x16.eq(raised, one))) << part;
  }
  return bits;
}

function stepOf(direction: i32): i32 {
  return (direction & 2 ? columns : 1) * (1 - 2 * (direction & 1));
}

function allocate(bytes: i32, filling: i32): i32 {
  const address = heap.alloc(bytes);
  memory.fill(address, <u8>filling, bytes);
  return <i32>address;
}
