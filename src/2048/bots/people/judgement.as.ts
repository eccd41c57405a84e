// AssemblyScript. Rates the moves by their features, and draws one. The exponential is compiled into this module, so
// every JavaScript engine draws the same move.
import { WALL_RANK } from '../../rules/offsets';
import { listLines, reserveLines } from '../search/lines.as';
import { FEATURES, MASSES, measure, reserveFeatures, tiles } from './features.as';
import { FEATURE_COUNT, SHORTFALL_UNIT, TOP_SEARCH_TILE } from './offsets';

export { FEATURES, MASSES };

/** An f64 for each feature. */
export const WEIGHTS = memory.data(8 * FEATURE_COUNT, 16);
/** An f64 for each of L, R, U, D: the logarithm of its odds, which is -Infinity for a move that changes nothing. */
export const RATINGS = memory.data(32, 16);
const BOUNDS = memory.data(32, 8);

/** A move that is rated this far below the best has odds too small for a 32-bit word to pick. */
const LOWEST_LEAD: f64 = -24;

let input: usize = 0;
let rows = 0;
let columns = 0;
let cells = 0;
let capacity = 0;

/** Makes room for a field, and returns the address for its ranks. */
export function reserve(mostCells: i32): i32 {
  if (mostCells > capacity) {
    // Nothing is ever freed, so the room at least doubles.
    capacity = max(mostCells, 2 * capacity);
    input = heap.alloc(capacity);
    reserveFeatures(capacity);
    reserveLines(capacity);
  }
  return <i32>input;
}

/** Takes the walls from the ranks at `input`. */
export function setShape(rowCount: i32, columnCount: i32): void {
  rows = rowCount;
  columns = columnCount;
  cells = rows * columns;
  listLines(<i32>input, rows, columns);
}

/** Rates the moves on the field at `input`, whose ranks count from `excess`. Returns a bit for each legal move. */
export function rate(excess: i32): i32 {
  if (excess > 0) lower(excess);
  const legal = measure(input, rows, columns);
  for (let half = 0; half < 2; half++) {
    let sum = f64x2.splat(0);
    for (let index = 0; index < FEATURE_COUNT; index++) {
      const values = f64x2.promote_low_f32x4(v128.load64_zero(FEATURES + 16 * index + 8 * half));
      sum = f64x2.add(sum, f64x2.mul(values, v128.load64_splat(WEIGHTS + 8 * index)));
    }
    const isLegal = i64x2.ne(v128.and(i64x2.splat(legal >> (2 * half)), i64x2(1, 2)), i64x2.splat(0));
    v128.store(RATINGS + 16 * half, v128.bitselect(sum, f64x2.splat(-Infinity), isLegal));
  }
  return legal;
}

export function tileCount(): i32 {
  return tiles;
}

/** After `rate`, marks each move down by how far its value to the search falls short of the best. */
export function applySearch(foresight: f64, left: f64, right: f64, up: f64, down: f64): void {
  let top = 0;
  for (let cell = 0; cell < cells; cell++) top = max(top, tileAt(cell));
  const topTile = min(load<f64>(MASSES + 16 * top, 8), <f64>TOP_SEARCH_TILE);
  const weight = f64x2.splat((foresight * topTile) / <f64>(1024 * SHORTFALL_UNIT));
  const best = f64x2.splat(max(max(left, right), max(up, down)));
  v128.store(RATINGS, f64x2.add(v128.load(RATINGS), f64x2.mul(weight, f64x2.sub(f64x2(left, right), best))));
  v128.store(RATINGS, f64x2.add(v128.load(RATINGS, 16), f64x2.mul(weight, f64x2.sub(f64x2(up, down), best))), 16);
}

/** A game whose smallest tile is 64 is the usual game with other labels. No tile is lowered past rank 1. */
function lower(excess: i32): void {
  for (let cell = 0; cell < cells; cell++) if (tileAt(cell)) excess = min(excess, tileAt(cell) - 1);
  for (let cell = 0; cell < cells; cell++) if (tileAt(cell)) store<u8>(input + cell, tileAt(cell) - excess);
}

/** The rank of the tile in a cell, or 0 for a wall too. */
function tileAt(cell: i32): i32 {
  const rank = <i32>load<u8>(input + cell);
  return select(0, rank, rank === WALL_RANK);
}

/** Picks a move by `share`, a random number from 0 up to 1. Each move has odds of e to the power of its rating. */
export function draw(share: f64): i32 {
  const pairs = f64x2.pmax(v128.load(RATINGS), v128.load(RATINGS, 16));
  const best = max(f64x2.extract_lane(pairs, 0), f64x2.extract_lane(pairs, 1));
  let total: f64 = 0;
  for (let at = 0; at < 32; at += 8) {
    total += oddsOf(load<f64>(RATINGS + at) - best);
    store<f64>(BOUNDS + at, total);
  }
  const mark = share * total;
  return <i32>(mark >= load<f64>(BOUNDS)) + <i32>(mark >= load<f64>(BOUNDS, 8)) + <i32>(mark >= load<f64>(BOUNDS, 16));
}

/** The odds of a move against the best, from the difference of their ratings. */
export function oddsOf(lead: f64): f64 {
  if (lead === 0) return 1;
  return lead < LOWEST_LEAD ? 0 : NativeMath.exp(lead);
}
