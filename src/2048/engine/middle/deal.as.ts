// AssemblyScript. A move across a middle field's lines, which deals their tiles out to the lines that cross them.
import * as field from './field.as';
import { CELLS, LENGTHS, LINE, TOP_RANK, UNSETTLED } from './field.as';
import { GAMES, MAX_SIDE } from './offsets';
import { COUNTING, highPairs, lowPairs } from './vectors.as';

const MOST_DEALT = GAMES * MAX_SIDE * MAX_SIDE + 16;
/** For each tile on its way, its rank as a byte, and the offset of its new cell as a u16. */
const DEALT_RANK = memory.data(MOST_DEALT, 16);
const DEALT_CELL = memory.data(2 * MOST_DEALT, 16);
const NEW_LENGTHS = memory.data(MAX_SIDE, 16);

/** In these games the tiles move toward line 0, or toward the last line in those that turn back. */
export function deal(games: i32, turningBack: i32): void {
  let dealt = 0;
  for (; games !== 0; games &= games - 1) {
    const game = ctz(games);
    store<u64>(8 * game, 0, UNSETTLED);
    const flip = ((turningBack >> game) & 1) * (MAX_SIDE - 1);
    let depth = 0;
    // Once no run reaches a depth, none reaches further.
    let runs = ~(<u64>0);
    do {
      if (runs !== 0) runs = inline.always(field.runsAt(game, depth, flip));
      const lines = runs | inline.always(field.looseLines(game, depth, 16, flip));
      if (lines === 0) v128.store(depth, i8x16.splat(0), NEW_LENGTHS);
      else dealt = inline.always(gather(game, depth, lines, flip, dealt));
      depth += 16;
    } while (depth < field.side);
    do {
      depth -= 16;
      v128.store(MAX_SIDE * game + depth, v128.load(depth, NEW_LENGTHS), LENGTHS);
    } while (depth > 0);
  }

  // Tiles are put down eight at a time, to avoid mispredictions. Past the list's end, that writes a 0 over a 0.
  v128.store(dealt, i8x16.splat(0), DEALT_RANK);
  v128.store(2 * dealt, i8x16.splat(-1), DEALT_CELL);
  for (let at = 0; at < dealt; at += 8) {
    inline.always(putFour(load<u64>(2 * at, DEALT_CELL), load<u32>(at, DEALT_RANK)));
    inline.always(putFour(load<u64>(2 * at, DEALT_CELL + 8), load<u32>(at, DEALT_RANK + 4)));
  }
}

function putFour(cells: u64, ranks: u32): void {
  store<u8>(<u16>cells, ranks, CELLS);
  store<u8>(<u32>cells >> 16, ranks >> 8, CELLS);
  store<u8>(<u16>(cells >> 32), ranks >> 16, CELLS);
  store<u8>(<u32>(cells >> 48), ranks >> 24, CELLS);
}

/**
 * Takes the tiles in 16 cells of each line off the field, and lists them after the `dealt` others. Returns the list's
 * new length. Each byte of a vector stands for a crossing line, so those make their merges at once, without a branch.
 * Bit i of `lines` stands for line i ^ flip.
 */
function gather(game: i32, depth: i32, lines: u64, flip: i32, dealt: i32): i32 {
  const none = i8x16.splat(0);
  const origin = field.originOf(game);
  // The high and the low byte of the offset of each crossing line's next cell.
  const crossings = i8x16.add(i8x16.splat(<i8>((origin >> 8) + depth)), v128.load(COUNTING));
  const starts = i8x16.splat(<i8>origin);
  let ends = starts;
  // The rank that may still merge. All ones is the rank of no cell.
  let mergeable = i8x16.eq(none, none);
  let highestMerged = none;
  const first = origin + depth + LINE * flip;
  do {
    const cells = first ^ (LINE * <i32>ctz(lines));
    const ranks = v128.load(cells, CELLS);
    v128.store(cells, none, CELLS);
    const isTile = i8x16.gt_s(ranks, none);
    // All ones is also -1. A tile that merges is a rank higher, and is put over the one before it.
    const merges = i8x16.eq(ranks, mergeable);
    const depths = i8x16.add(ends, merges);
    v128.store(dealt, i8x16.sub(ranks, merges), DEALT_RANK);
    v128.store(2 * dealt, inline.always(lowPairs(depths, crossings)), DEALT_CELL);
    v128.store(2 * dealt, inline.always(highPairs(depths, crossings)), DEALT_CELL + 16);
    // The list keeps all up to the last tile. A gap before that only puts a 0 at the end of a run.
    dealt += 32 - clz(i8x16.bitmask(isTile));
    ends = i8x16.sub(depths, isTile);
    mergeable = v128.or(v128.or(ranks, v128.andnot(mergeable, isTile)), merges);
    highestMerged = i8x16.max_u(highestMerged, v128.and(ranks, merges));
    lines &= lines - 1;
  } while (lines !== 0);
  v128.store(depth, i8x16.sub(ends, starts), NEW_LENGTHS);
  const merged = (<u64>(<u32>i8x16.bitmask(i8x16.gt_s(highestMerged, none)))) << depth;
  store<u64>(8 * game, load<u64>(8 * game, UNSETTLED) | merged, UNSETTLED);
  if (i8x16.bitmask(i8x16.eq(highestMerged, v128.load8_splat(2 * game, TOP_RANK))) !== 0)
    store<u16>(2 * game, load<u16>(2 * game, TOP_RANK) + 1, TOP_RANK);
  return dealt;
}
