// AssemblyScript. The fields of sixteen games, laid out as in bots/search/slides.as.ts, and their new tiles.
// Ranks are lowered so that the smallest new tile has rank 1, as people see them.
import { nextWord, STATE_BYTES } from '../../../core/random.as';
import { LANES } from '../../bots/search/slides.as';
import { RANKS, WALL_RANK } from '../../rules/offsets';
import { MAX_CELLS } from './offsets';

/** The extra vectors keep the fields from lying a multiple of 4 KB apart, which a processor confuses. */
const FIELD_BYTES = LANES * (MAX_CELLS + 40);
export const FIELD = memory.data(FIELD_BYTES, 16);
const SLID = memory.data(4 * FIELD_BYTES, 16);
export const RANDOM = memory.data(STATE_BYTES, 16);

/** For each lane: a byte, an i32, and an f64 with the worth of all the tiles that were placed. */
export const TOP_RANKS = memory.data(LANES, 16);
export const TILE_COUNTS = memory.data(4 * LANES, 16);
const PLACED_WORTHS = memory.data(8 * LANES, 8);
/** A byte for each lane: 1 more than the direction that it is about to take, or 0. */
const CHOSEN = memory.data(LANES, 16);
/** A byte for each lane: its next tile, or 0, and how many empty cells come before that tile's. */
const NEW_RANKS = memory.data(LANES, 16);
const EMPTIES_BEFORE = memory.data(LANES, 16);

/**
 * An f64 for each rank: what the merges that make its tile score. So a game's score is the worth of the tiles on its
 * field, less that of the tiles which were placed.
 */
export const WORTHS = memory.data(8 * (WALL_RANK + 1), 8);
/** For each kind of new tile, the smallest first: an i64 with its threshold, and one with its rank. */
const ODDS = memory.data(16 * RANKS, 8);

export let cells = 0;
export let openCells = 0;
let kinds = 0;

/** `bare` has the ranks of a field without tiles. */
export function createFields(bare: i32, cellCount: i32): void {
  cells = cellCount;
  for (let cell = 0; cell < cells; cell++) {
    const ranks = v128.load8_splat(bare + cell);
    v128.store(FIELD + LANES * cell, ranks);
    for (let direction = 0; direction < 4; direction++) v128.store(slidOf(direction) + LANES * cell, ranks);
    openCells += <i32>(load<u8>(bare + cell) === 0);
  }
}

export function addOdds(rank: i32, threshold: f64): void {
  store<i64>(ODDS + 16 * kinds, <i64>threshold);
  store<i64>(ODDS + 16 * kinds++, rank, 8);
}

/** The fields as a move leaves them. */
export function slidOf(direction: i32): i32 {
  return <i32>SLID + direction * FIELD_BYTES;
}

export function topRankOf(lane: i32): i32 {
  return load<u8>(TOP_RANKS + lane);
}

export function emptyCellsOf(lane: i32): i32 {
  return openCells - load<i32>(TILE_COUNTS + 4 * lane);
}

/** `fields` is FIELD, or one of the slid ones. */
export function scoreOn(fields: usize, lane: i32): f64 {
  let worth: f64 = 0;
  for (let at = 0; at < LANES * cells; at += LANES) worth += load<f64>(8 * <i32>load<u8>(fields + lane + at), WORTHS);
  return worth - load<f64>(PLACED_WORTHS + 8 * lane);
}

export function clearField(lane: i32): void {
  for (let at = lane; at < LANES * cells; at += LANES) if (load<u8>(FIELD + at) !== WALL_RANK) store<u8>(FIELD + at, 0);
  store<u8>(TOP_RANKS + lane, 0);
  store<i32>(TILE_COUNTS + 4 * lane, 0);
  store<f64>(PLACED_WORTHS + 8 * lane, 0);
}

export function snapshotBytes(): i32 {
  return 16 + cells;
}

