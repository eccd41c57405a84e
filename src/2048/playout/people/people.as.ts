// AssemblyScript. Plays sixteen games of simulated people at once, as ../game.ts plays one.
// A lane whose game ends or takes moves back sits out the rest of that step.
import { startStream } from '../../../core/random.as';
import { input } from '../../bots/search/search.as';
import { LANES } from '../../bots/search/slides.as';
import { listByKind } from '../../bots/search/spawns.as';
import { BATCH_GAMES } from '../../engine/offsets';
import { CAPPED, LOST, RANKS, WALL_RANK, WON } from '../../rules/offsets';
import * as fields from './fields.as';
import { FIELD, scoreOn, topRankOf } from './fields.as';
import { after, findCorners, legalMovesOf, measureMoves } from './measures.as';
import { LARGEST_MADE, MERGES } from './offsets';
import * as players from './players.as';

export { addKind, create, input, mostUnrolledMass, setShape, TABLES } from '../../bots/search/search.as';
export { addOdds, WORTHS } from './fields.as';
export { addPerson, createPeople, SEARCH_WEIGHTS, setCrowding, setLimits } from './players.as';

/** The direction that a person takes on the field at `input`. */
declare function judge(person: i32, share: f64, moves: f64, score: f64): i32;
declare function onEnd(lane: i32, score: f64, moves: f64, topRank: i32, ending: i32, game: f64, undone: f64): void;

class Game {
  number: f64;
  /** Those that stand. */
  moves: f64;
  movesUndone: f64;
  /** No more than the points that a win still needs. It is worked out afresh when it reaches 0. */
  pointsLeft: f64;
  undosSpent: i32;
  /** The highest rank that has an entry in MOVES_TO_RANK. */
  notedRank: i32;
  tilesDue: i32;
}
const GAME_BYTES = 64;
const GAMES = memory.data(LANES * GAME_BYTES, 8);
/** An f64 for each lane and rank. */
export const MOVES_TO_RANK = memory.data(8 * LANES * RANKS, 8);

/** Filled by people.ts: an f64 for each rank, the value of its tile. */
export const TILES = memory.data(8 * RANKS, 8);

/** How far the ranks are lowered. */
let excess = 0;
let startTiles = 0;
let newTiles = 0;
let goalRank = 0;
// Each is Infinity if the rules have none.
let goalScore: f64 = 0;
let moveLimit: f64 = 0;
let firstHurriedMove: f64 = 0;
let maxMoves: f64 = 0;
let undos = 0;
let undoDepth = 0;
/** For each lane, a ring of snapshots, in which a position's place follows from its number of moves. */
let history: usize = 0;

let gamesSeed: u32 = 0;
let nextGame: f64 = 0;
let endGame: f64 = 0;
/** A bit for each lane that holds a game. */
let playing = 0;
let endedGames = 0;

/** Takes the walls from the ranks at `input`. */
export function setField(rows: i32, columns: i32, lowering: i32, tilesAtStart: i32, tilesAMove: i32): void {
  fields.createFields(input, rows * columns);
  findCorners(rows, columns);
  listByKind();
  players.setSides(rows, columns);
  excess = lowering;
  startTiles = tilesAtStart;
  newTiles = tilesAMove;
}

export function setEnding(rank: i32, score: f64, limit: f64, hurriedMoves: f64, cap: f64): void {
  goalRank = rank - excess;
  goalScore = score;
  moveLimit = limit;
  firstHurriedMove = limit - hurriedMoves;
  maxMoves = cap;
}

export function setUndos(count: i32, depth: i32): void {
  undos = count;
  undoDepth = depth;
  history = heap.alloc(LANES * count * depth * fields.snapshotBytes());
}

export function begin(seed: u32, first: f64, count: f64): void {
  gamesSeed = seed;
  nextGame = first;
  endGame = first + count;
  for (let lane = 0; lane < LANES; lane++) startGame(lane);
  addDueTiles();
}

export function isPlaying(): bool {
  return playing !== 0;
}

/** Plays up to so many moves in each lane, but stops before the batch of outcomes is full. Returns the moves played. */
export function playSlice(steps: i32): i32 {
  let moves = 0;
  for (endedGames = 0; steps > 0 && playing && endedGames <= BATCH_GAMES - LANES; steps--) {
    measureMoves();
    let moving = 0;
    for (let rest = playing; rest; rest &= rest - 1) {
      const lane = ctz(rest);
      if (!inline.always(takeStock(lane))) continue;
      moving |= 1 << lane;
      const hurries = gameOf(lane).moves >= firstHurriedMove;
      inline.always(players.beginChoice(lane, hurries, hurries && canWinNow(lane)));
    }
    players.finishChoices();
    moves += popcnt(moving);
    for (; moving; moving &= moving - 1) inline.always(play(ctz(moving)));
    fields.makeMoves();
    addDueTiles();
  }
  return moves;
}

