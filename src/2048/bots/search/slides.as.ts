// AssemblyScript. Sixteen 2048 fields side by side, so that one instruction works on all of them.
//
//                lane 0  lane 1  ...  lane 15
//     cell 0       3       3            3          a vector of ranks, one byte a lane
//     cell 1       1       2            0          the lanes differ in their new tiles only
//     ...
//
// The address of a lane's first cell names one field, whose cells lie LANES bytes apart.
// A network's kernel imports this file too, so it must have no static data.
// A direction is an index into L, R, U, D: bit 0 means toward the far wall, and bit 1 means along the columns.
import { firstOf, hasWalls, LINE_BYTES, lengthOf, linesEnd, linesStart } from './lines.as';
import { merged, merges, mergingLanes, rankAfter } from './merge.as';

export const LANES = 16;

/** Up to this length, a line is slid in all lanes at once. On a longer one it pays to slide just the lanes that differ. */
const LONGEST_AT_ONCE = 16;

/** Fills every lane of `target` with one field. */
export function spread(field: i32, target: i32, cells: i32): void {
  for (let at = 0; at < LANES * cells; at += LANES) v128.store(target + at, v128.load8_splat(field + at));
}

/** Fills lanes 8 to 15 with lanes 0 to 7 turned by half a circle. */
export function turnLowHalf(field: i32, cells: i32): void {
  for (let near = field, far = field + LANES * (cells - 1); near <= far; near += LANES, far -= LANES) {
    const one = v128.load(near);
    const other = v128.load(far);
    v128.store(near, i64x2.shuffle(one, other, 0, 2));
    v128.store(far, i64x2.shuffle(other, one, 0, 2));
  }
}

/**
 * Slides every lane of `source`, each a near copy of the field `origin`. Returns a bit for each lane that moved.
 * Given the address of `points`, an f32 for each lane, it adds each move's to them, and the lanes may differ freely.
 * It leaves the cells of walls in `target` as they are.
 */
export function slideLanes(
  origin: i32,
  source: i32,
  target: i32,
  rows: i32,
  columns: i32,
  direction: i32,
  points: i32 = 0,
): i32 {
  const alongRows = direction < 2;
  const length = alongRows ? columns : rows;
  const lineStep = alongRows ? LANES * columns : LANES;
  const cellStep = alongRows ? LANES : LANES * columns;
  const step = direction & 1 ? -cellStep : cellStep;
  const first = direction & 1 ? (length - 1) * cellStep : 0;
  const end = first + (alongRows ? rows : columns) * lineStep;
  let changes = i8x16.splat(0);
  if (hasWalls) changes = slideBetweenWalls(origin, source, target, direction >> 1, step);
  else if (length <= LONGEST_AT_ONCE || points) {
    for (let wall = first; wall < end; wall += lineStep) {
      changes = v128.or(changes, inline.always(slideAtOnce(source + wall, target + wall, step, length, points)));
    }
  } else {
    for (let wall = first; wall < end; wall += lineStep) {
      changes = v128.or(changes, slideLine(origin + wall, source + wall, target + wall, step, length));
    }
  }
  return i8x16.bitmask(i8x16.ne(changes, i8x16.splat(0)));
}

function slideBetweenWalls(origin: i32, source: i32, target: i32, axis: i32, step: i32): v128 {
  let changes = i8x16.splat(0);
  for (let line = linesStart(axis); line < linesEnd(axis); line += LINE_BYTES) {
    const length = lengthOf(line);
    const wall = LANES * firstOf(line) - min(step, 0) * (length - 1);
    changes = v128.or(
      changes,
      length <= LONGEST_AT_ONCE
        ? inline.always(slideAtOnce(source + wall, target + wall, step, length, 0))
        : slideLine(origin + wall, source + wall, target + wall, step, length),
    );
  }
  return changes;
}

