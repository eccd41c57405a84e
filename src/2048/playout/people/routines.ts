// The inner loops of people's features, unrolled at run time. measures.as.ts declares them.
// Each writes at `out`, as offsets.ts says.
import { range } from '../../../core/lists.js';
import * as lines from '../../bots/search/line-writer.js';
import { forEachLine, type Routine, ranksOn, Totals, type Unrolling } from '../../bots/search/line-writer.js';
import { LINE_LAYER } from '../../bots/search/offsets.js';
import type { SimdWriter, Value } from '../../engine/lanes/simd-writer.js';
import type { MergeRule } from '../../rules/merge.js';
import * as at from './offsets.js';

export const PEOPLE_ROUTINES: Record<string, Routine> = { weighTiles, slideAndCount, surveyLines };

const PAIRS_IN_A_BYTE = Math.floor(255 / at.VALUED_RANKS);

function weighTiles(code: SimdWriter, unrolling: Unrolling, field: Value, out: Value): undefined {
  const heightTotals = new Totals(code, 16, [at.DOUBLE_MASS, at.ROW_MOMENT, at.COLUMN_MOMENT], out);
  const valueTotals = new Totals(code, 32, [at.DOUBLE_VALUE, at.VALUE_ROW_MOMENT, at.VALUE_COLUMN_MOMENT], out);
  const valuesOf = valueReader(code, unrolling.merge);
  forAllLines(code, unrolling, field, out, ({ ranks, layer, axisOut }) => {
    for (const [half, heights] of lines.heightsOf(code, ranks).entries()) {
      const mass = lines.massOf(code, heights);
      heightTotals.add(at.DOUBLE_MASS, half, mass);
      heightTotals.add(at.ROW_MOMENT, half, code.multiply16(mass, code.spread16(layer)), axisOut);
    }
    const values = ranks.map(valuesOf).reduce((sum, one) => sum.map((part, index) => code.add32(part, one[index])));
    for (const [quarter, value] of values.entries()) {
      valueTotals.add(at.DOUBLE_VALUE, quarter, value);
      valueTotals.add(at.VALUE_ROW_MOMENT, quarter, code.multiply32(value, code.spread32(layer)), axisOut);
    }
  });
}

function slideAndCount(
  code: SimdWriter,
  unrolling: Unrolling,
  source: Value,
  target: Value,
  direction: Value,
  out: Value,
): undefined {
  const [merges, largestMade, movedTiles, movedLines, gappedLines] = range(0, 5).map(() => code.zeros());
  forEachLine(code, unrolling, direction, (cells) => {
    const before = ranksOn(code, source, cells);
    // A mask is -1, so subtracting it counts. A tile moves if it merges, or if any cell before it is empty or merges.
    let afterGap = code.equal(before[0], code.zeros());
    let [afterMerge, isGapped] = [code.zeros(), code.zeros()];
    const after = lines.slid(code, unrolling.merge, before, (isGap, isMerge, rank) => {
      afterMerge = code.or(afterMerge, isMerge);
      isGapped = code.or(isGapped, code.andNot(afterGap, isGap));
      code.accumulate('subtract', movedTiles, code.andNot(code.or(afterGap, afterMerge), isGap));
      code.accumulate('subtract', merges, isMerge);
      code.accumulate('max', largestMade, code.and(rank, isMerge));
      afterGap = code.or(afterGap, isGap);
    });
    code.accumulate('subtract', gappedLines, isGapped);
    code.accumulate('subtract', movedLines, code.or(isGapped, afterMerge));
    code.pin(merges, largestMade, movedTiles, movedLines, gappedLines);
    lines.storeRanks(code, target, cells, after);
  });
  code.store(at.MERGES, merges, out);
  code.store(at.LARGEST_MADE, largestMade, out);
  code.store(at.MOVED_TILES, movedTiles, out);
  code.store(at.MOVED_LINES, movedLines, out);
  code.store(at.GAPPED_LINES, gappedLines, out);
}

