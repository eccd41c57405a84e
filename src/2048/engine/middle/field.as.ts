// AssemblyScript. The roomy fields of eight games, of up to 64 cells a side.
//
// A field is kept turned and mirrored, so that its latest move went left, and the latest one across that went up.
// Each line then begins with a run of tiles, and only the tiles that appeared since stand loose:
//
//     depth     0 1 2 3 4 5
//     line 0    3 1 2 4 . .       a run of length 4
//     line 1    4 . . . 1 .       a run of length 1, and a loose tile
//     line 2    . . . . . .
//
// Random play leaves a few dozen tiles near that corner. So tiles are moved in one game at a time, and only in the
// lines that hold any. All else needs only the lengths of the runs, and is done for all games at once.
import { GAMES, MAX_SIDE } from './offsets';
import { BACKWARD, COUNTING } from './vectors.as';

/** From a cell to the one in the next line. The two bytes of a cell's offset thus tell its depth and its line. */
export const LINE = 256;
/** The ranks. Two games share each 256 bytes, so that a u16 holds any offset. Each line has 64 zeros on either side. */
export const CELLS = memory.data((GAMES / 2) * MAX_SIDE * LINE + 2 * LINE, 64) + LINE;
/** For each game, a byte for each line: the length of its run. */
export const LENGTHS = memory.data(GAMES * MAX_SIDE, 64);
/** For each game, a u64: the lines whose runs may hold two equal neighbours. */
export const UNSETTLED = memory.data(8 * GAMES, 8);
/** For each game, 256 bytes: the offsets of its loose tiles as ascending u16s, and then NO_CELL. */
const LOOSE = memory.data(256 * GAMES, 2);
export const NO_CELL = 0xffff;

// Vectors with a lane for each game.
export const TOP_RANK = memory.data(16, 16);
/** All ones where the lines are the columns of the real field. */
export const TURNED = memory.data(16, 16);
/** All ones where the real field's left and right have changed places. */
export const MIRRORED = memory.data(16, 16);
/** The same for its top and bottom. */
export const UPSIDE_DOWN = memory.data(16, 16);

export let rows = 0;
export let columns = 0;
/** The larger of the two. */
export let side = 0;
/** Just over 2^20 / columns, so that a cell's row takes a multiplication and no division. */
export let perColumn = 0;

export function setSize(rowCount: i32, columnCount: i32): void {
  rows = rowCount;
  columns = columnCount;
  side = max(rows, columns);
  perColumn = (1 << 20) / columns + 1;
}

/** A field without tiles may stay turned as it is. */
export function clear(game: i32): void {
  for (let line = 0; line < side; line++) {
    for (let depth = 0; depth < side; depth += 16)
      v128.store(originOf(game) + LINE * line + depth, i8x16.splat(0), CELLS);
  }
  memory.fill(LENGTHS + MAX_SIDE * game, 0, MAX_SIDE);
  store<u64>(8 * game, 0, UNSETTLED);
  store<u16>(2 * game, 0, TOP_RANK);
}

/** The offset of the first cell in a game's first line. */
export function originOf(game: i32): i32 {
  return (game >> 1) * MAX_SIDE * LINE + (game & 1) * (LINE / 2);
}

export function isTurned(game: i32): bool {
  return load<u16>(2 * game, TURNED) !== 0;
}

export function lengthOf(game: i32, line: i32): i32 {
  return load<u8>(MAX_SIDE * game + line, LENGTHS);
}

export function lineOf(cell: i32): i32 {
  return (cell >> 8) & (MAX_SIDE - 1);
}

export function depthOf(cell: i32): i32 {
  return cell & (MAX_SIDE - 1);
}

export function looseTilesOf(game: i32): usize {
  return LOOSE + 256 * game;
}

/** Adds a tile after so many others of its move. */
export function addLooseTile(game: i32, cell: i32, rank: i32, placed: i32): void {
  store<u8>(cell, rank, CELLS);
  const first = looseTilesOf(game);
  let at = first + 2 * placed;
  store<u16>(at, NO_CELL, 2);
  if (placed > 0) for (; at > first && <i32>load<u16>(at - 2) > cell; at -= 2) store<u16>(at, load<u16>(at - 2));
  store<u16>(at, cell);
}

/** The lines with a loose tile in the `width` cells from this depth on, as bits. See `runsAt` for `flip`. */
export function looseLines(game: i32, depth: i32, width: u32, flip: i32 = 0): u64 {
  let lines: u64 = 0;
  let tile = looseTilesOf(game);
  do {
    const cell = load<u16>(tile);
    lines |= (<u64>(<u32>(depthOf(cell) - depth) < width)) << (lineOf(cell) ^ flip);
    tile += 2;
  } while (load<u16>(tile) !== NO_CELL);
  return lines;
}

/** The lines whose runs cover this depth, as bits. `flip` is 0, or 63 to have the bits in reverse order. */
export function runsAt(game: i32, depth: i32, flip: i32 = 0): u64 {
  const limit = i8x16.splat(<i8>depth);
  let lines = inline.always(longerFrom(game, 0, limit, flip));
  if (side > 16) {
    lines |= inline.always(longerFrom(game, 16, limit, flip));
    if (side > 32)
      lines |= inline.always(longerFrom(game, 32, limit, flip)) | inline.always(longerFrom(game, 48, limit, flip));
  }
  return lines;
}

function longerFrom(game: i32, line: i32, limit: v128, flip: i32): u64 {
  let lengths = v128.load(MAX_SIDE * game + line, LENGTHS);
  // Callers that leave `flip` out are compiled without the swizzle.
  if (!isConstant(flip)) lengths = i8x16.swizzle(lengths, v128.load(select(BACKWARD, COUNTING, flip)));
  return (<u64>(<u32>i8x16.bitmask(i8x16.gt_s(lengths, limit)))) << (line ^ (flip & 48));
}

/** The cells of this rank in the line that begins at this offset, as bits. Those past the line's end count as empty. */
export function cellsOfRank(start: i32, rank: i32): u64 {
  const wanted = i8x16.splat(<i8>rank);
  const first = inline.always(equalFrom(start, 0, wanted));
  if (side <= 16) return first | (rank === 0 ? ~(<u64>0xffff) : 0);
  return (
    first |
    inline.always(equalFrom(start, 16, wanted)) |
    inline.always(equalFrom(start, 32, wanted)) |
    inline.always(equalFrom(start, 48, wanted))
  );
}

function equalFrom(start: i32, depth: i32, wanted: v128): u64 {
  return (<u64>(<u32>i8x16.bitmask(i8x16.eq(v128.load(start + depth, CELLS), wanted)))) << depth;
}

export function tilesIn(start: i32): u64 {
  return ~inline.always(cellsOfRank(start, 0));
}

/** The cells of a line whose tile equals the next cell's, as bits. */
export function pairsIn(start: i32): u64 {
  let pairs = inline.always(pairsFrom(start, 0));
  if (side > 16) {
    pairs |= inline.always(pairsFrom(start, 16));
    if (side > 32) pairs |= inline.always(pairsFrom(start, 32)) | inline.always(pairsFrom(start, 48));
  }
  return pairs;
}

function pairsFrom(start: i32, depth: i32): u64 {
  const ranks = v128.load(start + depth, CELLS);
  const pairs = v128.andnot(i8x16.eq(ranks, v128.load(start + depth, CELLS + 1)), i8x16.eq(ranks, i8x16.splat(0)));
  return (<u64>(<u32>i8x16.bitmask(pairs))) << depth;
}
