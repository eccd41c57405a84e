// AssemblyScript. The 16 games that a learner plays, each by the move that the network now rates best.
//
// Most of a game's moves are easy, and its few last ones decide its score. So a lost game goes back to one of its
// earlier fields, again and again, until it is lost at once.
import { addNewTiles, below, nextWord } from './new-tiles.as';
import {
  BOOKMARKS,
  CHOICES,
  FIELD_BYTES,
  FIELDS,
  FLOATS_BYTES,
  GAME_BYTES,
  GAMES,
  LANES,
  POINTS,
  SLID,
  TILES_DUE,
  TOTALS,
  VALUES,
} from './offsets';
import { cells, rate, seat } from './rating.as';

export const ALL_LANES = 0xffff;
const START_TILES = 2;
/** A try that is lost within so many moves is the game's last. */
const SHORTEST_TRY = 10;

// A lane's part of GAMES.
const SCORE = 0;
/** Of the try in hand. */
const MOVES = 8;
const HAS_GONE_BACK = 12;

export function startGames(): void {
  for (let lane = 0; lane < LANES; lane++) startGame(lane);
  addNewTiles();
}

/** The points of a lane's move and those expected after it, once it has been rated. */
export function ratingOf(lane: i32, move: i32): f32 {
  const at = seat + move * FLOATS_BYTES + 4 * lane;
  return load<f32>(at, POINTS) + load<f32>(at, VALUES);
}

/** -1 if none is legal. */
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

/** Makes a move in each lane, and writes that to a step of PATH. */
export function playStep(step: i32, newTiles: i32): void {
  const here = seat;
  rate(ALL_LANES);
  for (let lane = 0; lane < LANES; lane++) {
    const move = inline.always(bestMove(lane));
    store<i8>(here + lane, move, CHOICES);
    store<f32>(step + 4 * lane, move < 0 ? -1 : load<f32>(here + move * FLOATS_BYTES + 4 * lane, POINTS));
  }
  const choices = v128.load(here, CHOICES);
  const isOdd = i8x16.eq(v128.and(choices, i8x16.splat(1)), i8x16.splat(1));
  const isVertical = i8x16.gt_s(choices, i8x16.splat(1));
  for (let cell = 0, end = LANES * cells; cell < end; cell += LANES) {
    const slid = here + SLID + cell;
    const across = v128.bitselect(v128.load(slid, FIELD_BYTES), v128.load(slid), isOdd);
    const vertical = v128.bitselect(v128.load(slid, 3 * FIELD_BYTES), v128.load(slid, 2 * FIELD_BYTES), isOdd);
    const ranks = v128.bitselect(vertical, across, isVertical);
    v128.store(here + cell, ranks, FIELDS);
    v128.store(step + cell, ranks, FLOATS_BYTES);
  }
  v128.store(here, i8x16.splat(<i8>newTiles), TILES_DUE);
  for (let lane = 0; lane < LANES; lane++) {
    const points = load<f32>(step + 4 * lane);
    if (points < 0) endGame(lane);
    else inline.always(countMove(lane, points));
  }
  addNewTiles();
}

function countMove(lane: i32, points: f32): void {
  const game = seat + GAMES + lane * GAME_BYTES;
  const moves = load<i32>(game, MOVES) + 1;
  store<f64>(game, load<f64>(game, SCORE) + points, SCORE);
  store<i32>(game, moves, MOVES);
  addToTotal(0, 1);
  // Each of a try's fields is as likely as any other to be the bookmark at its end.
  if (below(nextWord(), moves) === 0) copyLane(seat + FIELDS + lane, seat + BOOKMARKS + lane);
}

function endGame(lane: i32): void {
  const game = seat + GAMES + lane * GAME_BYTES;
  if (!load<bool>(game, HAS_GONE_BACK)) {
    addToTotal(1, 1);
    addToTotal(2, load<f64>(game, SCORE));
  }
  if (load<u32>(game, MOVES) > <u32>SHORTEST_TRY) {
    store<bool>(game, true, HAS_GONE_BACK);
    store<u32>(game, 0, MOVES);
    copyLane(seat + BOOKMARKS + lane, seat + FIELDS + lane);
  } else startGame(lane);
}

function addToTotal(index: i32, amount: f64): void {
  store<f64>(seat + 8 * index, load<f64>(seat + 8 * index, TOTALS) + amount, TOTALS);
}

function startGame(lane: i32): void {
  memory.fill(seat + GAMES + lane * GAME_BYTES, 0, GAME_BYTES);
  for (let cell = 0; cell < cells; cell++) store<u8>(seat + LANES * cell + lane, 0, FIELDS);
  store<u8>(seat + lane, START_TILES, TILES_DUE);
}

function copyLane(from: i32, to: i32): void {
  for (let cell = 0; cell < LANES * cells; cell += LANES) store<u8>(to + cell, load<u8>(from + cell));
}
