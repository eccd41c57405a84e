// The search's two inner loops, unrolled at run time. routines.as.ts declares them.
import type { SimdWriter, Value } from '../../engine/lanes/simd-writer.js';
import {
  forEachLine,
  heightsOf,
  massOf,
  mismatchOf,
  type Routine,
  ranksOn,
  riseOf,
  slid,
  slopeOf,
  storeRanks,
  Totals,
  type Unrolling,
} from './line-writer.js';
import * as at from './offsets.js';

export const SEARCH_ROUTINES: Record<string, Routine> = { slideLines, sumLines };

function slideLines(code: SimdWriter, unrolling: Unrolling, source: Value, target: Value, direction: Value): Value {
  const changes = code.zeros();
  forEachLine(code, unrolling, direction, (cells) => {
    const before = ranksOn(code, source, cells);
    const after = slid(code, unrolling.merge, before);
    storeRanks(code, target, cells, after);
    // The last cell cannot change alone.
    for (const [place, rank] of before.slice(0, -1).entries())
      code.accumulate('or', changes, code.xor(rank, after[place]));
  });
  return code.scalar('subtract', code.whole(0xffff), code.scalar('laneBits', code.equal(changes, code.zeros())));
}

function sumLines(code: SimdWriter, unrolling: Unrolling, field: Value): undefined {
  const totals = new Totals(code, 16, [at.RISE, at.SLOPE, at.MASS]);
  const emptyCells = code.zeros();
  const halves = [at.LOW_HEIGHTS, at.HIGH_HEIGHTS];
  const kept = (list: number, cells: Value[]): Value[] => cells.map((cell) => code.load(list, cell));
  const keep = (list: number, cells: Value[], values: Value[]): void => {
    for (const [place, cell] of cells.entries()) code.store(list, values[place], cell);
  };
  const addHeights = (half: number, heights: Value[]): void => {
    totals.add(at.RISE, half, riseOf(code, heights));
    totals.add(at.SLOPE, half, slopeOf(code, heights));
  };
  const putKinship = (slot: Value, ranks: Value[]): void => {
    const byMismatch = code.load(at.TABLE + at.KINSHIP_BY_MISMATCH);
    const pairs = ranks
      .slice(1)
      .map((far, near) => code.lookUp(byMismatch, mismatchOf(code, unrolling.merge, ranks[near], far)));
    code.store(0, pairs.length > 0 ? pairs.reduce((sum, one) => code.addUpTo255(sum, one)) : code.zeros(), slot);
    code.assign(slot, code.scalar('add', slot, code.whole(16)));
  };

  const rowSlot = code.whole(at.ROW_KINSHIPS);
  forEachLine(code, unrolling, code.whole(0), (cells) => {
    const ranks = ranksOn(code, field, cells);
    for (const [half, heights] of heightsOf(code, ranks).entries()) {
      keep(halves[half], cells, heights);
      addHeights(half, heights);
      totals.add(at.MASS, half, massOf(code, heights));
    }
    const marked = kept(at.SENTINELS, cells).map((sentinel, place) => {
      const isEmpty = code.equal(ranks[place], code.zeros());
      code.accumulate('subtract', emptyCells, isEmpty);
      return code.or(ranks[place], code.and(sentinel, isEmpty));
    });
    keep(at.MARKED_RANKS, cells, marked);
    putKinship(rowSlot, marked);
  });
  code.store(at.EMPTY_CELLS, emptyCells);

  const columnSlot = code.whole(at.COLUMN_KINSHIPS);
  forEachLine(code, unrolling, code.whole(2), (cells) => {
    for (const [half, list] of halves.entries()) addHeights(half, kept(list, cells));
    putKinship(columnSlot, kept(at.MARKED_RANKS, cells));
  });
}
