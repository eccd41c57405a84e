// biome-ignore-all lint/correctness/noPrecisionLoss: AssemblyScript has 64-bit integers.
// AssemblyScript. Looks for a clearing within a budget, depth first, and can stop and go on at any point.
//
// The cost of a clearing is its clicks. When the tank is the objective, each bonus drop that its chains forgo is
// added, against the most that the blobs could earn. Either way a cost never falls as a game goes on.
//
// A click on an empty cell makes a blob. That may add a bonus drop, but no more than the click costs, so the cost still
// never falls. The click can wait until just before the first chain that touches the blob: the chains before that run
// the same, with a fuller tank. Should one of them now clear the field, so much the better, for all that would follow
// is made blobs, which cost more than they earn. The blob's other clicks can wait as any blob's can.

import { createBonus, mostBonus } from './bonus-table.as';
import { AMPLE, addDeadEnd, createDeadEnds, hashOf, isDeadEnd } from './dead-ends.as';
import { BLOBS, CLEARED, EARNED, FLOOR, NO_MORE_TURNS, OUT_OF_ROOM, OUT_OF_WORK, SPENT } from './offsets';
import {
  allowWork,
  blobCount,
  bottom,
  countWork,
  createStack,
  frameBytes,
  isMade,
  isMaking,
  limitForks,
  makeBlob,
  missedMadeBlob,
  nearest,
  needOf,
  nextTurn,
  openTurns,
  pop,
  restart,
  SPARE,
  shortfallOf,
  top,
  workLeft,
} from './turn-stack.as';

export { allowWork, bottom, createBonus, frameBytes, limitForks, pop, restart, workLeft };

const KEY = SPARE;
/** The most that one more blob adds to the drops that can land, wherever and whenever it is made: 2 in each line. */
const LANDINGS_PER_BLOB = 4;

let burst = 0;
let startTank = 0;
let countsBonus = false;
let makesBlobs = false;
let roomForMade = 0;
/** The most that the blobs at the start can earn. */
let idealBonus = 0;
let budget = 0;
/** For each blob, | low: u64 | high: u32 | unused |: a field's key is the sum of each need times its weight. */
let weights = 0;
let visited = 0;
let toVisit = 0;

export function setRules(burstSize: i32, tank: i32, bonus: bool): void {
  burst = burstSize;
  startTank = tank;
  countsBonus = bonus;
}

/**
 * Call after `setRules`, once the bonus is written. Returns where to write the blobs, as `createStack` does. `present`
 * exist at the start.
 */
export function create(blobs: i32, present: i32, side: i32, mostMade: i32, bytes: i32): i32 {
  idealBonus = mostBonus(present);
  roomForMade = mostMade;
  makesBlobs = mostMade > 0;
  const places = createStack(blobs, side, mostMade);
  weights = <i32>heap.alloc(16 * (blobs + 1));
  visited = <i32>heap.alloc(blobs + 1);
  toVisit = <i32>heap.alloc(2 * (blobs + 1));
  chooseWeights();
  createDeadEnds(bytes);
  return places;
}

export function topFrame(): i32 {
  return top;
}

export function setBudget(cost: i32): void {
  budget = cost;
}

/** What the top frame has cost so far. */
export function cost(): i32 {
  return load<i32>(top, SPENT) + forgone();
}

/** The fewest clicks that the top frame's field may still need, if no blob is made. */
export function fewestClicksLeft(): i32 {
  const frame = top;
  let clicks = 0;
  memory.fill(visited, 0, blobCount + 1);
  store<u8>(visited, 1);
  for (let blob = 1; blob <= blobCount; blob++) {
    if (needOf(frame, blob) !== 0 && load<u8>(visited + blob) === 0) clicks += fewestClicksOnGroup(frame, blob);
  }
  countWork(load<i32>(frame, BLOBS));
  return clicks;
}

/** A hash of the top frame's field. */
export function fieldHash(): i32 {
  writeKey();
  return hashOf(top + KEY);
}

