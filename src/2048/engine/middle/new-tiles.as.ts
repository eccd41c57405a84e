// AssemblyScript. The middle kernel's new tiles: chance.ts for all its games at once, from the lengths of their runs.
import { drawBelow, leftLessThan } from './draws.as';
import * as field from './field.as';
import { LENGTHS, MIRRORED, TOP_RANK, TURNED, UPSIDE_DOWN } from './field.as';
import { GAMES, MAX_LOOSE_TILES, MAX_SIDE } from './offsets';
import { each, highPairs, lanesOf, lowPairs } from './vectors.as';

/** For each line, a byte for each game: the length of its run. */
const RUNS = memory.data(GAMES * MAX_SIDE, 16);
/** The same, but up to the line's last tile, loose or not. */
export const EXTENTS = memory.data(GAMES * MAX_SIDE, 16);
/** For each game, a u64: the worth of the tiles that were placed. */
export const PLACED_WORTH = memory.data(8 * GAMES, 8);
/** For each kind of new tile, the smallest first: | threshold: i64 | rank: i64 |. */
const KINDS = memory.data(16 * 32, 8);
/** For each of a move's tiles so far, a vector: its index among the cells that were empty at its turn. */
const PICKS = memory.data(16 * MAX_LOOSE_TILES, 16);
// Vectors with a lane for each game: its `originOf`, and its new tile's cell and rank.
const ORIGINS = memory.data<u16>([0x0000, 0x0080, 0x4000, 0x4080, 0x8000, 0x8080, 0xc000, 0xc080], 16);
const NEW_CELL = memory.data(16, 16);
const NEW_RANK = memory.data(16, 16);

let kindsEnd = KINDS;

export function addSpawn(rank: i32, threshold: f64): void {
  store<i64>(kindsEnd, <i64>threshold);
  store<i64>(kindsEnd, rank, 8);
  kindsEnd += 16;
}

/** What the merges that make a tile from 2s score. */
export function worthOf(rank: i32): u64 {
  return (<u64>(rank - 1)) << rank;
}

/** Adds so many tiles to each of these games, as far as there is room. Returns how many tiles each then has. */
export function addTiles(games: i32, count: i32): v128 {
  inline.always(transposeLengths());
  const cells = inline.always(each(field.rows * field.columns));
  const inRuns = inline.always(tilesAbove(inline.always(each(field.rows))));
  let tiles = inRuns;
  for (let placed = 0; placed < count; placed++) {
    const drawing = v128.and(inline.always(lanesOf(games)), i16x8.gt_s(cells, tiles));
    if (!v128.any_true(drawing)) break;
    let pick = inline.always(drawBelow(i16x8.sub(cells, tiles), drawing));
    tiles = i16x8.sub(tiles, drawing);
    v128.store(16 * placed, pick, PICKS);
    // Each earlier tile at or before the cell pushes it on by one.
    for (let earlier = placed - 1; earlier >= 0; earlier--)
      pick = i16x8.sub(pick, i16x8.le_s(v128.load(16 * earlier, PICKS), pick));
    const ranks = v128.and(inline.always(drawnRanks()), drawing);
    v128.store(NEW_RANK, ranks);
    v128.store(TOP_RANK, i16x8.max_s(v128.load(TOP_RANK), ranks));
    v128.store(NEW_CELL, inline.always(openCell(pick, i16x8.sub(cells, inRuns), inRuns, drawing)));
    for (let rest = i16x8.bitmask(drawing); rest !== 0; rest &= rest - 1) inline.always(place(ctz(rest), placed));
  }
  return tiles;
}

function drawnRanks(): v128 {
  let ranks = v128.load16_splat(KINDS, 8);
  for (let kind = KINDS + 16; kind < kindsEnd; kind += 16)
    ranks = v128.bitselect(ranks, v128.load16_splat(kind, 8), inline.always(leftLessThan(load<i64>(kind - 16))));
  return ranks;
}

function place(game: i32, placed: i32): void {
  const cell = <i32>load<u16>(2 * game, NEW_CELL);
  const rank = <i32>load<u16>(2 * game, NEW_RANK);
  inline.always(field.addLooseTile(game, cell, rank, placed));
  store<u64>(8 * game, load<u64>(8 * game, PLACED_WORTH) + worthOf(rank), PLACED_WORTH);
  const entry = GAMES * field.lineOf(cell) + game;
  store<u8>(entry, max(<i32>load<u8>(entry, EXTENTS), field.depthOf(cell) + 1), EXTENTS);
}

