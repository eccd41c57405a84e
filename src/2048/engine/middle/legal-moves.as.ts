// AssemblyScript. The legal moves on the middle fields.
//
// A way is a move on the field as it is kept. In a set of ways, bit 0 is toward depth 0 and bit 1 away from it; bit 2
// is toward line 0 and bit 3 away from it.
import * as field from './field.as';
import { CELLS, LINE, MIRRORED, TURNED, UNSETTLED, UPSIDE_DOWN } from './field.as';
import { EXTENTS } from './new-tiles.as';
import { GAMES, MAX_SIDE } from './offsets';
import { each, lanesOf } from './vectors.as';

const ALONG = 0b0011;
const ACROSS = 0b1100;

/** A vector with each game's legal moves, as bits with L lowest. */
export const LEGAL = memory.data(16, 16);
const WAYS = memory.data(16, 16);

/** Call it after `addTiles`, with what that returns. */
export function findLegalMoves(games: i32, tiles: v128): void {
  const ways = inline.always(obviousWays(tiles));
  const all = inline.always(each(15));
  v128.store(WAYS, ways);
  v128.store(LEGAL, v128.bitselect(all, v128.load(LEGAL), inline.always(lanesOf(games))));
  for (let rest = games & ~i16x8.bitmask(i16x8.eq(ways, all)); rest !== 0; rest &= rest - 1)
    store<u16>(2 * ctz(rest), exactMoves(ctz(rest), load<u16>(2 * ctz(rest), WAYS)), LEGAL);
}

/** A quick subset of the legal ways, usually all. A line's last tile can move toward a line that does not reach as far. */
function obviousWays(tiles: v128): v128 {
  const turned = v128.load(TURNED);
  const first = v128.load8x8_u(EXTENTS);
  let covered = first;
  let rise = i16x8.splat(0);
  for (let at = GAMES, end = GAMES * field.side, previous = first; at < end; at += GAMES) {
    const extent = v128.load8x8_u(at, EXTENTS);
    covered = i16x8.add(covered, extent);
    rise = v128.or(rise, i16x8.gt_s(extent, previous));
    previous = extent;
  }
  const lastRow = v128.load8x8_u(GAMES * field.rows, EXTENTS - GAMES);
  const last = v128.bitselect(v128.load8x8_u(GAMES * field.columns, EXTENTS - GAMES), lastRow, turned);
  const length = v128.bitselect(inline.always(each(field.rows)), inline.always(each(field.columns)), turned);
  const hasRoom = v128.and(i16x8.gt_s(first, i16x8.splat(0)), i16x8.gt_s(length, first));
  // Each mask is -1 or 0, so doubling the set and subtracting the mask appends a bit.
  let ways = i16x8.neg(i16x8.gt_s(first, last));
  ways = i16x8.sub(i16x8.add(ways, ways), rise);
  ways = i16x8.sub(i16x8.add(ways, ways), hasRoom);
  return i16x8.sub(i16x8.add(ways, ways), i16x8.gt_s(covered, tiles));
}

function exactMoves(game: i32, ways: i32): i32 {
  if ((ways & ALONG) !== ALONG) ways = inline.always(withWaysAlong(game, ways));
  if ((ways & ACROSS) !== ACROSS) ways = inline.always(withWaysAcross(game, ways));
  const moves = select((ways >> 2) | ((ways & ALONG) << 2), ways, field.isTurned(game));
  // On an axis whose ends have changed places, a move without its opposite becomes that opposite.
  const swapped = (load<u16>(2 * game, MIRRORED) & 0b0001) | (load<u16>(2 * game, UPSIDE_DOWN) & 0b0100);
  return moves ^ (0b11 * ((moves ^ (moves >> 1)) & swapped));
}

/** `ways` must hold bit 0 if any line has a gap before a tile. */
function withWaysAlong(game: i32, ways: i32): i32 {
  const allDepths = ~(<u64>0) >> (64 - select(field.rows, field.columns, field.isTurned(game)));
  let lines = load<u64>(8 * game, UNSETTLED) | inline.always(field.looseLines(game, 0, MAX_SIDE));
  if ((ways & 0b0010) === 0) lines |= inline.always(field.runsAt(game, 0));
  for (; lines !== 0; lines &= lines - 1) {
    const start = field.originOf(game) + LINE * <i32>ctz(lines);
    const tiles = inline.always(field.tilesIn(start));
    ways |= (<i32>(((tiles << 1) & ~tiles & allDepths) !== 0)) << 1;
    ways |= select(ALONG, 0, inline.always(field.pairsIn(start)) !== 0);
  }
  return ways;
}

function withWaysAcross(game: i32, ways: i32): i32 {
  const lastLine = select(field.columns, field.rows, field.isTurned(game)) - 1;
  for (let depth = 0; depth < field.side; depth += 16) {
    const runs = inline.always(field.runsAt(game, depth));
    for (let lines = runs | inline.always(field.looseLines(game, depth, 16)); lines !== 0; lines &= lines - 1) {
      const line = <i32>ctz(lines);
      const cells = field.originOf(game) + LINE * line + depth;
      const ranks = v128.load(cells, CELLS);
      ways |= (<i32>(line > 0) & inline.always(canEnter(ranks, v128.load(cells, CELLS - LINE)))) << 2;
      ways |= (<i32>(line < lastLine) & inline.always(canEnter(ranks, v128.load(cells, CELLS + LINE)))) << 3;
      if ((ways & ACROSS) === ACROSS) return ways;
    }
  }
  return ways;
}

/** 1 if a tile among `ranks` has an empty cell or its equal beside it. */
function canEnter(ranks: v128, beside: v128): i32 {
  return <i32>v128.any_true(v128.and(ranks, v128.or(i8x16.eq(beside, ranks), i8x16.eq(beside, i8x16.splat(0)))));
}