/** False if the top frame, which holds a blob, cannot lead to a clearing within the budget. */
export function isPromising(): bool {
  const clicks = clicksLeft(0);
  if (clicks <= 0 || tank() === 0 || load<i32>(top, FLOOR) > mostFloor(0)) return false;
  writeKey();
  if (isDeadEnd(top + KEY, costLeft(), tankThatMatters())) return false;
  // A made blob may join two groups, so the bound by groups rules out only the clearings that make none.
  return mayMakeBlob() || fewestClicksLeft() <= clicks;
}

/** Opens the turns from the top frame, if it is promising. */
export function open(): bool {
  if (!isPromising()) return false;
  // A bonus ceases to matter once the drops won so far would pay for all the clicks left.
  const enoughBonus = countsBonus ? i32.MAX_VALUE : clicksLeft(mostMade()) - tank();
  // The turn's own blobs are made by now, so each of its other clicks counts in full.
  openTurns(mostFloor(0), load<i32>(top, SPENT) + min(clicksLeft(0), tank()), enoughBonus);
  return true;
}

export function nextOutcome(): i32 {
  return nextTurn(burst);
}

/** Goes on from the open frames. After CLEARED, the stack holds the payments of a clearing. */
export function search(): i32 {
  while (true) {
    const event = nextTurn(burst);
    if (event === OUT_OF_WORK) return OUT_OF_WORK;
    if (event === NO_MORE_TURNS) {
      if (makesBlobs && (isMaking(burst) || mayMakeBlob())) {
        if (load<i32>(top, SPENT) >= roomForMade) return OUT_OF_ROOM;
        if (makeBlob(burst, mostFloorWithNewBlob())) {
          if (!open()) pop();
          continue;
        }
      }
      // Straight after making a blob, only the turns that touch it were tried.
      if (!isMade(top)) addDeadEnd(top + KEY, costLeft(), tankThatMatters());
      if (top === bottom) return NO_MORE_TURNS;
      pop();
    } else if (load<i32>(top, BLOBS) === 0) {
      if (cost() <= budget) return CLEARED;
      pop();
    } else if ((makesBlobs && missedMadeBlob(burst)) || !open()) pop();
  }
}

function tank(): i32 {
  return startTank - load<i32>(top, SPENT) + load<i32>(top, EARNED);
}

function forgone(): i32 {
  return countsBonus ? idealBonus - load<i32>(top, EARNED) - mostBonus(load<i32>(top, BLOBS)) : 0;
}

/** The most of a cost that the bonus for `made` more blobs can pay back. */
function regained(made: i32): i32 {
  const blobs = load<i32>(top, BLOBS);
  return countsBonus ? mostBonus(blobs + made) - mostBonus(blobs) : 0;
}

/**
 * The most clicks that the budget and the tank allow from here, if `made` of them make blobs, which add to the bonus.
 * The last chain's bonus comes too late to spend. One more made blob allows at most one more click.
 */
function clicksLeft(made: i32): i32 {
  return min(budget - cost() + regained(made), tank() + mostBonus(load<i32>(top, BLOBS) + made - 1));
}

/** The most blobs that can be made from here, with a click to spare for a chain. */
function mostMade(): i32 {
  if (!makesBlobs) return 0;
  // A generous bonus pays every made blob back. But each chain takes another click, and at most a field of made blobs.
  const clicks = clicksLeft(0);
  const most = clicks * blobCount;
  // The clicks to spare never grow with the blobs made, so the stride can double until none is left, and then halve.
  let made = max(0, clicks - 1);
  let stride = 1;
  for (; made + stride <= most && made + stride < clicksLeft(made + stride); stride *= 2) made += stride;
  for (stride >>= 1; stride > 0; stride >>= 1) {
    if (made + stride <= most && made + stride < clicksLeft(made + stride)) made += stride;
  }
  return made;
}

/**
 * The highest FLOOR that can still lead to a clearing which makes at least `leastMade` more blobs. FLOOR counts on none,
 * and each changes it by the burst size less the landings that it adds. So above a burst size of 4 the fewest allow
 * the most, and otherwise the most do. This holds during a chain too, for none is made before its drops are down.
 */