export function saveField(lane: i32, snapshot: usize): void {
  store<f64>(snapshot, load<f64>(PLACED_WORTHS + 8 * lane));
  store<i32>(snapshot, load<i32>(TILE_COUNTS + 4 * lane), 8);
  store<i32>(snapshot, topRankOf(lane), 12);
  for (let cell = 0; cell < cells; cell++) store<u8>(snapshot + cell, load<u8>(lane + LANES * cell, FIELD), 16);
}

export function restoreField(lane: i32, snapshot: usize): void {
  store<f64>(PLACED_WORTHS + 8 * lane, load<f64>(snapshot));
  store<i32>(TILE_COUNTS + 4 * lane, load<i32>(snapshot, 8));
  store<u8>(TOP_RANKS + lane, load<i32>(snapshot, 12));
  for (let cell = 0; cell < cells; cell++) store<u8>(lane + LANES * cell, load<u8>(snapshot + cell, 16), FIELD);
}

/** Notes a lane's move, which `makeMoves` then makes. */
export function chooseMove(lane: i32, direction: i32, merges: i32, largestMade: i32): void {
  store<u8>(CHOSEN + lane, direction + 1);
  inline.always(count(lane, -merges, largestMade));
}

export function makeMoves(): void {
  const chosen = v128.load(CHOSEN);
  const stays = i8x16.eq(chosen, i8x16.splat(0));
  const left = i8x16.eq(chosen, i8x16.splat(1));
  const right = i8x16.eq(chosen, i8x16.splat(2));
  const up = i8x16.eq(chosen, i8x16.splat(3));
  const down = i8x16.eq(chosen, i8x16.splat(4));
  for (let at = 0; at < LANES * cells; at += LANES) {
    const across = v128.or(v128.and(v128.load(at, SLID), left), v128.and(v128.load(at, SLID + FIELD_BYTES), right));
    const upright = v128.or(
      v128.and(v128.load(at, SLID + 2 * FIELD_BYTES), up),
      v128.and(v128.load(at, SLID + 3 * FIELD_BYTES), down),
    );
    v128.store(at, v128.or(v128.or(across, upright), v128.and(v128.load(at, FIELD), stays)), FIELD);
  }
  v128.store(CHOSEN, i8x16.splat(0));
}

/** Draws a lane's next tile as rules/chance.ts does, which `placeTiles` then places. There must be room for it. */
export function drawTile(lane: i32): void {
  const product = inline.always(nextWord(RANDOM + 4 * lane)) * <u64>emptyCellsOf(lane);
  let kind = 0;
  for (let smaller = 0; smaller < kinds - 1; smaller++)
    kind += <i32>(<i64>(<u32>product) >= load<i64>(16 * smaller, ODDS));
  const rank = load<i32>(16 * kind, ODDS + 8);
  store<u8>(NEW_RANKS + lane, rank);
  store<u8>(EMPTIES_BEFORE + lane, <i32>(product >> 32));
  store<f64>(PLACED_WORTHS + 8 * lane, load<f64>(PLACED_WORTHS + 8 * lane) + load<f64>(8 * rank, WORTHS));
  inline.always(count(lane, 1, rank));
}

export function placeTiles(): void {
  const zero = i8x16.splat(0);
  const ranks = v128.load(NEW_RANKS);
  let emptiesBefore = v128.load(EMPTIES_BEFORE);
  for (let at = 0; at < LANES * cells; at += LANES) {
    const cell = v128.load(at, FIELD);
    v128.store(at, v128.or(cell, v128.and(ranks, i8x16.eq(v128.or(cell, emptiesBefore), zero))), FIELD);
    emptiesBefore = i8x16.add(emptiesBefore, i8x16.eq(cell, zero));
  }
  v128.store(NEW_RANKS, zero);
}

function count(lane: i32, addedTiles: i32, rank: i32): void {
  store<i32>(TILE_COUNTS + 4 * lane, load<i32>(TILE_COUNTS + 4 * lane) + addedTiles);
  store<u8>(TOP_RANKS + lane, max(rank, topRankOf(lane)));
}
