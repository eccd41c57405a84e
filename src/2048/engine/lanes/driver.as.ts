// AssemblyScript. Runs the generated lane kernel, records each game that ends and starts the next.
// A random 4x4 game lasts about a microsecond, and JavaScript would add half as much again.

import { nextWord, startStream } from '../../../core/random.as';
import { CAPPED, LOST, RANKS, WON } from '../../rules/offsets';
import * as outcome from '../offsets';
import { BATCH_GAMES } from '../offsets';
import { createHistory, keepSnapshot, restoreLane, saveSnapshot } from './history.as';
import * as at from './offsets';
import { LANES } from './offsets';

/** Moves every lane up to `steps` times, but stops once a game needs the driver. Returns the steps made. */
declare function run(steps: i32, clock: f64): i32;

const STEPS_PER_SLICE: i64 = 4096;

let rows = 0;
let columns = 0;
let startTiles = 0;
let goalRank = 0;
/** 0 without one. */
let goalScore: i64 = 0;
/** The cap or the move limit, whichever comes first, and how it ends a game. */
let maxMoves: i64 = 0;
let lastEnding = CAPPED;
let undos = 0;
let undoDepth = 0;
let byPoints = false;
let openCells = 0;
let kinds = 0;
let gamesSeed: u32 = 0;
let nextGame: i64 = 0;
let endGame: i64 = 0;
/** The steps made so far. It is never reset, so an entry in REACHED that predates a game's start is stale. */
let clock: i64 = 0;
let activeLanes = 0;
let endedGames = 0;

function get(list: i32, index: i32): i64 {
  return load<i64>(list + 8 * index);
}

function set(list: i32, index: i32, value: i64): void {
  store<i64>(list + 8 * index, value);
}

export function configure(rowCount: i32, columnCount: i32, tiles: i32, isGreedy: bool): void {
  rows = rowCount;
  columns = columnCount;
  startTiles = tiles;
  byPoints = isGreedy;
}

export function setEnding(rank: i32, score: f64, cap: f64, moveLimit: f64): void {
  goalRank = rank;
  goalScore = <i64>score;
  maxMoves = <i64>min(cap, moveLimit);
  lastEnding = moveLimit <= cap ? LOST : CAPPED;
}

export function setUndos(count: i32, depth: i32): void {
  undos = count;
  undoDepth = depth;
  if (count > 0) createHistory(count * depth, rows * columns);
}

/** Call it for each cell in row order. */
export function addCell(cell: i32, isWall: bool): void {
  const wall = (cell / columns + (cell % columns)) & 1 ? at.ODD_WALL : at.EVEN_WALL;
  store<u8>(cell, isWall ? wall : 0, at.BARE_FIELD);
  if (!isWall) store<u8>(openCells++, cell, at.OPEN_CELLS);
}

/**
 * A tile's worth is what the merges that make it from the smallest tiles score. So a game's score is the worth of the
 * tiles on its field, less that of the tiles which were placed, and moves need not track the score.
 */
export function addWorth(rank: i32, tile: f64, onePart: i32, otherPart: i32): void {
  set(at.WORTH, rank, <i64>tile + get(at.WORTH, onePart) + get(at.WORTH, otherPart));
}

/** Adds a kind of new tile. The smallest comes first. */
export function addSpawn(rank: i32, threshold: f64): void {
  set(at.SPAWN_RANK, kinds, rank);
  set(at.SPAWN_THRESHOLD, kinds++, <i64>threshold);
}

export function begin(seed: u32, first: f64, count: f64): void {
  gamesSeed = seed;
  nextGame = <i64>first;
  endGame = <i64>(first + count);
  for (let lane = 0; lane < LANES; lane++) refill(lane);
}

export function isPlaying(): bool {
  return activeLanes > 0;
}

export function gamesEnded(): i32 {
  return endedGames;
}

/** Plays until the batch of outcomes is nearly full, or for a few milliseconds. Returns the moves played. */
export function playSlice(): i32 {
  const sliceEnd = clock + STEPS_PER_SLICE;
  let pause = nextPause(sliceEnd);
  let moves = 0;
  endedGames = 0;
  while (activeLanes > 0 && endedGames <= BATCH_GAMES - LANES) {
    const steps = undos > 0 ? runOnce(<i32>(pause - clock)) : run(<i32>(pause - clock), <f64>clock);
    clock += steps;
    moves += steps * activeLanes;
    const stopped = load<i32>(at.STOPPED);
    for (let rest = stopped; rest !== 0; rest &= rest - 1) handleStop(ctz(rest));
    if (stopped !== 0 || clock < pause) continue;
    // The pause is reached, and no game is won or stuck: only now can one count as out of moves.
    for (let lane = 0; lane < LANES; lane++) {
      if (load<u8>(lane, at.ACTIVE) && clock - get(at.STARTED_AT, lane) === maxMoves) finish(lane, lastEnding);
    }
    if (clock === sliceEnd) break;
    pause = nextPause(sliceEnd);
  }
  for (let lane = 0; lane < LANES; lane++) flushSpawnCounts(lane);
  return moves;
}

