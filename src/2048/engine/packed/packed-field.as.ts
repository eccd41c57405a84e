// AssemblyScript. A 2048 field on which a move's time depends on the number of tiles, not of cells. Cells hold ranks.
//
// The field is kept as lines along the axis of the latest move. That move packed each line's tiles into a run
// against one wall, and only the tile that appeared since stands loose:
//
//     line 0    . . . 3 1 2       length 3
//     line 1    . 1 . . . 4       length 1, and the loose tile
//     line 2    . . . . . .       not among the occupied lines, so never visited
//
// Another move on that axis only changes which wall that is, and looks into the few runs that are unsettled: those
// that took a new tile or had a merge. A move on the other axis deals the tiles out to the crossing lines.
// Before the first move, each run is its whole row, gaps and all. Where several tiles follow a move, each but the
// latest stretches its line's run up to itself, so those runs have gaps too until the next move.
//
// A direction is an index into L, R, U, D: bit 0 means toward the far wall, and bit 1 means along the columns.

const MAX_SIDE = 1000;
const MAX_SCORE: u64 = 9007199254740991;
const PLUS = 0x2b;

// An i32 for each line. A run lies anywhere among its line's bytes in `cells`, from the address in FIRST.
const FIRST = memory.data(4 * MAX_SIDE, 4);
const LENGTH = memory.data(4 * MAX_SIDE, 4);
const UNSETTLED = memory.data(4 * MAX_SIDE, 4);
/** Before the first move, how many tiles each row holds. */
const STARTING = memory.data(4 * MAX_SIDE, 4);
/** The lines that hold a tile, in ascending order. */
const OCCUPIED = memory.data(4 * MAX_SIDE, 4);
// While dealing, for each crossing line: its tiles so far, and the rank that may still merge. Otherwise all 0.
const DEALT = memory.data(4 * MAX_SIDE, 4);
const MERGEABLE = memory.data(4 * MAX_SIDE, 4);

let rows = 0;
let columns = 0;
let cells = 0;
let spare = 0;
let scored: u64 = 0;
let top = 0;
let tiles = 0;
let hasMoved = false;
/** No run has a gap. */
let isPacked = false;
let linesAreRows = true;
let atFarWall = false;
let lineCount = 0;
let lineLength = 0;
let occupiedCount = 0;
let looseRank = 0;
let looseLine = 0;
let loosePlace = 0;
let furtherTiles = 0;

function get(list: usize, index: i32): i32 {
  return load<i32>(list + 4 * index);
}

function set(list: usize, index: i32, value: i32): void {
  store<i32>(list + 4 * index, value);
}

export function allocate(bytes: i32): i32 {
  return <i32>heap.alloc(bytes);
}

export function create(rowCount: i32, columnCount: i32): void {
  rows = rowCount;
  columns = columnCount;
  cells = allocate(rows * columns);
  spare = allocate(rows * columns);
  clear();
}

export function clear(): void {
  for (let at = 0; at < occupiedCount; at++) set(LENGTH, get(OCCUPIED, at), 0);
  scored = 0;
  top = tiles = occupiedCount = looseRank = looseLine = loosePlace = 0;
  hasMoved = isPacked = atFarWall = false;
  linesAreRows = true;
  lineCount = rows;
  lineLength = columns;
}

export function score(): f64 {
  return <f64>scored;
}

export function setScore(points: f64): void {
  scored = <u64>points;
}

export function topRank(): i32 {
  return top;
}

export function emptyCells(): i32 {
  return rows * columns - tiles;
}

export function rankAt(row: i32, column: i32): i32 {
  return linesAreRows ? rankIn(row, column) : rankIn(column, row);
}

/** Writes every cell's rank, in row order. */
export function copyRanks(target: i32): void {
  // V8 leaves WebAssembly for a fill, which would take longer than all the rest on a usual field.
  if (rows * columns === 16) v128.store(target, i8x16.splat(0));
  else memory.fill(target, 0, rows * columns);
  const lineStep = linesAreRows ? columns : 1;
  const placeStep = linesAreRows ? 1 : columns;
  for (let at = 0; at < occupiedCount; at++) {
    const line = get(OCCUPIED, at);
    const origin = target + line * lineStep + startOf(line) * placeStep;
    for (let i = 0; i < get(LENGTH, line); i++) store<u8>(origin + i * placeStep, load<u8>(get(FIRST, line) + i));
  }
  if (looseRank) store<u8>(target + looseLine * lineStep + loosePlace * placeStep, looseRank);
}

