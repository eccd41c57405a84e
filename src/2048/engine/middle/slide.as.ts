// AssemblyScript. A move on each of the middle fields.
import { deal } from './deal.as';
import * as field from './field.as';
import { CELLS, LENGTHS, LINE, MIRRORED, NO_CELL, TOP_RANK, TURNED, UNSETTLED, UPSIDE_DOWN } from './field.as';
import { MAX_SIDE } from './offsets';
import { BACKWARD, each } from './vectors.as';

/** Each lane of `moves` is a set of one move. */
export function slide(games: i32, moves: v128): void {
  const isVertical = i16x8.gt_s(moves, inline.always(each(0b0011)));
  const toFarWall = i16x8.gt_s(v128.and(moves, inline.always(each(0b1010))), i16x8.splat(0));
  const mirrored = v128.load(MIRRORED);
  const upsideDown = v128.load(UPSIDE_DOWN);
  const crossing = games & i16x8.bitmask(v128.xor(isVertical, v128.load(TURNED)));
  // A move turns back if the latest one on its axis went to the other wall.
  const turningBack = i16x8.bitmask(v128.xor(toFarWall, v128.bitselect(upsideDown, mirrored, isVertical)));
  v128.store(TURNED, isVertical);
  v128.store(MIRRORED, v128.bitselect(mirrored, toFarWall, isVertical));
  v128.store(UPSIDE_DOWN, v128.bitselect(toFarWall, upsideDown, isVertical));

  // Each stage takes all its games in turn, which leaves the processor fewer branches to guess.
  const along = games ^ crossing;
  let unsettled = 0;
  for (let rest = along; rest !== 0; rest &= rest - 1)
    unsettled |= (<i32>inline.always(joinLooseTiles(ctz(rest)))) << ctz(rest);
  deal(crossing, turningBack);
  for (let rest = along & turningBack; rest !== 0; rest &= rest - 1) inline.always(reverseRuns(ctz(rest)));
  for (; unsettled !== 0; unsettled &= unsettled - 1) inline.always(mergeRuns(ctz(unsettled)));
}

/** Puts each loose tile at the end of its line's run. True if some run may then hold a pair. */
function joinLooseTiles(game: i32): bool {
  let unsettled = load<u64>(8 * game, UNSETTLED);
  let tile = field.looseTilesOf(game);
  do {
    const from = <i32>load<u16>(tile);
    const line = field.lineOf(from);
    const length = field.lengthOf(game, line);
    const to = from - field.depthOf(from) + length;
    const rank = load<u8>(from, CELLS);
    store<u8>(from, 0, CELLS);
    store<u8>(to, rank, CELLS);
    store<u8>(MAX_SIDE * game + line, length + 1, LENGTHS);
    unsettled |= (<u64>(load<u8>(to, CELLS - 1) === rank)) << line;
    tile += 2;
  } while (load<u16>(tile) !== NO_CELL);
  store<u64>(8 * game, unsettled, UNSETTLED);
  return unsettled !== 0;
}

function reverseRuns(game: i32): void {
  const origin = field.originOf(game);
  const backward = v128.load(BACKWARD);
  for (let lines = inline.always(field.runsAt(game, 1)); lines !== 0; lines &= lines - 1) {
    const start = origin + LINE * <i32>ctz(lines);
    const end = start + field.lengthOf(game, <i32>ctz(lines));
    // The zeros before the run become those after it.
    const last = i8x16.swizzle(v128.load(end, CELLS - 16), backward);
    if (end > start + 16) {
      const second = v128.load(end, CELLS - 32);
      const third = v128.load(end, CELLS - 48);
      const fourth = v128.load(end, CELLS - 64);
      v128.store(start, i8x16.swizzle(second, backward), CELLS + 16);
      v128.store(start, i8x16.swizzle(third, backward), CELLS + 32);
      v128.store(start, i8x16.swizzle(fourth, backward), CELLS + 48);
    }
    v128.store(start, last, CELLS);
  }
}

function mergeRuns(game: i32): void {
  let lines = load<u64>(8 * game, UNSETTLED);
  let unsettled: u64 = 0;
  do {
    const line = <i32>ctz(lines);
    const start = field.originOf(game) + LINE * line;
    let length = field.lengthOf(game, line);
    let pairs = inline.always(field.pairsIn(start));
    // Whether there is a pair would be a guess. Without one, the first round works on the zeros after the line.
    do {
      const merges = <i32>(pairs !== 0);
      const cell = start + <i32>ctz(pairs);
      const rank = <i32>load<u8>(cell, CELLS) + merges;
      const meetsEqual = <i32>(load<u8>(cell, CELLS - 1) === rank) | <i32>(load<u8>(cell, CELLS + 2) === rank);
      unsettled |= (<u64>(meetsEqual & merges)) << line;
      v128.store(cell, v128.load(cell, CELLS + 1), CELLS);
      if (length > 16)
        for (let at = cell + 16; at < start + length; at += 16) v128.store(at, v128.load(at, CELLS + 1), CELLS);
      store<u8>(cell, rank, CELLS);
      length -= merges;
      if (rank > <i32>load<u16>(2 * game, TOP_RANK)) store<u16>(2 * game, rank, TOP_RANK);
      // The tiles behind the merge have moved up by one.
      pairs = (pairs >> 1) & (~(<u64>1) << ctz(pairs));
    } while (pairs !== 0);
    store<u8>(MAX_SIDE * game + line, length, LENGTHS);
    lines &= lines - 1;
  } while (lines !== 0);
  store<u64>(8 * game, unsettled, UNSETTLED);
}