/** With undos the kernel makes one move at a time, so that each position can be saved. */
function runOnce(stepsLeft: i32): i32 {
  saveSnapshot();
  const steps = run(min(1, stepsLeft), <f64>clock);
  if (steps > 0) keepSnapshot();
  return steps;
}

/** The clock at which a game, even one that is yet to start, may first be out of moves. */
function nextPause(sliceEnd: i64): i64 {
  let pause = min(sliceEnd, clock + maxMoves);
  for (let lane = 0; lane < LANES; lane++) {
    if (load<u8>(lane, at.ACTIVE)) pause = min(pause, get(at.STARTED_AT, lane) + maxMoves);
  }
  return pause;
}

/** Ends the game of a lane that stopped the kernel, or lets it go on, with greedy's best moves worked out. */
function handleStop(lane: i32): void {
  const legal = load<u8>(lane, at.LEGAL);
  const pointsLeft = goalScore > 0 ? goalScore - scoreOf(lane) : 1;
  if (goalScore > 0) stopAfter(lane, pointsLeft);
  if (pointsLeft <= 0 || <i32>load<u8>(lane, at.TOP_RANK) >= goalRank) finish(lane, WON);
  else if (legal === 0) undoOrLose(lane);
  else if (byPoints) {
    const across = points(lane, rows, columns, columns, 1);
    const down = points(lane, columns, rows, 1, columns);
    store<u8>(lane, across === down ? legal : across > down ? 0b0011 : 0b1100, at.EXACT_BEST);
  }
}

function undoOrLose(lane: i32): void {
  const played = clock - get(at.STARTED_AT, lane);
  const isAtLimit = played === maxMoves && lastEnding === LOST;
  if (get(at.UNDOS_SPENT, lane) === undos || played === 0 || isAtLimit) finish(lane, LOST);
  else undo(lane, min<i64>(undoDepth, played));
}

function undo(lane: i32, moves: i64): void {
  restoreLane(lane, <i32>moves, kinds);
  set(at.UNDOS_SPENT, lane, get(at.UNDOS_SPENT, lane) + 1);
  set(at.MOVES_UNDONE, lane, get(at.MOVES_UNDONE, lane) + moves);
  // The clock runs on, so the game's start and the ranks that it still has are put later by the moves taken back.
  set(at.STARTED_AT, lane, get(at.STARTED_AT, lane) + moves);
  for (let rank = 1; rank < RANKS; rank++) {
    const entry = at.REACHED + 8 * (RANKS * lane + rank);
    store<f64>(entry, rank > <i32>load<u8>(lane, at.TOP_RANK) ? 0 : load<f64>(entry) + <f64>moves);
  }
  if (goalScore > 0) stopAfter(lane, goalScore - scoreOf(lane));
}

/** Has the kernel stop for this lane no later than when it has scored so many points. */
function stopAfter(lane: i32, points: i64): void {
  store<u8>(lane, 255 - min<i64>(255, (points + at.POINTS_PER_GAIN - 1) / at.POINTS_PER_GAIN), at.GAINED);
}

function scoreOf(lane: i32): i64 {
  flushSpawnCounts(lane);
  let score = -get(at.PLACED_WORTH, lane) - (clock - get(at.STARTED_AT, lane)) * worthOfKind(0);
  for (let cell = lane, end = LANES * rows * columns; cell < end; cell += LANES)
    score += get(at.WORTH, <i32>load<u8>(cell, at.CELLS) & (RANKS - 1));
  return score;
}

