// AssemblyScript. Who plays in each lane, and which move they choose. It draws the words of bots/people-strategies.ts.
import { nextWord } from '../../../core/random.as';
import { FEATURE_COUNT } from '../../bots/people/offsets';
import { useWeights } from '../../bots/search/evaluation.as';
import { LANES } from '../../bots/search/slides.as';
import { RANKS } from '../../rules/offsets';
import { DRAWN, drawMoves, SHARES } from './draw.as';
import { emptyCellsOf, RANDOM, topRankOf } from './fields.as';
import { lookAhead } from './look-ahead.as';
import { BEFORE, legalMovesOf, massOf } from './measures.as';
import { ROW_BYTES, rateMoves, WEIGHTS } from './ratings.as';

/** An f32 for each feature follows it, and then one for each in a hurry. */
class Person {
  /** The person is drawn by a random number below this, unless an earlier one is. */
  bound: f64;
  mistakes: f64;
  foresight: f64;
}
const PERSON_WEIGHTS = 24;
const PERSON_BYTES = PERSON_WEIGHTS + 8 * FEATURE_COUNT;

class Seat {
  /** The index of the game's person, or -1 until one is drawn. */
  person: i32;
  /** The address of the weights that the lane now has. */
  weights: usize;
  /** The random number of this move. */
  share: f64;
  /** The move, if it is a mistake, or else -1. */
  mistake: i32;
}
const SEAT_BYTES = 32;
const SEATS = memory.data(LANES * SEAT_BYTES, 8);

/** Filled by people.ts: for each top rank, an f64 that is the weight of the search at a foresight of 1. */
export const SEARCH_WEIGHTS = memory.data(8 * RANKS, 8);
const WORDS: f64 = 4294967296;

let people: usize = 0;
let peopleCount = 0;
let isAudience = false;
let botMistakes: f64 = 0;
let rows = 0;
let columns = 0;
let crowdedCells = 0;
let roomyCells = 0;
let mostMass = 0;
let mostRank = 0;
/** Bits for the lanes that look ahead at this move, that do so in a hurry, and that only the judge can rate. */
let searching = 0;
let hurrying = 0;
let unrated = 0;

/** `mistakes` are those of the bot as a whole. */
export function createPeople(count: i32, areDrawn: bool, mistakes: f64): void {
  people = heap.alloc(count * PERSON_BYTES);
  isAudience = areDrawn;
  botMistakes = mistakes;
}

/** Returns the address for the person's weights. */
export function addPerson(share: f64, mistakes: f64, foresight: f64): usize {
  const person = personAt(peopleCount);
  person.bound = share + (peopleCount > 0 ? personAt(peopleCount - 1).bound : 0);
  person.mistakes = mistakes;
  person.foresight = foresight;
  peopleCount++;
  return changetype<usize>(person) + PERSON_WEIGHTS;
}

export function setSides(rowCount: i32, columnCount: i32): void {
  rows = rowCount;
  columns = columnCount;
}

/** The most empty cells at which people look ahead, and the fewest at which their search hurries too. */
export function setCrowding(crowded: i32, roomy: i32): void {
  crowdedCells = crowded;
  roomyCells = roomy;
}

/** Past either limit a sum may overflow. */
export function setLimits(mass: i32, rank: i32): void {
  mostMass = mass;
  mostRank = rank;
}

function personAt(index: i32): Person {
  return changetype<Person>(people + index * PERSON_BYTES);
}

export function seatOf(lane: i32): Seat {
  return changetype<Seat>(SEATS + lane * SEAT_BYTES);
}

export function clearSeat(lane: i32): void {
  seatOf(lane).person = isAudience ? -1 : 0;
}

/** Draws the words of a lane's move. `mustJudge` leaves the choice to the judge. */
export function beginChoice(lane: i32, hurries: bool, mustJudge: bool): void {
  const seat = seatOf(lane);
  const legal = legalMovesOf(lane);
  let errs = botMistakes > 0 && nextShare(lane) < botMistakes;
  if (!errs) {
    if (seat.person < 0) seat.person = drawPerson(lane);
    const mistakes = personAt(seat.person).mistakes;
    errs = mistakes > 0 && nextShare(lane) < mistakes;
  }
  const share = inline.always(nextShare(lane));
  seat.mistake = errs ? anyOf(legal, share) : -1;
  if (errs) return;

  seat.share = share;
  store<f32>(SHARES + 4 * lane, <f32>share);
  const person = personAt(seat.person);
  const weights = changetype<usize>(person) + PERSON_WEIGHTS + <i32>hurries * 4 * FEATURE_COUNT;
  if (seat.weights !== weights) takeWeights(lane, weights);
  if (mustJudge || massOf(BEFORE, lane) > mostMass || topRankOf(lane) > mostRank) unrated |= 1 << lane;
  else if (person.foresight > 0 && legal & (legal - 1) && emptyCellsOf(lane) <= crowdedCells) {
    searching |= 1 << lane;
    hurrying |= (<i32>(hurries && emptyCellsOf(lane) >= roomyCells)) << lane;
  }
}

/** Chooses for all the lanes that have begun. */
export function finishChoices(): void {
  rateMoves(rows, columns);
  lookAheadIn(searching & ~hurrying, false);
  lookAheadIn(hurrying, true);
  drawMoves();
  for (; unrated; unrated &= unrated - 1) store<i32>(DRAWN + 4 * ctz(unrated), -1);
  searching = hurrying = 0;
}

/** A direction, or -1 if the judge has to choose. */
export function choiceOf(lane: i32): i32 {
  const mistake = seatOf(lane).mistake;
  return mistake < 0 ? load<i32>(DRAWN + 4 * lane) : mistake;
}

function lookAheadIn(lanes: i32, hurries: bool): void {
  if (lanes) useWeights(hurries);
  for (; lanes; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    lookAhead(lane, personAt(seatOf(lane).person).foresight * load<f64>(SEARCH_WEIGHTS + 8 * topRankOf(lane)));
  }
}

function takeWeights(lane: i32, weights: usize): void {
  seatOf(lane).weights = weights;
  for (let index = 0; index < FEATURE_COUNT; index++)
    store<f32>(WEIGHTS + ROW_BYTES * index + 4 * lane, load<f32>(weights + 4 * index));
}

function drawPerson(lane: i32): i32 {
  const mark = nextShare(lane) * personAt(peopleCount - 1).bound;
  let index = 0;
  while (index < peopleCount - 1 && mark >= personAt(index).bound) index++;
  return index;
}

function anyOf(moves: i32, share: f64): i32 {
  for (let before = <i32>(share * <f64>popcnt(moves)); before > 0; before--) moves &= moves - 1;
  return ctz(moves);
}

function nextShare(lane: i32): f64 {
  return <f64>(<i64>inline.always(nextWord(RANDOM + 4 * lane))) / WORDS;
}
