// AssemblyScript. The expectimax search. The spawns that may follow a move are tried side by side, one to a lane.
//
// `depth` counts the moves still to be looked at. Each depth has a frame of its own:
//
//     BESTS       an f64 for each lane: the value of its best move so far
//     CHANCES     an f64 for each lane: the weight of its spawn
//     KEY         the field as plain bytes, for the memo
//     then        the lanes with their new tiles, and the lanes after a slide
import { WALL_RANK } from '../../rules/offsets';
import * as evaluation from './evaluation.as';
import { WORTHS } from './evaluation.as';
import { hasWalls, listLines, reserveLines } from './lines.as';
import { prepareRoutines, slideAndSum, slideLines } from './routines.as';
import { LANES, slideLanes, turnLowHalf } from './slides.as';
import * as spawns from './spawns.as';

export { TABLES } from './evaluation.as';
export { addKind } from './spawns.as';

declare function onBranch(depth: i32, branch: i32, branches: i32): void;

const BESTS = 0;
const CHANCES = 128;
const KEY = 256;
const FRAME_HEAD = 384;

// A memo entry is a key of `keyBytes` (the depth, then the ranks), and its value. A value depends on its key alone, so
// the memo saves time and never changes a choice.
const MEMO_CELLS = 64;
const HASH_FACTOR: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

/** A cell is in four pairs of neighbours at most, so up to this mass a field's climb fits in 16 bits. */
const MOST_UNROLLED_MASS = 8191;

/** For each set of four lanes, a vector: the greatest i32 in those lanes, and the least in the others. */
const CAPS = memory.data(16 * 16, 16);
const LAST_BESTS = memory.data(4 * LANES, 16);
/** The result: an f64 for each of L, R, U, D, which is -Infinity for a move that changes nothing. */
export const VALUES = memory.data(32, 8);

/** The address for the ranks of the field to search. */
export let input = 0;
let rootDepth = 0;
let newTiles = 0;
let lossCost: f64 = 0;
let frames = 0;
let frameBytes = 0;
let fieldBytes = 0;
let memo = 0;
let memoShift = 0;
let keyBytes = 0;
let rows = 0;
let columns = 0;
let cells = 0;
let openCells = 0;
/** Whether the routines were written for this shape, and whether they also suit the field in hand. */
let hasRoutines = false;
let isUnrolled = false;
let innerBranches = 0;
let lastBranches = 0;
let isReporting = 0;

export function create(mostCells: i32, depth: i32, tilesAMove: i32, loss: f64): void {
  rootDepth = depth;
  newTiles = tilesAMove;
  lossCost = loss;
  fieldBytes = LANES * mostCells;
  frameBytes = FRAME_HEAD + 2 * fieldBytes;
  input = <i32>heap.alloc(mostCells);
  frames = <i32>heap.alloc(depth * frameBytes);
  reserveLines(mostCells);
  evaluation.prepareEvaluation(mostCells);
  spawns.prepareSpawns(mostCells, newTiles);
  for (let at = 0; at < 64; at++) store<i32>(4 * at, (at >> 2) & (1 << (at & 3)) ? i32.MAX_VALUE : i32.MIN_VALUE, CAPS);
  if (depth < 3 || mostCells > MEMO_CELLS) return;
  const memoBits = min(3 * depth + 1, 18);
  keyBytes = (mostCells + 8) & ~7;
  memoShift = 32 - memoBits;
  memo = <i32>heap.alloc((keyBytes + 8) << memoBits);
}

/** Must be called before the first search. */
export function useWeights(hurries: bool): void {
  evaluation.useWeights(hurries);
  if (memo) memory.fill(memo, 0, (keyBytes + 8) << (32 - memoShift));
}

export function reportBranches(isWanted: i32): void {
  isReporting = isWanted;
}

/** Takes the walls from the ranks at `input`, and how many spawns to try before an inner move and before the last. */
export function setShape(rowCount: i32, columnCount: i32, inner: i32, last: i32, isUnrollable: bool): void {
  rows = rowCount;
  columns = columnCount;
  cells = rows * columns;
  innerBranches = inner;
  lastBranches = last;
  hasRoutines = isUnrolled = isUnrollable;
  listLines(input, rows, columns);
  if (hasRoutines) prepareRoutines(rows, columns);
  openCells = 0;
  for (let cell = 0; cell < cells; cell++) {
    const isWall = load<u8>(input + cell) === WALL_RANK;
    openCells += <i32>!isWall;
    // No slide writes the walls, so every frame gets them here.
    for (let depth = 1; isWall && depth <= rootDepth; depth++)
      memory.fill(slidOf(depth) + LANES * cell, <u8>WALL_RANK, LANES);
  }
}