function finish(lane: i32, ending: i32): void {
  const startedAt = get(at.STARTED_AT, lane);
  const moves = clock - startedAt;
  const topRank = <i32>load<u8>(lane, at.TOP_RANK);
  const score = inline.always(scoreOf(lane));
  store<f64>(8 * endedGames, <f64>get(at.MOVES_UNDONE, lane), at.OUTCOME_MOVES_UNDONE);
  const values = at.OUTCOME_VALUES + 8 * outcome.VALUES_PER_OUTCOME * endedGames++;
  store<f64>(values, <f64>score, 8 * outcome.SCORE);
  store<f64>(values, <f64>moves, 8 * outcome.MOVES);
  store<f64>(values, <f64>topRank, 8 * outcome.TOP_RANK);
  store<f64>(values, <f64>ending, 8 * outcome.ENDING);
  store<f64>(values, <f64>get(at.GAME, lane), 8 * outcome.NUMBER);

  const startingRank = <i32>get(at.STARTING_RANK, lane);
  let movesToRank: f64 = 0;
  for (let rank = topRank; rank > 0; rank--) {
    // A large new tile can skip ranks, which are then reached along with it.
    const age = load<f64>(8 * (RANKS * lane + rank), at.REACHED) - <f64>startedAt;
    if (age > 0) movesToRank = age;
    else if (rank <= startingRank) movesToRank = 0;
    const count = load<i32>(4 * rank, at.OUTCOME_REACHED);
    store<f64>(8 * (BATCH_GAMES * rank + count), movesToRank, at.OUTCOME_MOVES_TO_RANK);
    store<i32>(4 * rank, count + 1, at.OUTCOME_REACHED);
  }
  refill(lane);
}

function refill(lane: i32): void {
  const hasGame = nextGame < endGame;
  activeLanes += <i32>hasGame - <i32>(load<u8>(lane, at.ACTIVE) !== 0);
  store<u8>(lane, hasGame ? 0xff : 0, at.ACTIVE);
  if (!hasGame) return;
  set(at.GAME, lane, nextGame);
  set(at.STARTED_AT, lane, clock);
  set(at.UNDOS_SPENT, lane, 0);
  set(at.MOVES_UNDONE, lane, 0);
  inline.always(startStream(at.RANDOM + 4 * lane, gamesSeed, nextGame++));

  let topRank = 0;
  let worth: i64 = 0;
  for (let cell = 0, cells = rows * columns; cell < cells; cell++)
    store<u8>(lane + LANES * cell, load<u8>(cell, at.BARE_FIELD), at.CELLS);
  for (let placed = 0; placed < startTiles; placed++) {
    const product = inline.always(nextWord(at.RANDOM + 4 * lane)) * <u64>(openCells - placed);
    let kind = 0;
    for (let smaller = 0; smaller < kinds - 1; smaller++)
      kind += <i32>(<i64>(<u32>product) >= get(at.SPAWN_THRESHOLD, smaller));
    const rank = <i32>get(at.SPAWN_RANK, kind);
    store<u8>(lane + LANES * inline.always(takeEmptyCell(<i32>(product >> 32), placed)), rank, at.CELLS);
    topRank = max(topRank, rank);
    worth += get(at.WORTH, rank);
  }
  store<u8>(lane, 0, at.EXACT_BEST);
  if (goalScore > 0) stopAfter(lane, goalScore);
  store<u8>(lane, topRank, at.TOP_RANK);
  set(at.STARTING_RANK, lane, topRank);
  set(at.PLACED_WORTH, lane, worth);
}

/** Turns an index among the cells still empty into a cell, by skipping the earlier picks from the latest back. */
function takeEmptyCell(emptiesBefore: i32, placed: i32): i32 {
  store<u8>(placed, emptiesBefore, at.TAKEN);
  let cell = emptiesBefore;
  for (let earlier = placed - 1; earlier >= 0; earlier--) cell += <i32>(<i32>load<u8>(earlier, at.TAKEN) <= cell);
  return load<u8>(cell, at.OPEN_CELLS);
}

/** Empties the kernel's counters into PLACED_WORTH, which also keeps them from overflowing. */
function flushSpawnCounts(lane: i32): void {
  for (let kind = 0; kind < kinds; kind++) {
    const counter = at.SPAWNED + 4 * (LANES * kind + lane);
    const gain = <i64>load<i32>(counter) * (worthOfKind(kind) - (kind ? worthOfKind(kind - 1) : 0));
    set(at.PLACED_WORTH, lane, get(at.PLACED_WORTH, lane) + gain);
    store<i32>(counter, 0);
  }
}

function worthOfKind(kind: i32): i64 {
  return get(at.WORTH, <i32>get(at.SPAWN_RANK, kind));
}

/** The exact points of a move along one axis. The steps are in cells. */
function points(lane: i32, lines: i32, length: i32, lineStep: i32, placeStep: i32): u64 {
  let sum: u64 = 0;
  for (let line = 0; line < lines; line++) {
    for (let place = 0, mergeable = 0; place < length; place++) {
      const rank = <i32>load<u8>(LANES * (line * lineStep + place * placeStep) + lane, at.CELLS);
      if (rank === 0) continue;
      if (rank === mergeable && rank < RANKS) sum += (<u64>2) << rank;
      mergeable = rank === mergeable ? 0 : rank;
    }
  }
  return sum;
}