/** Puts a tile on an empty cell. */
export function place(row: i32, column: i32, rank: i32): void {
  const line = linesAreRows ? row : column;
  const spot = linesAreRows ? column : row;
  if (looseRank) stretchToLooseTile();
  if (get(LENGTH, line) === 0) occupy(line);
  if (isPacked || <u32>(spot - startOf(line)) >= <u32>get(LENGTH, line)) {
    looseRank = rank;
    looseLine = line;
    loosePlace = spot;
  } else {
    store<u8>(get(FIRST, line) + spot - startOf(line), rank);
    if (!hasMoved) set(STARTING, row, get(STARTING, row) + 1);
  }
  set(UNSETTLED, line, 1);
  tiles++;
  top = max(top, rank);
}

/** The cell with `emptiesBefore` empty ones before it in row order. Invalid once a move's first new tile is placed. */
export function emptyCell(emptiesBefore: i32): i32 {
  return linesAreRows ? emptyCellAmongRows(emptiesBefore) : emptyCellAmongColumns(emptiesBefore);
}

/** Places a tile on that cell, and returns the cell. */
export function placeOnEmptyCell(emptiesBefore: i32, rank: i32): i32 {
  const cell = inline.always(emptyCell(emptiesBefore));
  place(cell / columns, cell % columns, rank);
  return cell;
}

/** The moves that change the field, as bits with L lowest. */
export function legalMoves(): i32 {
  // On a roomy field the loose tile alone can go every way.
  let ways = looseRank ? waysFrom(looseLine, loosePlace) : 0;
  for (let at = 0; at < occupiedCount && ways !== 15; at++) {
    const line = get(OCCUPIED, at);
    // A packed run meets any gap with its last tile, or with the one before if the loose tile stands beside that.
    const count = isPacked ? min(2, get(LENGTH, line)) : get(LENGTH, line);
    const from = atFarWall ? startOf(line) : get(LENGTH, line) - count;
    for (let spot = from; spot < from + count; spot++) ways |= waysFrom(line, spot);
  }
  if ((ways & 3) !== 3 && pointsAlong() > 0) ways |= 3;
  if ((ways & 12) !== 12 && pointsAcross() > 0) ways |= 12;
  return linesAreRows ? ways : (ways >> 2) | ((ways & 3) << 2);
}

/** What a move up or down, or else left or right, would score. */
export function points(vertical: bool): f64 {
  return <f64>(vertical === linesAreRows ? pointsAcross() : pointsAlong());
}

export function slide(direction: i32): void {
  const toFarWall = (direction & 1) === 1;
  if (direction < 2 === linesAreRows) slideAlong(toFarWall);
  else dealAcross(toFarWall);
  atFarWall = toFarWall;
  hasMoved = isPacked = true;
  looseRank = 0;
}

/** Places tiles given as (value, row, column), counted from 1. Returns how many came before one on a taken cell. */
export function placeAll(records: i32, count: i32): i32 {
  for (let done = 0; done < count; done++) if (!placeRecord(records + 12 * done)) return done;
  return count;
}

/**
 * Plays lines given as (key, value, row, column), where the key + adds a further tile without a move.
 * Returns how many came before a taken cell or too high a score.
 */
export function playAll(records: i32, count: i32): i32 {
  furtherTiles = 0;
  for (let done = 0; done < count; done++) {
    const key = get(records, 4 * done);
    if (key === PLUS) furtherTiles++;
    else slide(<i32>(key === 0x52) + 2 * <i32>(key === 0x55) + 3 * <i32>(key === 0x44)); // R, U, D
    if (scored > MAX_SCORE || !placeRecord(records + 16 * done + 4)) return done;
  }
  return count;
}

/** How many of the lines that `playAll` read were further tiles, not moves. */
export function furtherTilesRead(): i32 {
  return furtherTiles;
}

function placeRecord(record: i32): bool {
  const row = get(record, 1) - 1;
  const column = get(record, 2) - 1;
  if (rankAt(row, column) !== 0) return false;
  place(row, column, ctz(get(record, 0)));
  return true;
}

function rankIn(line: i32, spot: i32): i32 {
  const offset = spot - startOf(line);
  if (<u32>offset < <u32>get(LENGTH, line)) return load<u8>(get(FIRST, line) + offset);
  return line === looseLine && spot === loosePlace ? looseRank : 0;
}

/** The place in its line at which a run begins. */
function startOf(line: i32): i32 {
  return atFarWall ? lineLength - get(LENGTH, line) : 0;
}

/** The ways that a tile can go: bits 0 and 1 along its line, 2 and 3 across, each pair with the near wall first. */
function waysFrom(line: i32, spot: i32): i32 {
  const rank = rankIn(line, spot);
  if (rank === 0) return 0;
  const along =
    <i32>(spot > 0 && yields(line, spot - 1, rank)) + 2 * <i32>(spot < lineLength - 1 && yields(line, spot + 1, rank));
  return (
    along +
    4 * <i32>(line > 0 && yields(line - 1, spot, rank)) +
    8 * <i32>(line < lineCount - 1 && yields(line + 1, spot, rank))
  );
}

