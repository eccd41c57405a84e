// AssemblyScript. The work on one layer of perfect play: all the fields with one tile sum.
//
// A state is a field before a move, and an afterstate is a field after it, waiting for its new tile. A move keeps
// the sum, and a new tile raises it:
//
//     afterstates of (sum - tile)  --new tile-->  states of sum  --move-->  afterstates of sum
//
// With several new tiles a move, each tile but the last leads to another afterstate, which waits for one fewer.
// The two tiles at the start come in the same way.
//
// A field is a vector of ranks, laid out by shuffles.ts. Its key is its first 8 bytes, in whichever mirror image or
// rotation makes them least. A ninth cell is the centre of 3x3, which never moves and follows from the sum.
// Ranks are below 64, and an afterstate's key has its number of further tiles, at most 7, in the bits left over.
import { FROM_LINES, IMAGES, SHUFFLE_BYTES, TO_LINES } from './offsets';

const SHUFFLES = memory.data(SHUFFLE_BYTES, 16);
/** The 16 bytes from UNIT + 16 - i are all ones at byte i, and 0 elsewhere. */
const UNIT = memory.data(32, 16);
const MOVE_KEYS = memory.data(32, 8);
const FURTHER_BITS: u64 = 0x40c0;

// Two hash tables, of the layer's states and of its afterstates. Each is 2^bits keys, then as many f64 values.
// Keys are stored inverted, so that 0 is a free slot.
const HASH_FACTOR: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;
let states = 0;
let stateBits = 0;
let afterstates = 0;
let afterstateBits = 0;

let cells = 0;
let goalRank = 0;
let newTiles = 0;
let sum: u64 = 0;
export let stateCount = 0;
export let afterstateCount = 0;
/** The keys of the states and afterstates found, in order. */
let stateList = 0;
export let afterstateList = 0;

/** `goal` is a rank, or 0 to play for score. Returns the address for the shuffles. */
export function create(cellCount: i32, goal: i32, tilesAMove: i32): i32 {
  cells = cellCount;
  newTiles = tilesAMove;
  goalRank = goal;
  store<u8>(UNIT + 16, 255);
  return <i32>SHUFFLES;
}

export function allocate(bytes: i32): i32 {
  return <i32>heap.alloc(bytes);
}

/** Frees all that was allocated, and makes room for a layer. */
export function startLayer(tileSum: f64, mostStates: i32, mostAfterstates: i32): void {
  heap.reset();
  sum = <u64>tileSum;
  stateCount = afterstateCount = 0;
  stateBits = bitsFor(mostStates);
  afterstateBits = bitsFor(mostAfterstates);
  states = emptyTable(stateBits);
  afterstates = emptyTable(afterstateBits);
  stateList = allocate(8 * mostStates);
  afterstateList = allocate(8 * mostAfterstates);
}

/** Going up: finds the fields that a new tile of `rank` makes of a lower layer's afterstates. */
export function addStates(parents: i32, count: i32, rank: i32): void {
  const parentSum = sum - ((<u64>1) << rank);
  for (let at = 0; at < count; at++) {
    const parent = fieldOf(load<u64>(parents + 8 * at), parentSum);
    const further = furtherTilesOf(load<u64>(parents + 8 * at));
    for (let empty = emptyCellsOf(parent); empty; empty &= empty - 1) {
      const key = inline.always(keyOf(withTile(parent, ctz(empty), rank)));
      if (further) addAfterstate(withFurtherTiles(key, further - 1));
      else stateCount += inline.always(addKey(states, stateBits, stateList + 8 * stateCount, key));
    }
  }
}

/** Going up: finds the afterstates of the states so far. Those that win are left out, since the game ends there. */
export function addAfterstates(): void {
  for (let at = 0; at < stateCount; at++) {
    const moves = findMoves(fieldOf(load<u64>(stateList + 8 * at), sum));
    for (let left = moves & 15; left; left &= left - 1) {
      inline.always(addAfterstate(load<u64>(MOVE_KEYS + 8 * ctz(left))));
    }
  }
}

function addAfterstate(key: u64): void {
  afterstateCount += inline.always(addKey(afterstates, afterstateBits, afterstateList + 8 * afterstateCount, key));
}