function surveyLines(code: SimdWriter, unrolling: Unrolling, field: Value, out: Value): undefined {
  const sums = [at.DOUBLE_MASS, at.ROW_MOMENT, at.COLUMN_MOMENT, at.RISE, at.SLOPE, at.STEPS, at.ROUGHNESS];
  const totals = new Totals(code, 16, sums, out);
  const [zero, one, largestPair] = [code.zeros(), code.bytes(1), code.zeros()];
  forAllLines(code, unrolling, field, out, ({ ranks, layer, axisOut }) => {
    for (const [half, heights] of lines.heightsOf(code, ranks).entries()) {
      totals.add(at.RISE, half, lines.riseOf(code, heights));
      totals.add(at.SLOPE, half, lines.slopeOf(code, heights));
      const mass = lines.massOf(code, heights);
      totals.add(at.DOUBLE_MASS, half, mass);
      totals.add(at.ROW_MOMENT, half, code.multiply16(mass, code.spread16(layer)), axisOut);
    }
    const pairs = ranks.slice(1).map((far, near) => {
      const lesser = code.min(ranks[near], far);
      const mismatch = lines.mismatchOf(code, unrolling.merge, ranks[near], far);
      code.accumulate('max', largestPair, code.and(lesser, code.equal(mismatch, zero)));
      return [code.and(lesser, code.equal(mismatch, one)), code.andNot(mismatch, code.equal(lesser, zero))];
    });
    code.pin(largestPair);
    for (let from = 0; from < pairs.length; from += PAIRS_IN_A_BYTE) {
      const [steps, roughness] = pairs
        .slice(from, from + PAIRS_IN_A_BYTE)
        .reduce((sums, terms) => sums.map((sum, index) => code.add(sum, terms[index])));
      for (const [half, sum] of lines.halvesOf(code, steps).entries()) totals.add(at.STEPS, half, sum);
      for (const [half, sum] of lines.halvesOf(code, roughness).entries()) totals.add(at.ROUGHNESS, half, sum);
    }
  });
  code.store(at.LARGEST_PAIR, largestPair, out);
}

/** The lines along rows, and then those along columns, for which `axisOut` leads from a row's moment to a column's. */
function forAllLines(
  code: SimdWriter,
  unrolling: Unrolling,
  field: Value,
  out: Value,
  body: (line: { ranks: Value[]; layer: Value; axisOut: Value }) => void,
): void {
  code.repeat(2, 2, (direction) => {
    const axisOut = code.scalar('add', out, code.scalar('multiply', direction, code.whole(at.AXIS_BYTES / 2)));
    forEachLine(code, unrolling, direction, (cells, entry) =>
      body({ ranks: ranksOn(code, field, cells), layer: code.loadWhole(LINE_LAYER, entry, 16), axisOut }),
    );
  });
}

/** Returns the function that looks up the values of sixteen ranks, byte by byte, as four vectors. */
function valueReader(code: SimdWriter, { tileOf }: MergeRule): (ranks: Value) => Value[] {
  const readers = [0, 8, 16].map((shift) => {
    const byteOf = (rank: number): number => (tileOf(rank) >>> shift) & 255;
    // A table has sixteen entries, and an index outside it looks up 0.
    const tables = range(0, at.VALUED_RANKS / 16)
      .map((index) => 16 * index)
      .filter((first) => range(first, first + 16).some(byteOf))
      .map((first) => ({ first: first > 0 && code.bytes(first), bytes: code.table((rank) => byteOf(first + rank)) }));
    return (ranks: Value): Value =>
      tables
        .map(({ first, bytes }) => code.lookUp(bytes, first === false ? ranks : code.subtract(ranks, first)))
        .reduce((found, other) => code.or(found, other));
  });
  return (ranks) => {
    const [low, middle, high] = readers.map((read) => read(ranks));
    const uppers = lines.halvesOf(code, high);
    return code.interleave(low, middle, 1).flatMap((lower, half) => code.interleave(lower, uppers[half], 2));
  };
}