function gameOf(lane: i32): Game {
  return changetype<Game>(GAMES + lane * GAME_BYTES);
}

function startGame(lane: i32): void {
  playing &= ~(1 << lane);
  if (nextGame === endGame) return;
  playing |= 1 << lane;
  const game = gameOf(lane);
  memory.fill(changetype<usize>(game), 0, GAME_BYTES);
  game.number = nextGame++;
  game.tilesDue = startTiles;
  startStream(fields.RANDOM + 4 * lane, gamesSeed, <i64>game.number);
  fields.clearField(lane);
  players.clearSeat(lane);
}

/** Ends the game or spends an undo, as rules/ending.ts says. True if it does neither. */
function takeStock(lane: i32): bool {
  const game = gameOf(lane);
  const topRank = topRankOf(lane);
  while (game.notedRank < topRank) store<f64>(MOVES_TO_RANK + 8 * (RANKS * lane + ++game.notedRank), game.moves);
  if (game.pointsLeft <= 0) game.pointsLeft = goalScore - scoreOn(FIELD, lane);
  const isStuck = legalMovesOf(lane) === 0;
  if (topRank >= goalRank || game.pointsLeft <= 0) finish(lane, WON);
  else if (isStuck && game.undosSpent < undos && game.moves > 0 && game.moves < moveLimit) undo(lane);
  else if (isStuck || game.moves >= moveLimit) finish(lane, LOST);
  else if (game.moves === maxMoves) finish(lane, CAPPED);
  else return true;
  return false;
}

function finish(lane: i32, ending: i32): void {
  const game = gameOf(lane);
  onEnd(lane, scoreOn(FIELD, lane), game.moves, topRankOf(lane) + excess, ending, game.number, game.movesUndone);
  endedGames++;
  startGame(lane);
}

function undo(lane: i32): void {
  const game = gameOf(lane);
  const moves = min(<f64>undoDepth, game.moves);
  game.undosSpent++;
  game.movesUndone += moves;
  game.moves -= moves;
  fields.restoreField(lane, snapshotOf(lane));
  game.notedRank = topRankOf(lane);
}

function snapshotOf(lane: i32): usize {
  const reach = undos * undoDepth;
  return history + (lane * reach + <i32>(<i64>gameOf(lane).moves % reach)) * fields.snapshotBytes();
}

function canWinNow(lane: i32): bool {
  for (let direction = 0; direction < 4; direction++) {
    if (<i32>load<u8>(after(direction) + lane, LARGEST_MADE) >= goalRank) return true;
    const mayScore = mostPoints(lane, direction) >= gameOf(lane).pointsLeft;
    if (mayScore && scoreOn(fields.slidOf(direction), lane) >= goalScore) return true;
  }
  return false;
}

function mostPoints(lane: i32, direction: i32): f64 {
  const measures = after(direction) + lane;
  return <f64>load<u8>(measures, MERGES) * load<f64>(TILES + 8 * <i32>load<u8>(measures, LARGEST_MADE));
}

function play(lane: i32): void {
  const game = gameOf(lane);
  let direction = inline.always(players.choiceOf(lane));
  if (direction < 0) direction = askJudge(lane);
  if (game.undosSpent < undos) fields.saveField(lane, snapshotOf(lane));
  const measures = after(direction) + lane;
  inline.always(fields.chooseMove(lane, direction, load<u8>(measures, MERGES), load<u8>(measures, LARGEST_MADE)));
  game.moves++;
  game.pointsLeft -= inline.always(mostPoints(lane, direction));
  game.tilesDue = min(newTiles, fields.emptyCellsOf(lane));
}

function askJudge(lane: i32): i32 {
  for (let cell = 0; cell < fields.cells; cell++) {
    const rank = <i32>load<u8>(FIELD + LANES * cell + lane);
    store<u8>(input + cell, rank === 0 || rank === WALL_RANK ? rank : rank + excess);
  }
  const seat = players.seatOf(lane);
  return judge(seat.person, seat.share, gameOf(lane).moves, scoreOn(FIELD, lane));
}

function addDueTiles(): void {
  for (let due = playing; due; ) {
    for (let rest = due; rest; rest &= rest - 1) {
      const lane = ctz(rest);
      const game = gameOf(lane);
      if (game.tilesDue > 0) {
        game.tilesDue--;
        inline.always(fields.drawTile(lane));
      }
      due ^= (<i32>(game.tilesDue === 0)) << lane;
    }
    fields.placeTiles();
  }
}
