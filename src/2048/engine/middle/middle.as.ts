// AssemblyScript. Plays eight games of a simple bot on middle fields. A set of games has a bit for each.
import { startStream } from '../../../core/random.as';
import { drawBelow, leftLessThan, RANDOM } from './draws.as';
import * as field from './field.as';
import { CELLS, LINE, TOP_RANK } from './field.as';
import { findLegalMoves, LEGAL } from './legal-moves.as';
import { addTiles, PLACED_WORTH, worthOf } from './new-tiles.as';
import { horizontalLead } from './points.as';
import { slide } from './slide.as';
import { each, lanesOf } from './vectors.as';

export { setSize } from './field.as';
export { addSpawn } from './new-tiles.as';

const HORIZONTAL = 0b0011;
const VERTICAL = 0b1100;

/** For each set of moves, a byte: those that the bot favours. */
const FAVOURED = memory.data(16, 16);
/** A vector with each game's moves that score most. */
const BEST = memory.data(16, 16);

let newTiles = 0;
let byPoints = false;
let mistakeThreshold: i64 = 0;
let stopped = 0;

export function configure(tilesAMove: i32, isByPoints: bool, mistakes: f64): void {
  newTiles = tilesAMove;
  byPoints = isByPoints;
  mistakeThreshold = <i64>mistakes;
}

export function favour(moves: i32, favoured: i32): void {
  store<u8>(moves, favoured, FAVOURED);
}

export function start(game: i32, seed: u32, number: f64, startTiles: i32): void {
  startStream(RANDOM + 4 * game, seed, <i64>number);
  field.clear(game);
  store<u64>(8 * game, 0, PLACED_WORTH);
  findLegalMoves(1 << game, addTiles(1 << game, startTiles));
}

/** Plays up to `most` moves in each of these games, but stops once one is lost or its top tile has grown. */
export function play(games: i32, most: i32): i32 {
  let moves = 0;
  for (stopped = 0; moves < most && stopped === 0; moves++) {
    const topRanks = v128.load(TOP_RANK);
    slide(games, inline.always(chooseMoves(games)));
    findLegalMoves(games, addTiles(games, newTiles));
    const hasGrown = i16x8.gt_s(v128.load(TOP_RANK), topRanks);
    stopped = games & i16x8.bitmask(v128.or(hasGrown, i16x8.eq(v128.load(LEGAL), i16x8.splat(0))));
  }
  return moves;
}

/** The games that made `play` stop. */
export function stoppedGames(): i32 {
  return stopped;
}

export function isLost(game: i32): bool {
  return load<u16>(2 * game, LEGAL) === 0;
}

export function topRank(game: i32): i32 {
  return load<u16>(2 * game, TOP_RANK);
}

/** Moves do not track the score. It is the worth of the tiles on the field, less that of the tiles which were placed. */
export function score(game: i32): f64 {
  let worth: u64 = 0;
  for (let line = 0; line < field.side; line++) {
    const first = field.originOf(game) + LINE * line;
    for (let tiles = field.tilesIn(first); tiles !== 0; tiles &= tiles - 1)
      worth += worthOf(load<u8>(first + <i32>ctz(tiles), CELLS));
  }
  return <f64>(worth - load<u64>(8 * game, PLACED_WORTH));
}

/** For each game, a set of one move. */
function chooseMoves(games: i32): v128 {
  const drawing = inline.always(lanesOf(games));
  const legal = v128.load(LEGAL);
  let moves = i8x16.swizzle(v128.load(FAVOURED), byPoints ? bestMoves(games) : legal);
  if (mistakeThreshold > 0) {
    drawBelow(each(1), drawing);
    moves = v128.bitselect(legal, moves, leftLessThan(mistakeThreshold));
  }
  const skipped = inline.always(drawBelow(i8x16.popcnt(moves), drawing));
  // A set loses its lowest bit when it is masked with one less.
  for (let dropped = 0; dropped < 3; dropped++)
    moves = v128.and(moves, i16x8.add(moves, i16x8.gt_s(skipped, inline.always(each(dropped)))));
  return v128.and(moves, i16x8.neg(moves));
}

function bestMoves(games: i32): v128 {
  for (; games !== 0; games &= games - 1) {
    const lead = inline.always(horizontalLead(ctz(games)));
    store<u16>(2 * ctz(games), select(HORIZONTAL | VERTICAL, select(HORIZONTAL, VERTICAL, lead > 0), lead === 0), BEST);
  }
  return v128.and(v128.load(BEST), v128.load(LEGAL));
}
