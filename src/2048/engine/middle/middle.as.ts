// AssemblyScript. Plays a game of a simple bot on a middle field, drawing the words that chance.ts does.
import { nextWord, STATE_BYTES, startStream } from '../../../core/random.as';
import { placeOnEmptyCell } from './empty-cells.as';
import * as field from './field.as';
import { MAX_LOOSE_TILES } from './offsets';
import { horizontalLead, legalMoves } from './survey.as';

/** For each set of moves: how many of them the bot favours, and then their directions. */
const FAVOURED = memory.data(8 * 16, 8);
/** Like FAVOURED, but with every move of the set, for when the bot makes a mistake. */
const ALL = memory.data(8 * 16, 8);
/** For each kind of new tile, the smallest first: | threshold: i64 | rank: i64 |. */
const KINDS = memory.data(16 * 32, 8);
/** The tiles drawn so far, in row order: each as its rank, plus 256 times its place among the cells that were empty. */
const DRAWN = memory.data(4 * MAX_LOOSE_TILES, 4);
const RANDOM = memory.data(STATE_BYTES, 4);

let kindsEnd = KINDS;
let newTiles = 0;
let byPoints = false;
let mistakeThreshold: i64 = 0;
let legal = 0;

export function configure(tilesAMove: i32, isByPoints: bool, mistakes: f64): void {
  newTiles = tilesAMove;
  byPoints = isByPoints;
  mistakeThreshold = <i64>mistakes;
}

export function favour(moves: i32, favoured: i32): void {
  list(FAVOURED + 8 * moves, favoured);
  list(ALL + 8 * moves, moves);
}

export function addSpawn(rank: i32, threshold: f64): void {
  store<i64>(kindsEnd, <i64>threshold);
  store<i64>(kindsEnd, rank, 8);
  kindsEnd += 16;
}

export function start(seed: u32, game: f64, rows: i32, columns: i32, startTiles: i32): void {
  startStream(RANDOM, seed, <i64>game);
  field.clear(rows, columns);
  addTiles(startTiles);
  legal = legalMoves();
}

/** Plays up to `most` moves, but stops once the top tile has grown or the game is lost. Returns the moves played. */
export function play(most: i32): i32 {
  const top = field.topRank;
  let moves = 0;
  for (; moves < most && legal !== 0 && field.topRank === top; moves++) {
    inline.always(field.slide(inline.always(chooseDirection())));
    if (newTiles > 1) addTiles(min(newTiles, field.emptyCells));
    else inline.always(place(inline.always(drawTile(field.emptyCells))));
    legal = inline.always(legalMoves());
  }
  return moves;
}

export function isLost(): bool {
  return legal === 0;
}

export function topRank(): i32 {
  return field.topRank;
}

export function score(): f64 {
  return <f64>field.score;
}

function list(entry: usize, moves: i32): void {
  store<u8>(entry, popcnt(moves));
  for (; moves !== 0; moves &= moves - 1) store<u8>(++entry, ctz(moves));
}

function chooseDirection(): i32 {
  let entry = FAVOURED + 8 * legal;
  if (mistakeThreshold > 0 && <i64>inline.always(nextWord(RANDOM)) < mistakeThreshold) entry = ALL + 8 * legal;
  else if (byPoints) {
    const lead = horizontalLead();
    entry = FAVOURED + 8 * select(legal, select(0b0011, 0b1100, lead > 0), lead === 0);
  }
  return load<u8>(entry + <i32>((inline.always(nextWord(RANDOM)) * load<u8>(entry)) >> 32), 1);
}

function addTiles(count: i32): void {
  for (let drawn = 0; drawn < count; drawn++) {
    let tile = drawTile(field.emptyCells - drawn);
    // Each tile drawn earlier at or before its cell pushes it on by one.
    let at = 0;
    for (; at < drawn && load<i32>(DRAWN + 4 * at) >> 8 <= tile >> 8; at++) tile += 256;
    for (let later = drawn; later > at; later--) store<i32>(DRAWN + 4 * later, load<i32>(DRAWN + 4 * later - 4));
    store<i32>(DRAWN + 4 * at, tile);
  }
  for (let at = 0; at < count; at++) place(load<i32>(DRAWN + 4 * at));
}

/** Returns a tile in the encoding of DRAWN. */
function drawTile(emptyCells: i32): i32 {
  const product = inline.always(nextWord(RANDOM)) * <u32>emptyCells;
  const leftOver = <i64>(<u32>product);
  // The first step is branchless, since with the usual odds a branch would be mispredicted one time in ten.
  let kind = KINDS + 16 * <i32>(leftOver >= load<i64>(KINDS));
  while (leftOver >= load<i64>(kind)) kind += 16;
  return ((<i32>(product >> 32)) << 8) | load<i32>(kind, 8);
}

function place(tile: i32): void {
  inline.always(placeOnEmptyCell(tile >> 8, tile & 255));
}