function mostFloor(leastMade: i32): i32 {
  const made = burst > LANDINGS_PER_BLOB ? leastMade : mostMade();
  return load<i32>(top, SPENT) + clicksLeft(made) - made * (burst - LANDINGS_PER_BLOB);
}

/** As `mostFloor`, where FLOOR already counts the first of the made blobs. */
function mostFloorWithNewBlob(): i32 {
  return mostFloor(1) + burst - LANDINGS_PER_BLOB;
}

/** False if no clearing within the budget makes a blob. A made blob needs at least as many clicks as any other. */
function mayMakeBlob(): bool {
  if (!makesBlobs || load<i32>(top, FLOOR) > mostFloor(1)) return false;
  const spare = clicksLeft(1) - 1;
  countWork(blobCount >> 3);
  for (let blob = 1; blob <= blobCount; blob++) {
    if (needOf(top, blob) !== 0 && needOf(top, blob) <= spare) return true;
  }
  return false;
}

/** What is left of the budget, as far as the tank could use it: it cannot end below 0, whatever blobs are made. */
function costLeft(): i32 {
  return countsBonus ? min(budget - cost(), tank() + mostBonus(load<i32>(top, BLOBS))) : clicksLeft(mostMade());
}

function tankThatMatters(): i32 {
  // The clicks outnumber the cost if made blobs are paid back. One click more than the tank holds would be the first
  // to need a fuller tank, and all the clicks before it might make blobs.
  const clicks = costLeft() + (makesBlobs ? regained(tank()) : 0);
  return tank() >= clicks ? AMPLE : tank();
}

/** No drop passes between groups of blobs that share no line, so clicks must start each and meet its shortfall. */
function fewestClicksOnGroup(frame: i32, first: i32): i32 {
  let shortfall = 0;
  let leastNeed = burst;
  store<u8>(visited + first, 1);
  store<u16>(toVisit, first);
  for (let next = toVisit, end = toVisit + 2; next < end; next += 2) {
    const blob = <i32>load<u16>(next);
    shortfall += shortfallOf(frame, blob);
    leastNeed = min(leastNeed, needOf(frame, blob));
    for (let heading = 0; heading < 4; heading++) {
      const other = nearest(frame, blob, heading);
      store<u16>(end, other);
      end += 2 - 2 * load<u8>(visited + other);
      store<u8>(visited + other, 1);
    }
  }
  return max(shortfall, leastNeed);
}

function writeKey(): void {
  const frame = top;
  let low: u64 = 0;
  let high: u32 = 0;
  for (let blob = 1; blob <= blobCount; blob++) {
    const need = needOf(frame, blob);
    low += <u64>need * load<u64>(weights + 16 * blob);
    high += <u32>need * load<u32>(weights + 16 * blob, 8);
  }
  store<u64>(frame, low, KEY);
  store<u32>(frame, high, KEY + 8);
  countWork(blobCount >> 3);
}

/** The needs are the digits of the key as far as it has room. Blobs past that get random weights, and make it a hash. */
function chooseWeights(): void {
  const base = <u64>max(burst, 2);
  let blob = 1;
  for (let weight: u64 = 1; blob <= blobCount && weight <= u64.MAX_VALUE / base; weight *= base)
    store<u64>(weights + 16 * blob++, weight);
  for (let weight: u64 = 1; blob <= blobCount && weight <= <u64>u32.MAX_VALUE / base; weight *= base)
    store<u32>(weights + 16 * blob++, <u32>weight, 8);
  for (; blob <= blobCount; blob++) {
    store<u64>(weights + 16 * blob, scrambled(2 * blob));
    store<u64>(weights + 16 * blob, scrambled(2 * blob + 1), 8);
  }
}

/** The output function of SplitMix64. */
function scrambled(count: u64): u64 {
  let word = count * 0x9e3779b97f4a7c15;
  word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
  word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
  return word ^ (word >> 31);
}
