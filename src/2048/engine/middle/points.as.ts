// AssemblyScript. The points that moves on a middle field would score. Opposite moves score alike.
import * as field from './field.as';
import { CELLS, LINE, NO_CELL, UNSETTLED } from './field.as';
import { MAX_SIDE } from './offsets';
import { bitsBelow } from './vectors.as';

/** Lists the vectors of cells in which a tile merges across the lines, and for each a u16 with those tiles as bits. */
const MERGING_RANKS = memory.data(MAX_SIDE * MAX_SIDE + 16, 16);
const MERGING_BITS = memory.data((MAX_SIDE * MAX_SIDE) / 8 + 8, 8);

/** Above 0 if a move left or right scores more than one up or down, and below if less. */
export function horizontalLead(game: i32): i64 {
  const lead = <i64>(inline.always(pointsAlong(game)) - inline.always(pointsAcross(game)));
  return select(-lead, lead, field.isTurned(game));
}

function pointsAlong(game: i32): u64 {
  let points: u64 = 0;
  for (let lines = load<u64>(8 * game, UNSETTLED); lines !== 0; lines &= lines - 1) {
    const start = field.originOf(game) + LINE * <i32>ctz(lines);
    let pairs = inline.always(field.pairsIn(start)) & bitsBelow(field.lengthOf(game, <i32>ctz(lines)) - 1);
    // Without a pair, the first round reads a zero after the line. A branch for that would be a guess.
    do {
      points += (2 * <u64>(pairs !== 0)) << load<u8>(start + <i32>ctz(pairs), CELLS);
      pairs &= ~((<u64>3) << ctz(pairs));
    } while (pairs !== 0);
  }
  let tile = field.looseTilesOf(game);
  do {
    points += inline.always(pointsOfLooseTile(load<u16>(tile)));
    tile += 2;
  } while (load<u16>(tile) !== NO_CELL);
  return points;
}

/** A loose tile makes a further pair if an odd number of its equals come right before it. */
function pointsOfLooseTile(cell: i32): u64 {
  const depth = field.depthOf(cell);
  const rank = load<u8>(cell, CELLS);
  const equals = inline.always(field.cellsOfRank(cell - depth, rank)) & bitsBelow(depth);
  const others = inline.always(field.tilesIn(cell - depth)) & bitsBelow(depth) & ~equals;
  return (2 * (popcnt(equals >> (64 - clz(others))) & 1)) << rank;
}

/** Finds the merges as `deal` does. They are listed first and added up after, which takes fewer branches. */
function pointsAcross(game: i32): u64 {
  let listed = 0;
  // Past the longest run, only two loose tiles can merge.
  const hasSeveralLoose = load<u16>(field.looseTilesOf(game), 2) !== NO_CELL;
  for (let depth = 0; depth < field.side; depth += 16) {
    const runs = inline.always(field.runsAt(game, depth));
    if (runs === 0 && !hasSeveralLoose) break;
    const first = field.originOf(game) + depth;
    let mergeable = i8x16.splat(-1);
    for (let lines = runs | inline.always(field.looseLines(game, depth, 16)); lines !== 0; lines &= lines - 1) {
      const ranks = v128.load(first + LINE * <i32>ctz(lines), CELLS);
      const merges = i8x16.eq(ranks, mergeable);
      mergeable = v128.or(v128.or(ranks, v128.and(mergeable, i8x16.eq(ranks, i8x16.splat(0)))), merges);
      const bits = i8x16.bitmask(merges);
      v128.store(16 * listed, ranks, MERGING_RANKS);
      store<u64>(2 * listed, <u32>bits, MERGING_BITS);
      listed += <i32>(bits !== 0);
    }
  }
  let points: u64 = 0;
  for (let at = 0; at < listed; at += 4) {
    for (let bits = load<u64>(2 * at, MERGING_BITS); bits !== 0; bits &= bits - 1)
      points += (<u64>2) << load<u8>(16 * at + <i32>ctz(bits), MERGING_RANKS);
  }
  return points;
}