/** The most mass that a field may have for the routines to search it. A merge adds 4 at most. */
export function mostUnrolledMass(depth: i32): i32 {
  const largest = spawns.largestRank();
  return MOST_UNROLLED_MASS - depth * 2 * cells - (depth - 1) * min(newTiles, cells) * largest * largest;
}

/** Values the four moves from the ranks at `input`. Returns the first of the best, or -1 if none is legal. */
export function search(depth: i32): i32 {
  const start = spawnedOf(depth);
  const slid = slidOf(depth);
  let mass = 0;
  for (let cell = 0; cell < cells; cell++) {
    const rank = <i32>load<u8>(input + cell);
    mass += select(0, rank * rank, rank === WALL_RANK);
    v128.store(start + LANES * cell, v128.load8_splat(input + cell));
  }
  isUnrolled = hasRoutines && mass <= mostUnrolledMass(depth);
  let choice = -1;
  let best = -Infinity;
  for (let direction = 0; direction < 4; direction++) {
    let value = -Infinity;
    if (depth === 1 ? slideAndEvaluate(start, start, direction) : slide(start, start, slid, direction)) {
      if (isReporting) onBranch(depth, direction, 4);
      value = depth === 1 ? <f64>load<i32>(WORTHS) : expectedValue(slid, depth - 1);
    }
    store<f64>(VALUES + 8 * direction, value);
    if (value > best) {
      best = value;
      choice = direction;
    }
  }
  return choice;
}

/**
 * `expectedValue` before the last move, for a field whose mass is within `mostUnrolledMass`. It gives -Infinity as soon
 * as the value must be below `least`, even if each spawn that is yet to be tried were worth `most`.
 */
export function valueUnlessBelow(field: i32, emptyCells: i32, least: f64, most: f64): f64 {
  const frame = frameOf(1);
  let batch = spawns.batchFor(emptyCells, lastBranches, 0);
  const branches = batch.branches;
  const atOnce = least > -Infinity && canTurn() ? LANES / 2 : LANES;
  let sum: f64 = 0;
  let chanceLeft = batch.wholeChance;
  for (let done = 0; done < branches; done += atOnce) {
    if (sum + chanceLeft * most < batch.wholeChance * least) return -Infinity;
    const firstLane = done % LANES;
    const lanes = min(atOnce, branches - done);
    batch = spawns.batchFor(emptyCells, lastBranches, done - firstLane);
    spawns.spawnOn(field, spawnedOf(1), cells, batch, firstLane);
    findBestLastMoves(field, lanes);
    for (let lane = 0; lane < lanes; lane++) {
      const chance = spawns.chanceOf(batch, firstLane + lane);
      sum += chance * load<f64>(frame + 8 * lane, BESTS);
      chanceLeft -= chance;
    }
  }
  return sum / batch.wholeChance;
}

/** A square field without walls is worth as much when it is turned by half a circle. */
function canTurn(): bool {
  return rows === columns && !hasWalls;
}

function slide(origin: i32, source: i32, target: i32, direction: i32): i32 {
  return isUnrolled
    ? slideLines(source, target, direction)
    : slideLanes(origin, source, target, rows, columns, direction);
}

/** Writes WORTHS, also for the lanes that do not move. */
function slideAndEvaluate(origin: i32, source: i32, direction: i32): i32 {
  if (isUnrolled) {
    const moved = slideAndSum(source, direction);
    inline.always(evaluation.weighSums(openCells));
    return moved;
  }
  const moved = slideLanes(origin, source, slidOf(1), rows, columns, direction);
  evaluation.evaluate(slidOf(1), LANES * columns);
  return moved;
}

function frameOf(depth: i32): i32 {
  return frames + (depth - 1) * frameBytes;
}

function spawnedOf(depth: i32): i32 {
  return frameOf(depth) + FRAME_HEAD;
}

function slidOf(depth: i32): i32 {
  return spawnedOf(depth) + fieldBytes;
}

/** The mean, over the new tiles that may appear on `field`, of the best move's value. */
function expectedValue(field: i32, depth: i32): f64 {
  let emptyCells = 0;
  for (let at = 0; at < LANES * cells; at += LANES) emptyCells += <i32>(load<u8>(field + at) === 0);
  const frame = frameOf(depth);
  const most = depth === 1 ? lastBranches : innerBranches;
  let sum: f64 = 0;
  let wholeChance: f64 = 0;
  for (let done = 0, branches = 1; done < branches; done += LANES) {
    // Deeper moves may take the batch's place in the cache.
    const batch = spawns.batchFor(emptyCells, most, done);
    branches = batch.branches;
    wholeChance = batch.wholeChance;
    const lanes = min(LANES, branches - done);
    for (let at = 0; at < 8 * lanes; at += 16)
      v128.store(frame + at, v128.load(changetype<i32>(batch) + at, spawns.BATCH_CHANCES), CHANCES);
    spawns.spawnOn(field, spawnedOf(depth), cells, batch, 0);
    if (depth === 1) findBestLastMoves(field, lanes);
    else findBestMoves(field, depth, lanes);
    for (let lane = 0; lane < lanes; lane++)
      sum += load<f64>(frame + 8 * lane, CHANCES) * load<f64>(frame + 8 * lane, BESTS);
  }
  return sum / wholeChance;
}