function yields(line: i32, spot: i32, rank: i32): bool {
  const neighbour = inline.always(rankIn(line, spot));
  return neighbour === 0 || neighbour === rank;
}

function pointsAlong(): u64 {
  let sum: u64 = 0;
  for (let at = 0; at < occupiedCount; at++) {
    const line = get(OCCUPIED, at);
    if (!get(UNSETTLED, line)) continue;
    const loose = line === looseLine ? looseRank : 0;
    if (atFarWall) sum += meet(0, loose);
    for (let i = 0; i < get(LENGTH, line); i++) sum += meet(0, load<u8>(get(FIRST, line) + i));
    if (!atFarWall) sum += meet(0, loose);
    set(MERGEABLE, 0, 0);
  }
  return sum;
}

function pointsAcross(): u64 {
  let sum: u64 = 0;
  let longest = 0;
  for (let at = 0; at < occupiedCount; at++) {
    const line = get(OCCUPIED, at);
    const start = startOf(line);
    for (let i = 0; i < get(LENGTH, line); i++) sum += inline.always(meet(start + i, load<u8>(get(FIRST, line) + i)));
    if (line === looseLine) sum += meet(loosePlace, looseRank);
    longest = max(longest, get(LENGTH, line));
  }
  const from = atFarWall ? lineLength - longest : 0;
  for (let crossing = from; crossing < from + longest; crossing++) set(MERGEABLE, crossing, 0);
  set(MERGEABLE, loosePlace, 0);
  return sum;
}

/** Feeds a line's next cell to MERGEABLE without changing the field, and returns the points if it would merge. */
function meet(line: i32, rank: i32): u64 {
  if (rank === 0) return 0;
  const merges = rank === get(MERGEABLE, line);
  set(MERGEABLE, line, select(0, rank, merges));
  return (2 * <u64>merges) << rank;
}

function emptyCellAmongRows(emptiesBefore: i32): i32 {
  let cell = emptiesBefore;
  for (let at = 0; at < occupiedCount; at++) {
    const row = get(OCCUPIED, at);
    const rowTiles = get(hasMoved ? LENGTH : STARTING, row);
    if (cell < row * columns) break;
    if (cell + rowTiles >= (row + 1) * columns) cell += rowTiles;
    else if (hasMoved) return atFarWall ? cell : cell + rowTiles;
    else {
      for (let passed = row * columns; passed <= cell; passed++) cell += <i32>(load<u8>(cells + passed) !== 0);
      break;
    }
  }
  return cell;
}

/** Each tile at or before the cell pushes it on by one. Only the rows that the runs reach need a look. */
function emptyCellAmongColumns(emptiesBefore: i32): i32 {
  let longest = 0;
  for (let at = 0; at < occupiedCount; at++) longest = max(longest, get(LENGTH, get(OCCUPIED, at)));
  if (!atFarWall && emptiesBefore + tiles >= longest * columns) return emptiesBefore + tiles;
  let cell = emptiesBefore;
  for (let row = atFarWall ? rows - longest : 0; row * columns <= cell; row++) {
    const depth = atFarWall ? rows - 1 - row : row;
    for (let at = 0; at < occupiedCount; at++) {
      const column = get(OCCUPIED, at);
      cell += <i32>(get(LENGTH, column) > depth) & <i32>(row * columns + column <= cell);
    }
  }
  return cell;
}

function occupy(line: i32): void {
  let at = occupiedCount++;
  for (; at > 0 && get(OCCUPIED, at - 1) > line; at--) set(OCCUPIED, at, get(OCCUPIED, at - 1));
  set(OCCUPIED, at, line);
  if (hasMoved) return;
  set(FIRST, line, cells + line * lineLength);
  set(LENGTH, line, lineLength);
  set(STARTING, line, 0);
  memory.fill(cells + line * lineLength, 0, lineLength);
}

function slideAlong(toFarWall: bool): void {
  if (looseRank) joinLooseTile(0);
  for (let at = 0; at < occupiedCount; at++) {
    const line = get(OCCUPIED, at);
    if (get(UNSETTLED, line)) settle(line, toFarWall ? -1 : 1);
  }
}

/** Makes the loose tile part of its line's run where it stands. */
function stretchToLooseTile(): void {
  joinLooseTile(atFarWall ? startOf(looseLine) - 1 - loosePlace : loosePlace - get(LENGTH, looseLine));
  looseRank = 0;
  isPacked = false;
}