/** Puts a key into a table and at the end of its list. Returns 1 if it is new, and 0 if the list should not grow. */
function addKey(table: i32, bits: i32, listEnd: i32, key: u64): i32 {
  const slot = inline.always(slotOf(table, bits, key));
  const isNew = load<u64>(slot) === 0;
  store<u64>(slot, ~key);
  store<u64>(listEnd, key);
  return <i32>isNew;
}

/** The number of empty cells in all the afterstates found, which bounds the states that each new tile gives. */
export function countEmptyCells(): f64 {
  let emptyCells: u64 = 0;
  for (let at = 0; at < afterstateCount; at++) {
    emptyCells += popcnt(emptyCellsOf(fieldOf(load<u64>(afterstateList + 8 * at), sum)));
  }
  return <f64>emptyCells;
}

/** Going down: takes the layer's afterstates with their finished values. */
export function setAfterstates(keys: i32, values: i32, count: i32): void {
  for (let at = 0; at < count; at++) {
    const key = load<u64>(keys + 8 * at);
    const slot = slotOf(afterstates, afterstateBits, key);
    store<u64>(slot, ~key);
    store<f64>(slot + (8 << afterstateBits), load<f64>(values + 8 * at));
  }
}

/** Going down: adds to the values of a lower layer's afterstates what a new tile of `rank` is worth to each. */
export function addValues(parents: i32, values: i32, count: i32, rank: i32, chance: f64): void {
  const parentSum = sum - ((<u64>1) << rank);
  const unearned = goalRank ? 0 : pointsIn(rank);
  for (let at = 0; at < count; at++) {
    const parent = fieldOf(load<u64>(parents + 8 * at), parentSum);
    const further = furtherTilesOf(load<u64>(parents + 8 * at));
    const emptyCells = emptyCellsOf(parent);
    let total: f64 = 0;
    for (let empty = emptyCells; empty; empty &= empty - 1) {
      const field = withTile(parent, ctz(empty), rank);
      total += further
        ? afterstateValue(withFurtherTiles(keyOf(field), further - 1))
        : inline.always(stateValue(field));
    }
    store<f64>(values + 8 * at, load<f64>(values + 8 * at) + chance * (total / <f64>popcnt(emptyCells) - unearned));
  }
}

function stateValue(field: v128): f64 {
  const key = inline.always(keyOf(field));
  const slot = inline.always(slotOf(states, stateBits, key));
  if (load<u64>(slot) === 0) {
    store<u64>(slot, ~key);
    store<f64>(slot + (8 << stateBits), bestMoveValue(field));
  }
  return load<f64>(slot + (8 << stateBits));
}

function bestMoveValue(field: v128): f64 {
  const moves = findMoves(field);
  if (moves > 15) return 1;
  if (moves === 0) return goalRank ? 0 : pointsOn(field);
  let best: f64 = 0;
  for (let left = moves; left; left &= left - 1) {
    best = max(best, inline.always(afterstateValue(load<u64>(MOVE_KEYS + 8 * ctz(left)))));
  }
  return best;
}

function afterstateValue(key: u64): f64 {
  return load<f64>(inline.always(slotOf(afterstates, afterstateBits, key)) + (8 << afterstateBits));
}

/** The points for building a tile from 2s. A final score is their sum over the field, less that over all new tiles. */
function pointsIn(rank: i32): f64 {
  return rank ? <f64>((<u64>(rank - 1)) << rank) : 0;
}

function pointsOn(field: v128): f64 {
  let points = pointsIn(i8x16.extract_lane_u(field, 8));
  for (let rest = i64x2.extract_lane(field, 0); rest; rest >>>= 8) points += pointsIn(<i32>rest & 255);
  return points;
}

/** Writes each move's afterstate to MOVE_KEYS. Bit d is set if move d is legal, or bit d + 4 instead if it wins. */
function findMoves(field: v128): i32 {
  const goal = i8x16.splat(<i8>(goalRank ? goalRank : -1));
  let moves = 0;
  for (let direction = 0; direction < 4; direction++) {
    const lines = i8x16.swizzle(field, v128.load(SHUFFLES + TO_LINES + 16 * direction));
    const slid = inline.always(slideLines(lines));
    const afterstate = i8x16.swizzle(slid, v128.load(SHUFFLES + FROM_LINES + 16 * direction));
    let key = inline.always(keyOf(afterstate));
    if (newTiles > 1) key = withFurtherTiles(key, min(newTiles, popcnt(emptyCellsOf(afterstate))) - 1);
    store<u64>(MOVE_KEYS + 8 * direction, key);
    const wins = <i32>v128.any_true(i8x16.eq(slid, goal));
    moves |= (<i32>v128.any_true(v128.xor(slid, lines))) << (direction + 4 * wins);
  }
  return moves;
}

