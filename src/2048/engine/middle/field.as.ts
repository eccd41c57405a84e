// AssemblyScript. A roomy field of up to 64 cells a side, which is only ever moved and given new tiles.
//
// As on the packed field, the latest move left each line's tiles as a run against one wall, and the tiles that
// appeared since stand loose. A move first lines all tiles up on its axis, and then makes the merges. The loops
// work on bit sets and vectors, since most of a move's time would otherwise go to mispredicted branches.
//
// A direction is an index into L, R, U, D: bit 0 means toward the far wall, and bit 1 means along the columns.
import { deal } from './deal.as';
import {
  bit,
  empty,
  insert,
  LINES_BYTES,
  lengthOf,
  longerThan,
  occupiedOf,
  pairsIn,
  remove,
  runOf,
  setMarks,
  unsettledOf,
} from './lines.as';
import { MAX_LOOSE_TILES } from './offsets';

/** In row order, each as | line | place in it | rank | where it joins a run |. */
export const LOOSE = memory.data(4 * MAX_LOOSE_TILES, 4);
export const PLACE = 1;
const RANK = 2;
const INDEX = 3;

export let score: u64 = 0;
export let topRank = 0;
export let emptyCells = 0;
export let rows = 0;
export let columns = 0;
/** Just over 2^20 / columns, so that a cell's row takes a multiplication and no division. */
export let perColumn = 0;
/** The lines of the latest move's axis, and those that cross them. */
export let along = memory.data(16 + LINES_BYTES, 16) + 16;
export let across = memory.data(16 + LINES_BYTES, 16) + 16;
export let linesAreRows = true;
export let lineCount = 0;
export let lineLength = 0;
export let atFarWall = false;
export let looseEnd = LOOSE;
/** Whether both `along` and `across` already hold the loose tiles. */
let isLinedUp = false;

export function clear(rowCount: i32, columnCount: i32): void {
  lineCount = rows = rowCount;
  lineLength = columns = columnCount;
  perColumn = (1 << 20) / columns + 1;
  emptyCells = rows * columns;
  score = topRank = 0;
  linesAreRows = true;
  isLinedUp = atFarWall = false;
  looseEnd = LOOSE;
  empty(along);
}

/** Tiles must be added in row order. */
export function addLooseTile(row: i32, column: i32, rank: i32): void {
  store<u8>(looseEnd, select(row, column, linesAreRows));
  store<u8>(looseEnd, select(column, row, linesAreRows), PLACE);
  store<u8>(looseEnd, rank, RANK);
  looseEnd += 4;
  emptyCells--;
  topRank = max(topRank, rank);
}

export function slide(direction: i32): void {
  if (direction < 2 === linesAreRows) {
    if (!isLinedUp) inline.always(lineUpAlong());
  } else {
    if (!isLinedUp) inline.always(lineUpAcross());
    const crossed = along;
    along = across;
    across = crossed;
    const count = lineCount;
    lineCount = lineLength;
    lineLength = count;
    linesAreRows = !linesAreRows;
  }
  atFarWall = <bool>(direction & 1);
  isLinedUp = false;
  looseEnd = LOOSE;
  inline.always(merge());
}

/** Lines the tiles up on both axes, to find their merges. This loses the tiles' places, until the next slide. */
export function lineUpBothWays(): void {
  if (isLinedUp) return;
  lineUpAcross();
  lineUpAlong();
  isLinedUp = true;
}

/** Adds each loose tile to its run. */
function lineUpAlong(): void {
  for (let tile = LOOSE; tile < looseEnd; tile += 4)
    store<u8>(tile, select(0, lengthOf(along, load<u8>(tile)), atFarWall), INDEX);
  inline.always(insertLooseTiles(along, 0));
}

/** Deals the tiles out to the crossing lines. */
function lineUpAcross(): void {
  inline.always(empty(across));
  for (let depth = 0, lines = occupiedOf(along); lines !== 0; depth += 16) {
    inline.always(deal(along, across, lines, lineLength, depth, atFarWall));
    lines = inline.always(longerThan(along, lineCount, depth + 16));
  }
  for (let tile = LOOSE; tile < looseEnd; tile += 4) {
    const earlierLines = bit(load<u8>(tile)) - 1;
    store<u8>(tile, popcnt(inline.always(crossingAt(load<u8>(tile, PLACE))) & earlierLines), INDEX);
  }
  inline.always(insertLooseTiles(across, PLACE));
}

/** `lineField` says which of a tile's bytes names its line. Going backward leaves the earlier tiles' indexes true. */
function insertLooseTiles(lines: usize, lineField: i32): void {
  for (let tile = looseEnd - 4; tile >= LOOSE; tile -= 4)
    inline.always(insert(lines, load<u8>(tile + lineField), load<u8>(tile, INDEX), load<u8>(tile, RANK)));
}

function merge(): void {
  const lines = along;
  let unsettled: u64 = 0;
  for (let rest = unsettledOf(lines); rest !== 0; rest &= rest - 1) {
    const line = <i32>ctz(rest);
    const run = runOf(lines, line);
    let length = lengthOf(lines, line);
    for (let pairs = inline.always(pairsIn(run, length)); pairs !== 0; ) {
      const index = select(63 - <i32>clz(pairs), <i32>ctz(pairs), atFarWall);
      const rank = <i32>load<u8>(run + index) + 1;
      const meetsEqual =
        <i32>(load<u8>(run + index - 1) === rank) |
        (<i32>(load<u8>(run + index, 2) === rank) & <i32>(index + 2 < length));
      inline.always(remove(run, length--, index));
      store<u8>(run + index, rank);
      // Only the pairs further from the wall are left. Those behind the merge have moved up by one.
      pairs = select(pairs & ((bit(index) - 1) >> 1), (pairs >> 1) & ~(bit(index + 1) - 1), atFarWall);
      unsettled |= (<u64>meetsEqual) << line;
      score += bit(rank);
      topRank = max(topRank, rank);
      emptyCells++;
    }
    store<u8>(lines + line, length);
  }
  setMarks(lines, occupiedOf(lines), unsettled);
}

/** The place in its line at which a run of this length begins. */
export function startOf(length: i32): i32 {
  return select(lineLength - length, 0, atFarWall);
}

/** How far a place is from the runs' wall. */
export function depthOf(place: i32): i32 {
  return select(lineLength - 1 - place, place, atFarWall);
}

/** The lines whose runs cover this place, as bits. */
export function crossingAt(place: i32): u64 {
  return inline.always(longerThan(along, lineCount, depthOf(place)));
}