/** The offset of the cell that has `pick` others before it in the real field's row order, of those that no run covers. */
function openCell(pick: v128, openCells: v128, inRuns: v128, drawing: v128): v128 {
  const columns = inline.always(each(field.columns));
  const upsideDown = v128.load(UPSIDE_DOWN);
  const before = inline.always(fromOtherEnd(pick, openCells, upsideDown));
  // The search starts as if all tiles came before the cell, and steps back over those that do not, which are few.
  let index = i16x8.add(before, inRuns);
  let row: v128;
  let above: v128;
  do {
    row = inline.always(rowOf(index));
    above = inline.always(tilesAbove(row));
    index = i16x8.add(before, above);
  } while (v128.any_true(v128.and(drawing, i16x8.lt_s(index, i16x8.mul(row, columns)))));

  const inRow = i16x8.sub(inline.always(tilesAbove(i16x8.sub(row, i8x16.splat(-1)))), above);
  // Counting from the last cell has mirrored each row too.
  const isMirrored = v128.xor(upsideDown, v128.load(MIRRORED));
  const left = inline.always(
    fromOtherEnd(i16x8.sub(index, i16x8.mul(row, columns)), i16x8.sub(columns, inRow), isMirrored),
  );
  const inRows = i16x8.add(i16x8.shl(row, 8), i16x8.add(left, inRow));
  const inColumns = i16x8.add(i16x8.shl(inline.always(openLine(left, row)), 8), row);
  return i16x8.add(v128.bitselect(inColumns, inRows, v128.load(TURNED)), v128.load(ORIGINS));
}

/** Where `mask` is all ones, turns an index into the one that counts from the other end. */
function fromOtherEnd(index: v128, count: v128, mask: v128): v128 {
  return i16x8.add(v128.xor(index, mask), v128.and(count, mask));
}

/** Divides by a multiplication, which is exact for any cell. */
function rowOf(index: v128): v128 {
  const factor = i32x4.splat(field.perColumn);
  const low = i32x4.shr_u(i32x4.mul(i32x4.extend_low_i16x8_u(index), factor), 20);
  return i16x8.narrow_i32x4_u(low, i32x4.shr_u(i32x4.mul(i32x4.extend_high_i16x8_u(index), factor), 20));
}

/** How many of the runs' tiles stand in the rows above. */
function tilesAbove(row: v128): v128 {
  // A column counts up to that row. A row counts in full or not at all, so there the limit falls by 64 with each.
  const turned = v128.load(TURNED);
  const fall = v128.andnot(inline.always(each(MAX_SIDE)), turned);
  let limit = v128.bitselect(row, i16x8.shl(row, 6), turned);
  let tiles = i16x8.splat(0);
  let at = 0;
  do {
    const next = i16x8.sub_sat_u(limit, fall);
    const pair = i16x8.add(
      i16x8.min_s(v128.load8x8_u(at, RUNS), limit),
      i16x8.min_s(v128.load8x8_u(at, RUNS + GAMES), next),
    );
    tiles = i16x8.add(tiles, pair);
    limit = i16x8.sub_sat_u(next, fall);
    at += 2 * GAMES;
  } while (at < GAMES * field.side);
  return tiles;
}

/** The line that has `before` others before it, of those whose runs do not reach this depth. */
function openLine(before: v128, depth: v128): v128 {
  const ones = i8x16.splat(-1);
  const limit = i16x8.sub(depth, ones);
  let line = i16x8.splat(0);
  for (let at = 0, end = GAMES * field.columns; at < end; at += GAMES) {
    before = i16x8.add(before, i16x8.gt_s(limit, v128.load8x8_u(at, RUNS)));
    line = i16x8.sub(line, i16x8.gt_s(before, ones));
  }
  return line;
}

/** Fills RUNS and EXTENTS. Interleaving the games' vectors three times sorts their bytes by line. */
function transposeLengths(): void {
  for (let line = 0; line < field.side; line += 16) {
    const runs = RUNS + GAMES * line;
    const extents = EXTENTS + GAMES * line;
    inline.always(interleave(LENGTHS + line, MAX_SIDE, runs));
    inline.always(interleave(runs, 16, extents));
    inline.always(interleave(extents, 16, runs));
    inline.always(copy(runs, extents));
    inline.always(copy(runs + 64, extents + 64));
  }
}

function copy(from: usize, to: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  v128.store(to, v128.load(from, 32), 32);
  v128.store(to, v128.load(from, 48), 48);
}

/** Interleaves the bytes of four vectors with those of the next four. */
function interleave(from: usize, stride: usize, to: usize): void {
  inline.always(storePairs(to, v128.load(from), v128.load(from + 4 * stride)));
  inline.always(storePairs(to + 32, v128.load(from + stride), v128.load(from + 5 * stride)));
  inline.always(storePairs(to + 64, v128.load(from + 2 * stride), v128.load(from + 6 * stride)));
  inline.always(storePairs(to + 96, v128.load(from + 3 * stride), v128.load(from + 7 * stride)));
}

function storePairs(to: usize, first: v128, second: v128): void {
  v128.store(to, inline.always(lowPairs(first, second)));
  v128.store(to, inline.always(highPairs(first, second)), 16);
}