/** Slides four lines of four bytes, each toward its lowest byte. */
function slideLines(lines: v128): v128 {
  lines = inline.always(closeGap(lines, 16));
  lines = inline.always(closeGap(lines, 8));
  lines = inline.always(closeGap(lines, 0));
  lines = inline.always(merge(lines, 0));
  lines = inline.always(merge(lines, 8));
  return inline.always(merge(lines, 16));
}

/** In the lines whose cell at `bit` is empty, moves up all that lies behind it. */
function closeGap(lines: v128, bit: i32): v128 {
  const closing = i32x4.shr_s(i32x4.shl(i8x16.eq(lines, i8x16.splat(0)), 24 - bit), 31);
  return v128.bitselect(i32x4.shr_u(lines, 8), lines, i32x4.shl(closing, bit));
}

/** In the lines whose tile at `bit` equals the next, moves up all that lies behind it and raises its rank. */
function merge(lines: v128, bit: i32): v128 {
  const movedUp = i32x4.shr_u(lines, 8);
  const pairs = v128.andnot(i8x16.eq(lines, movedUp), i8x16.eq(lines, i8x16.splat(0)));
  const closing = i32x4.shl(i32x4.shr_s(i32x4.shl(pairs, 24 - bit), 31), bit);
  return v128.bitselect(i32x4.add(movedUp, i32x4.splat(1 << bit)), lines, closing);
}

/** Ranks are below 64, so 8 of them order alike as an integer and as a float, whose minimum is one instruction. */
function keyOf(field: v128): u64 {
  const least = f64x2.pmin(
    f64x2.pmin(
      i8x16.swizzle(field, v128.load(SHUFFLES + IMAGES)),
      i8x16.swizzle(field, v128.load(SHUFFLES + IMAGES, 16)),
    ),
    f64x2.pmin(
      i8x16.swizzle(field, v128.load(SHUFFLES + IMAGES, 32)),
      i8x16.swizzle(field, v128.load(SHUFFLES + IMAGES, 48)),
    ),
  );
  return i64x2.extract_lane(f64x2.pmin(least, i64x2.shuffle(least, least, 1, 0)), 0);
}

function withFurtherTiles(key: u64, count: i32): u64 {
  return key | <u64>(((count & 3) << 6) | ((count & 4) << 12));
}

function furtherTilesOf(key: u64): i32 {
  return ((<i32>key >> 6) & 3) | ((<i32>key >> 12) & 4);
}

function fieldOf(key: u64, tileSum: u64): v128 {
  let centre = tileSum;
  for (let bit: u64 = 0; bit < 64; bit += 8) centre -= ((<u64>1) << (key >> bit)) & ~1;
  return i64x2(key & ~FURTHER_BITS, centre ? ctz(centre) : 0);
}

/** Returns a bit for each empty cell. */
function emptyCellsOf(field: v128): i32 {
  return i8x16.bitmask(i8x16.eq(field, i8x16.splat(0))) & ((1 << cells) - 1);
}

function withTile(field: v128, cell: i32, rank: i32): v128 {
  return v128.or(field, v128.and(v128.load(UNIT + 16 - cell), i8x16.splat(<i8>rank)));
}

function bitsFor(keys: i32): i32 {
  return 32 - clz(keys + keys / 2);
}

function emptyTable(bits: i32): i32 {
  const table = allocate(16 << bits);
  memory.fill(table, 0, 8 << bits);
  return table;
}

/** The slot that holds `key`, or else the free one where it belongs. */
function slotOf(table: i32, bits: i32, key: u64): i32 {
  let index = <i32>(((key ^ (key >> 29)) * HASH_FACTOR) >> (64 - bits));
  for (;;) {
    const stored = load<u64>(table + 8 * index);
    if (<i32>(stored === 0) | <i32>(stored === ~key)) break;
    index = (index + 1) & ((1 << bits) - 1);
  }
  return table + 8 * index;
}