/** A line of any length: slides the origin's for all lanes, then again for each lane that differs there. */
function slideLine(origin: i32, source: i32, target: i32, step: i32, length: i32): v128 {
  const end = step * length;
  let differences = i8x16.splat(0);
  inline.always(slideOneLane(origin, target, step, length));
  for (let at = 0; at !== end; at += step) {
    differences = v128.or(differences, v128.xor(v128.load(source + at), v128.load8_splat(origin + at)));
    v128.store(target + at, v128.load8_splat(target + at));
  }
  for (let lanes = i8x16.bitmask(i8x16.ne(differences, i8x16.splat(0))); lanes; lanes &= lanes - 1) {
    inline.always(slideOneLane(source + ctz(lanes), target + ctz(lanes), step, length));
  }
  let changes = i8x16.splat(0);
  for (let at = 0; at !== end; at += step) {
    changes = v128.or(changes, v128.xor(v128.load(source + at), v128.load(target + at)));
  }
  return changes;
}

function slideOneLane(source: i32, target: i32, step: i32, length: i32): void {
  let head = target;
  let mergeable = 0;
  for (let at = 0; at !== step * length; at += step) {
    const rank = <i32>load<u8>(source + at);
    store<u8>(target + at, 0);
    if (rank === 0) continue;
    if (inline.always(merges(mergeable, rank))) {
      store<u8>(head - step, inline.always(rankAfter(mergeable, rank, true)));
      mergeable = 0;
    } else {
      store<u8>(head, rank);
      mergeable = rank;
      head += step;
    }
  }
}

/** A line in all lanes at once, at a cost of its length squared. */
function slideAtOnce(source: i32, target: i32, step: i32, length: i32, points: i32): v128 {
  const last = target + step * (length - 1);
  // Merge, gaps or not. Each tile is held until the next one shows whether the two merge.
  let held = v128.load(source);
  for (let from = source + step, to = target; to !== last; from += step, to += step) {
    const cell = v128.load(from);
    const isGap = isEmpty(cell);
    const merging = inline.always(mergingLanes(held, cell));
    v128.store(to, inline.always(merged(v128.andnot(held, isGap), cell, v128.andnot(merging, isGap))));
    if (points) inline.always(addPoints(points, held, v128.andnot(merging, isGap)));
    held = v128.or(v128.and(held, isGap), v128.andnot(cell, merging));
  }
  v128.store(last, held);

  // Close the gaps, from the far end: what lies behind a cell is already packed, so one shift does it.
  for (let gap = last; gap !== target; ) {
    gap -= step;
    let staying = v128.load(gap);
    const closing = isEmpty(staying);
    for (let to = gap; to !== last; to += step) {
      const behind = v128.load(to + step);
      const moving = v128.and(behind, closing);
      v128.store(to, v128.or(staying, moving));
      staying = v128.xor(behind, moving);
    }
    v128.store(last, staying);
  }

  // The last cell cannot change alone.
  let changes = i8x16.splat(0);
  for (let from = source, to = target; to !== last; from += step, to += step) {
    changes = v128.or(changes, v128.xor(v128.load(from), v128.load(to)));
  }
  return changes;
}

/** Adds the tile one rank above `ranks`, in the lanes of `merging`. A rank plus 127 is its tile's exponent as an f32. */
function addPoints(points: i32, ranks: v128, merging: v128): void {
  const exponents = v128.and(i8x16.add(ranks, i8x16.splat(<i8>128)), merging);
  inline.always(addEightTiles(points, i16x8.extend_low_i8x16_u(exponents)));
  inline.always(addEightTiles(points + 32, i16x8.extend_high_i8x16_u(exponents)));
}

function addEightTiles(points: i32, exponents: v128): void {
  v128.store(points, f32x4.add(v128.load(points), i32x4.shl(i32x4.extend_low_i16x8_u(exponents), 23)));
  v128.store(points, f32x4.add(v128.load(points, 16), i32x4.shl(i32x4.extend_high_i16x8_u(exponents), 23)), 16);
}

function isEmpty(ranks: v128): v128 {
  return i8x16.eq(ranks, i8x16.splat(0));
}
