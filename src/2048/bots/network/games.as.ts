// AssemblyScript. The 16 games that a learner plays, each by the move that the network now rates best.
//
// Most of a game's moves are easy, and the last few decide its score. So a lost game restarts from a recent field,
// repeatedly, until an attempt is lost within a few moves. Some attempts get through, and so the network also learns
// the tiles that lie beyond its usual games.
import { addNewTiles, below, nextWord } from './new-tiles.as';
import * as at from './offsets';
import { LANES } from './offsets';
import { cells, columns, rate, workspace } from './rating.as';

export const ALL_LANES = 0xffff;
const START_TILES = 2;
/** An attempt that is lost within this many moves is the game's last. */
const SHORTEST_ATTEMPT = 10;

// A lane's part of GAMES.
const SCORE = 0;
/** The moves of the current attempt. */
const MOVES = 8;
const HAS_RESTARTED = 12;

export function startGames(): void {
  for (let lane = 0; lane < LANES; lane++) startGame(lane);
  addNewTiles();
}

/** The points of a lane's move and those expected after it, once it has been rated. */
export function ratingOf(lane: i32, move: i32): f32 {
  const address = workspace + move * at.FLOATS_BYTES + 4 * lane;
  return load<f32>(address, at.POINTS) + load<f32>(address, at.VALUES);
}

/** Returns -1 if no move is legal. */
export function bestMove(lane: i32): i32 {
  let best = -1;
  let bestRating: f32 = -Infinity;
  for (let move = 0; move < 4; move++) {
    const rating = inline.always(ratingOf(lane, move));
    best = select(move, best, rating > bestRating);
    bestRating = max(rating, bestRating);
  }
  return best;
}

/**
 * Takes the largest tile's worth from the value of each move that leaves it outside the corners. A network keeps to the
 * first arrangement that works for it, and by chance that may be one in which its largest tiles can never merge.
 */
function favourCorners(): void {
  const last = LANES * (cells - 1);
  const width = LANES * (columns - 1);
  for (let move = 0; move < 4; move++) {
    const slid = workspace + at.SLID + move * at.FIELD_BYTES;
    const top = i8x16.max_u(v128.load(slid), v128.load(slid + width));
    const bottom = i8x16.max_u(v128.load(slid + last - width), v128.load(slid + last));
    const inCorner = i8x16.max_u(top, bottom);
    let largest = inCorner;
    for (let cell = 0; cell < last; cell += LANES) largest = i8x16.max_u(largest, v128.load(slid + cell));
    v128.store(workspace, largest, at.LARGEST_RANKS);
    for (let lanes = i8x16.bitmask(i8x16.ne(largest, inCorner)); lanes; lanes &= lanes - 1) {
      const value = workspace + at.VALUES + move * at.FLOATS_BYTES + 4 * ctz(lanes);
      const tile = (<u64>1) << load<u8>(workspace + ctz(lanes), at.LARGEST_RANKS);
      store<f32>(value, load<f32>(value) - <f32>tile);
    }
  }
}

/** Makes a move in each lane, and writes that to a step of PATH. */
export function playStep(step: i32, newTiles: i32, favoursCorners: bool): void {
  const here = workspace;
  rate(ALL_LANES);
  if (favoursCorners) favourCorners();
  for (let lane = 0; lane < LANES; lane++) {
    const move = inline.always(bestMove(lane));
    store<i8>(here + lane, move, at.CHOICES);
    store<f32>(step + 4 * lane, move < 0 ? -1 : load<f32>(here + move * at.FLOATS_BYTES + 4 * lane, at.POINTS));
  }
  const choices = v128.load(here, at.CHOICES);
  const isOdd = i8x16.eq(v128.and(choices, i8x16.splat(1)), i8x16.splat(1));
  const isVertical = i8x16.gt_s(choices, i8x16.splat(1));
  for (let cell = 0, end = LANES * cells; cell < end; cell += LANES) {
    const slid = here + at.SLID + cell;
    const across = v128.bitselect(v128.load(slid, at.FIELD_BYTES), v128.load(slid), isOdd);
    const vertical = v128.bitselect(v128.load(slid, 3 * at.FIELD_BYTES), v128.load(slid, 2 * at.FIELD_BYTES), isOdd);
    const ranks = v128.bitselect(vertical, across, isVertical);
    v128.store(here + cell, ranks, at.FIELDS);
    v128.store(step + cell, ranks, at.FLOATS_BYTES);
  }
  v128.store(here, i8x16.splat(<i8>newTiles), at.TILES_DUE);
  for (let lane = 0; lane < LANES; lane++) {
    const points = load<f32>(step + 4 * lane);
    if (points < 0) endGame(lane);
    else inline.always(countMove(lane, points));
  }
  addNewTiles();
}

function countMove(lane: i32, points: f32): void {
  const game = workspace + at.GAMES + lane * at.GAME_BYTES;
  const moves = load<i32>(game, MOVES) + 1;
  store<f64>(game, load<f64>(game, SCORE) + points, SCORE);
  store<i32>(game, moves, MOVES);
  addToTotal(0, 1);
  // The bookmark lags by about this many moves. Early in a game, each field so far is equally likely to be it.
  const lag = load<bool>(game, HAS_RESTARTED) ? cells * cells : min(moves, cells * cells);
  if (below(nextWord(), lag) === 0) copyLane(workspace + at.FIELDS + lane, workspace + at.BOOKMARKS + lane);
}

function endGame(lane: i32): void {
  const game = workspace + at.GAMES + lane * at.GAME_BYTES;
  if (!load<bool>(game, HAS_RESTARTED)) {
    addToTotal(1, 1);
    addToTotal(2, load<f64>(game, SCORE));
  }
  if (load<u32>(game, MOVES) > <u32>SHORTEST_ATTEMPT) {
    store<bool>(game, true, HAS_RESTARTED);
    store<u32>(game, 0, MOVES);
    copyLane(workspace + at.BOOKMARKS + lane, workspace + at.FIELDS + lane);
  } else startGame(lane);
}

function addToTotal(index: i32, amount: f64): void {
  store<f64>(workspace + 8 * index, load<f64>(workspace + 8 * index, at.TOTALS) + amount, at.TOTALS);
}

function startGame(lane: i32): void {
  memory.fill(workspace + at.GAMES + lane * at.GAME_BYTES, 0, at.GAME_BYTES);
  for (let cell = 0; cell < cells; cell++) store<u8>(workspace + LANES * cell + lane, 0, at.FIELDS);
  store<u8>(workspace + lane, START_TILES, at.TILES_DUE);
}

function copyLane(from: i32, to: i32): void {
  for (let cell = 0; cell < LANES * cells; cell += LANES) store<u8>(to + cell, load<u8>(from + cell));
}
