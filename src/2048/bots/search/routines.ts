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

export const SEARCH_ROUTINES: Record<string, Routine> = { slideLines, slideAndSum };

function slideLines(code: SimdWriter, unrolling: Unrolling, source: Value, target: Value, direction: Value): Value {
  const slider = new Slider(code, unrolling, source);
  forEachLine(code, unrolling, direction, (cells) => storeRanks(code, target, cells, slider.slide(cells)));
  return slider.movedLanes();
}

/** Measures each line of the move as soon as that has slid, and keeps what the lines across them need. */
function slideAndSum(code: SimdWriter, unrolling: Unrolling, source: Value, direction: Value): Value {
  const slider = new Slider(code, unrolling, source);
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
    const [first = code.zeros(), ...others] = pairs;
    const kinship = others.reduce((sum, one) => code.addUpTo255(sum, one), first);
    code.store(at.ROW_KINSHIPS, kinship, slot);
    code.assign(slot, code.scalar('add', slot, code.whole(16)));
  };

  const along = code.scalar('and', direction, code.whole(2));
  const across = code.scalar('subtract', code.whole(2), along);
  const firstSlotOf = (way: Value): Value =>
    code.scalar('multiply', way, code.whole((at.COLUMN_KINSHIPS - at.ROW_KINSHIPS) / 2));

  const slot = firstSlotOf(along);
  forEachLine(code, unrolling, direction, (cells) => {
    const ranks = slider.slide(cells);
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
    putKinship(slot, marked);
  });
  code.store(at.EMPTY_CELLS, emptyCells);

  const slotAcross = firstSlotOf(across);
  forEachLine(code, unrolling, across, (cells) => {
    for (const [half, list] of halves.entries()) addHeights(half, kept(list, cells));
    putKinship(slotAcross, kept(at.MARKED_RANKS, cells));
  });
  return slider.movedLanes();
}

/** Slides the lines of a field, and notes in which lanes they change. */
class Slider {
  private readonly changes: Value;

  constructor(
    private readonly code: SimdWriter,
    private readonly unrolling: Unrolling,
    private readonly field: Value,
  ) {
    this.changes = code.zeros();
  }

  slide(cells: Value[]): Value[] {
    const { code, changes } = this;
    const before = ranksOn(code, this.field, cells);
    const after = slid(code, this.unrolling.merge, before);
    // The last cell cannot change alone.
    for (const [place, rank] of before.slice(0, -1).entries())
      code.accumulate('or', changes, code.xor(rank, after[place]));
    code.pin(changes);
    return after;
  }

  /** A bit for each. */
  movedLanes(): Value {
    const { code } = this;
    return code.scalar('subtract', code.whole(0xffff), code.scalar('laneBits', code.equal(this.changes, code.zeros())));
  }
}