/** Adds `gap` empty cells and then the loose tile to the open end of its line's run. */
function joinLooseTile(gap: i32): void {
  const length = get(LENGTH, looseLine);
  const stored = get(FIRST, looseLine);
  // Stored where it stands in its line, the run has room at its open end.
  const first = cells + looseLine * lineLength + startOf(looseLine);
  if (first < stored) for (let i = 0; i < length; i++) store<u8>(first + i, load<u8>(stored + i));
  if (first > stored) for (let i = length - 1; i >= 0; i--) store<u8>(first + i, load<u8>(stored + i));
  for (let i = 0; i < gap; i++) store<u8>(atFarWall ? first - 1 - i : first + length + i, 0);
  store<u8>(atFarWall ? first - 1 - gap : first + length + gap, looseRank);
  set(FIRST, looseLine, atFarWall ? first - 1 - gap : first);
  set(LENGTH, looseLine, length + gap + 1);
}

/** Closes a run's gaps and makes its merges, in place. `step` leads away from the wall. */
function settle(line: i32, step: i32): void {
  const wall = get(FIRST, line) + (step > 0 ? 0 : get(LENGTH, line) - 1);
  const end = wall + step * get(LENGTH, line);
  const tilesBefore = tiles;
  let head = wall;
  let mergeable = 0;
  for (let at = wall; at !== end; at += step) {
    const rank = <i32>load<u8>(at);
    if (rank === 0) continue;
    if (rank === mergeable) {
      store<u8>(head - step, merge(rank));
      mergeable = 0;
    } else {
      store<u8>(head, rank);
      mergeable = rank;
      head += step;
    }
  }
  set(FIRST, line, step > 0 ? wall : head + 1);
  set(LENGTH, line, (head - wall) * step);
  set(UNSETTLED, line, <i32>(tiles < tilesBefore));
}

function dealAcross(toFarWall: bool): void {
  const step = toFarWall ? -1 : 1;
  const wall = spare + (toFarWall ? lineCount - 1 : 0);
  let longest = 0;
  for (let at = 0; at < occupiedCount; at++) set(UNSETTLED, get(OCCUPIED, at), 0);
  for (let done = 0; done < occupiedCount; done++) {
    const line = get(OCCUPIED, toFarWall ? occupiedCount - 1 - done : done);
    const end = get(FIRST, line) + get(LENGTH, line);
    for (let at = get(FIRST, line), crossing = startOf(line); at < end; at++, crossing++) {
      if (load<u8>(at)) inline.always(deal(load<u8>(at), crossing, wall, step));
    }
    if (line === looseLine && looseRank) deal(looseRank, loosePlace, wall, step);
    longest = max(longest, get(LENGTH, line));
    set(LENGTH, line, 0);
  }

  const from = atFarWall ? lineLength - longest : 0;
  occupiedCount = 0;
  if (looseRank && loosePlace < from) collect(loosePlace, toFarWall);
  for (let crossing = from; crossing < from + longest; crossing++) inline.always(collect(crossing, toFarWall));
  if (looseRank && loosePlace >= from + longest) collect(loosePlace, toFarWall);
  const dealtCells = spare;
  spare = cells;
  cells = dealtCells;
  linesAreRows = !linesAreRows;
  lineCount = linesAreRows ? rows : columns;
  lineLength = linesAreRows ? columns : rows;
}

function deal(rank: i32, crossing: i32, wall: i32, step: i32): void {
  const head = wall + crossing * lineCount + step * get(DEALT, crossing);
  if (rank === get(MERGEABLE, crossing)) {
    store<u8>(head - step, merge(rank));
    set(MERGEABLE, crossing, 0);
    set(UNSETTLED, crossing, 1);
  } else {
    store<u8>(head, rank);
    set(MERGEABLE, crossing, rank);
    set(DEALT, crossing, get(DEALT, crossing) + 1);
  }
}

/** Makes the tiles dealt to a crossing line its run. */
function collect(crossing: i32, toFarWall: bool): void {
  const count = get(DEALT, crossing);
  if (count === 0) return;
  set(OCCUPIED, occupiedCount++, crossing);
  set(FIRST, crossing, spare + crossing * lineCount + (toFarWall ? lineCount - count : 0));
  set(LENGTH, crossing, count);
  set(DEALT, crossing, 0);
  set(MERGEABLE, crossing, 0);
}

/** Scores the merge of two tiles of `rank`, and returns the rank that they make. */
function merge(rank: i32): i32 {
  scored += (<u64>2) << rank;
  tiles--;
  top = max(top, rank + 1);
  return rank + 1;
}