function findBestMoves(field: i32, depth: i32, lanes: i32): void {
  const bests = frameOf(depth) + BESTS;
  const slid = slidOf(depth);
  for (let lane = 0; lane < lanes; lane++) store<f64>(bests + 8 * lane, -Infinity);
  let lost = (1 << lanes) - 1;
  for (let direction = 0; direction < 4; direction++) {
    const moved = slide(field, spawnedOf(depth), slid, direction);
    lost &= ~moved;
    for (let left = moved & ((1 << lanes) - 1); left; left &= left - 1) {
      const lane = ctz(left);
      if (isReporting) onBranch(depth, direction * lanes + lane, 4 * lanes);
      const value = memo ? memoizedValue(slid + lane, depth - 1) : expectedValue(slid + lane, depth - 1);
      store<f64>(bests + 8 * lane, max(value, load<f64>(bests + 8 * lane)));
    }
  }
  if (!lost) return;
  slideAndEvaluate(field, spawnedOf(depth), 0);
  valueLosses(depth, lost);
}

/** `lost` has a bit for each lane in which no move is legal, and whose field is therefore the one in WORTHS. */
function valueLosses(depth: i32, lost: i32): void {
  for (let left = lost; left; left &= left - 1) {
    store<f64>(frameOf(depth) + 8 * ctz(left), <f64>load<i32>(WORTHS + 4 * ctz(left)) - lossCost, BESTS);
  }
}

function findBestLastMoves(field: i32, lanes: i32): void {
  const noMove = i32x4.splat(i32.MIN_VALUE);
  for (let at = 0; at < 4 * LANES; at += 16) v128.store(LAST_BESTS + at, noMove);
  let lost = (1 << lanes) - 1;
  // With half of the lanes to spare, they make the opposite move on a turned field.
  const inPairs = lanes <= LANES / 2 && canTurn();
  if (inPairs) turnLowHalf(spawnedOf(1), cells);
  for (let direction = 0; direction < 4; direction += inPairs ? 2 : 1) {
    const moved = inline.always(slideAndEvaluate(field, spawnedOf(1), direction));
    lost &= ~(inPairs ? moved | (moved >> 8) : moved);
    inline.always(keepBetter(0, moved));
    inline.always(keepBetter(4, moved));
    inline.always(keepBetter(8, moved));
    inline.always(keepBetter(12, moved));
  }
  for (let at = 0; inPairs && at < 2 * LANES; at += 16) {
    v128.store(LAST_BESTS + at, i32x4.max_s(v128.load(LAST_BESTS + at), v128.load(LAST_BESTS + at, 2 * LANES)));
  }
  const bests = frameOf(1) + BESTS;
  for (let at = 0; at < 4 * LANES; at += 8) {
    v128.store(bests + 2 * at, f64x2.convert_low_i32x4_s(v128.load64_zero(LAST_BESTS + at)));
  }
  if (lost) valueLosses(1, lost);
}

/** Updates LAST_BESTS from WORTHS, in those of the four lanes from `lane` on that moved. */
function keepBetter(lane: i32, movedLanes: i32): void {
  const worths = i32x4.min_s(v128.load(WORTHS + 4 * lane), v128.load(16 * ((movedLanes >> lane) & 15), CAPS));
  v128.store(LAST_BESTS + 4 * lane, i32x4.max_s(v128.load(LAST_BESTS + 4 * lane), worths));
}

function memoizedValue(field: i32, depth: i32): f64 {
  const key = frameOf(depth) + KEY;
  let hash: u64 = 0;
  let word = <u64>depth;
  for (let at = 0, cell = 0; at < keyBytes; at += 8) {
    for (const end = min(at + 7, cells); cell < end; cell++) word = (word << 8) | load<u8>(field + LANES * cell);
    store<u64>(key + at, word);
    hash = (rotl(hash, 29) + word) * HASH_FACTOR;
    word = 0;
  }
  const entry = memo + (<u32>(hash >> 32) >>> memoShift) * (keyBytes + 8);
  let differences: u64 = 0;
  for (let at = 0; at < keyBytes; at += 8) differences |= load<u64>(key + at) ^ load<u64>(entry + at);
  if (differences === 0) return load<f64>(entry + keyBytes);

  const value = expectedValue(field, depth);
  for (let at = 0; at < keyBytes; at += 8) store<u64>(entry + at, load<u64>(key + at));
  store<f64>(entry + keyBytes, value);
  return value;
}
