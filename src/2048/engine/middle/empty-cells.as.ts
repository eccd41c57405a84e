// AssemblyScript. Finds the cell for a new tile on the middle field.
import * as field from './field.as';
import { countingFrom, lengthOf } from './lines.as';
import { MAX_SIDE } from './offsets';

/** Puts a tile on the cell that has `emptiesBefore` others before it in row order, of those that no run covers. */
export function placeOnEmptyCell(emptiesBefore: i32, rank: i32): void {
  // On an empty field the cell would lie in this row. Tiles can only move it later.
  let row = (emptiesBefore * field.perColumn) >>> 20;
  let column = emptiesBefore - row * field.columns + inline.always(tilesAbove(row));
  if (field.linesAreRows) {
    for (; column >= field.columns - lengthOf(field.along, row); row++)
      column -= field.columns - lengthOf(field.along, row);
    column += select(0, lengthOf(field.along, row), field.atFarWall);
  } else {
    let taken: u64;
    for (; ; row++) {
      taken = inline.always(field.crossingAt(row));
      if (column < field.columns - <i32>popcnt(taken)) break;
      column -= field.columns - <i32>popcnt(taken);
    }
    column = inline.always(nthBit(~taken, column));
  }
  inline.always(field.addLooseTile(row, column, rank));
}

/** How many of the runs' tiles stand in the rows above. */
function tilesAbove(row: i32): i32 {
  // Each line counts for its length, less `skipped` and at most `most`. Among rows, only those above count at all.
  const skipped = i8x16.splat(<i8>select(field.rows - row, 0, field.atFarWall & !field.linesAreRows));
  const most = i8x16.splat(<i8>select(MAX_SIDE, row, field.atFarWall | field.linesAreRows));
  const counted = i8x16.splat(<i8>select(row, MAX_SIDE, field.linesAreRows));
  let sums = i8x16.splat(0);
  for (let offset = 0; offset < field.lineCount; offset += 16) {
    const tiles = i8x16.min_u(i8x16.sub_sat_u(v128.load(field.along + offset), skipped), most);
    sums = i16x8.add(
      sums,
      i16x8.extadd_pairwise_i8x16_u(v128.and(tiles, i8x16.gt_s(counted, inline.always(countingFrom(offset))))),
    );
  }
  // The product's top quarter is the sum of all four.
  return <i32>(((i64x2.extract_lane(sums, 0) + i64x2.extract_lane(sums, 1)) * 0x0001000100010001) >>> 48);
}

/** The place of the set bit that has `before` others below it. */
function nthBit(bits: u64, before: i32): i32 {
  let place = inline.always(halved(bits, before, 0, 32));
  place = inline.always(halved(bits, before, place, 16));
  place = inline.always(halved(bits, before, place, 8));
  place = inline.always(halved(bits, before, place, 4));
  place = inline.always(halved(bits, before, place, 2));
  return inline.always(halved(bits, before, place, 1));
}

/** One step of a binary search: moves `place` up by `half` unless that passes the bit sought. */
function halved(bits: u64, before: i32, place: i32, half: i32): i32 {
  return select(place + half, place, <i32>popcnt(bits << (64 - half - place)) <= before);
}
