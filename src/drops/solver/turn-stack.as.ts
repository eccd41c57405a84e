// AssemblyScript. Goes through every turn that can be played on a Ten Drops field.
//
// A turn is a click that starts a chain, with the clicks before it on blobs that burst in that chain. Whenever a
// drop lands, the chain forks: either the blob had been paid up to burst right now, or it had not. The paying side
// goes on in a copy of the frame, pushed on a stack, so nothing is ever undone. A frame is
//
//     | header | a record for each blob | a bit for each booked slot | the first drop in each slot |
//
// Blobs are numbered from 1, and 0 is the edge. A record holds the nearest blob in each heading, the blob's need
// (the drops that it lacks to burst, or 0 once it has) and the date of its burst. A date is the number of blobs left,
// so earlier dates are larger. The timetable works as in chain-field.as.ts, but a booked drop is never changed, so
// all frames share one list of them.
//
// Most forks are idle: the drops already in flight land just as they would have, and burst nothing. Paying after the
// chain then comes to the same, so the fork is watched until the last of those drops is down, and abandoned if idle.
//
// To try clicks on empty cells, every cell is given as a blob, the empty ones with no need. A blob is made between
// chains, in a frame of its own, and is then like any other: nothing above depends on where a blob came from.
import { chainBonus, isFreeToCut } from './bonus-table.as';
import {
  BLOBS,
  CHAIN_ENDED,
  EARNED,
  FLOOR,
  MADE,
  NO_MORE_TURNS,
  OUT_OF_WORK,
  PAID_BLOB,
  PAID_CLICKS,
  SPENT,
} from './offsets';

// The rest of the header.
/** In this turn, the most that FLOOR and SPENT may reach. */
const MAX_FLOOR = 24;
const MAX_SPENT = 28;
const BLOBS_BEFORE_TURN = 32;
/**
 * Between chains, the next blob to start one from, as `need << 16 | blob`, and after those the next cell to make a blob
 * in, with the burst size as its need. IN_CHAIN during a chain.
 */
const NEXT_START = 36;
const SLOT = 40;
const FLYING = 44;
const NEXT_DROP = 48;
/** The date of the watched fork, and how many drops from before it are in flight; or both UNWATCHED. */
const FORK_DATE = 52;
const OLDER_DROPS = 56;
/** Once this turn's chain has earned this many drops, cutting it in two cannot lose a bonus that matters. */
const ENOUGH_BONUS = 60;
/** The last 12 bytes of the header are for the user of the stack. */
export const SPARE = 64;
const HEADER_BYTES = 76;

const IN_CHAIN = 0;
const UNWATCHED = 0x10000;
const RECORD_BYTES = 12;
const NEED = 8;
const DATE = 10;
/** A drop is | target blob: u16 | date of its burst: u16 | next drop in its slot: i32 |. */
const DROP_BYTES = 8;

export let blobCount = 0;
export let frameBytes = 0;
export let bottom = 0;
export let top = 0;
/** Roughly, the landings that may still be run before `nextTurn` returns OUT_OF_WORK. */
export let workLeft = 0;
/** A chain forks only while its turn costs no more clicks than this. */
let forkLimit = 0xffff;
let fieldSide = 0;
let places = 0;
let drops = 0;
let slots = 0;
let bookedAt = 0;
let firstInSlotAt = 0;

/**
 * Makes room for a field, on which a game makes up to `mostMade` blobs. Returns where to write its blobs, in row order,
 * as | row | column | need | unused | in u16.
 */
export function createStack(blobs: i32, side: i32, mostMade: i32): i32 {
  blobCount = blobs;
  fieldSide = side;
  slots = max(32, 1 << (32 - clz(4 * side - 1)));
  bookedAt = (HEADER_BYTES + (blobs + 1) * RECORD_BYTES + 3) & ~3;
  firstInSlotAt = bookedAt + slots / 8;
  frameBytes = (firstInSlotAt + 4 * slots + 63) & ~63;
  places = <i32>heap.alloc(8 * (blobs + 1));
  // Each frame makes or bursts a blob of its own, and each drop is booked at most once for every blob in its line.
  bottom = <i32>heap.alloc((blobs + 2 * mostMade + 1) * frameBytes);
  drops = <i32>heap.alloc(2 * (blobs + mostMade) * min(side, blobs) * DROP_BYTES);
  return places + 8;
}

/** Empties the stack down to a frame of the field as it was given. */
export function restart(): void {
  top = bottom;
  memory.fill(top, 0, frameBytes);
  let floor = 0;
  let blobs = 0;
  for (let blob = 1; blob <= blobCount; blob++) {
    setNeed(top, blob, load<u16>(places + 8 * blob, 4));
    if (needOf(top, blob) === 0) continue;
    blobs++;
    for (let axis = 0; axis < 2; axis++) {
      let before = blob - 1;
      while (before > 0 && (placeOf(before, axis ^ 1) !== placeOf(blob, axis ^ 1) || needOf(top, before) === 0))
        before--;
      setNearest(top, blob, 2 * axis + 1, before);
      setNearest(top, before, 2 * axis, blob);
    }
    floor += shortfallOf(top, blob);
  }
  store<i32>(top, floor, FLOOR);
  store<i32>(top, blobs, BLOBS);
  stopWatching(top);
}

/**
 * A blob's need, less its share of the drops that can land. A line of m blobs sends out 2m drops along itself, and
 * loses one at each end and both from the last blob to burst: at most 2m - 3 land, or none if m is 1.
 */
export function shortfallOf(frame: i32, blob: i32): i32 {
  return needOf(frame, blob) - shareOfLine(frame, blob, 1) - shareOfLine(frame, blob, 3);
}

/** 0 for the first blob in a line, 1 for the second, 2 for any other. */
function shareOfLine(frame: i32, blob: i32, backward: i32): i32 {
  const before = nearest(frame, blob, backward);
  return before === 0 ? 0 : 1 + <i32>(nearest(frame, before, backward) !== 0);
}

export function allowWork(work: i32): void {
  workLeft = work;
}

export function countWork(work: i32): void {
  workLeft -= work;
}

export function limitForks(clicks: i32): void {
  forkLimit = clicks;
}

export function pop(): void {
  top -= frameBytes;
}

/** Makes `nextTurn` go through the turns from the top frame, whose chain has ended. */
export function openTurns(mostFloor: i32, mostSpent: i32, enoughBonus: i32): void {
  store<i32>(top, enoughBonus, ENOUGH_BONUS);
  store<i32>(top, mostFloor, MAX_FLOOR);
  store<i32>(top, mostSpent, MAX_SPENT);
  store<i32>(top, load<i32>(top, BLOBS), BLOBS_BEFORE_TURN);
  store<i32>(top, (1 << 16) | 1, NEXT_START);
  if (top === bottom) store<i32>(top, drops, NEXT_DROP);
}

/** After CHAIN_ENDED, the top frame is the field after a turn: `pop` it or `openTurns` from it. */
export function nextTurn(burst: i32): i32 {
  while (workLeft > 0) {
    if (load<i32>(top, NEXT_START) !== IN_CHAIN && !startChain(burst)) return NO_MORE_TURNS;
    if (runChain()) {
      const bursts = load<i32>(top, BLOBS_BEFORE_TURN) - load<i32>(top, BLOBS);
      store<i32>(top, load<i32>(top, EARNED) + chainBonus(bursts), EARNED);
      return CHAIN_ENDED;
    }
    pop();
  }
  return OUT_OF_WORK;
}

/**
 * Once `nextTurn` has run out, pushes the field with a new blob in the next empty cell that keeps FLOOR within
 * `mostFloor`. False if there is none. The order of a turn's clicks is immaterial, so its blobs are made in row order.
 */
export function makeBlob(burst: i32, mostFloor: i32): bool {
  const frame = top;
  const first = isMade(frame) ? load<i32>(frame, PAID_BLOB) + 1 : 1;
  for (let cell = isMaking(burst) ? load<i32>(frame, NEXT_START) & 0xffff : first; cell <= blobCount; cell++) {
    if (needOf(frame, cell) !== 0) continue;
    workLeft--;
    const floor = load<i32>(frame, FLOOR) + burst - shareOfNewBlob(frame, cell, 0) - shareOfNewBlob(frame, cell, 1);
    if (floor > mostFloor) continue;
    store<i32>(frame, (burst << 16) | (cell + 1), NEXT_START);
    pushPayment(cell, 1);
    store<i32>(top, MADE, PAID_CLICKS);
    store<i32>(top, floor, FLOOR);
    store<i32>(top, load<i32>(top, BLOBS) + 1, BLOBS);
    setNeed(top, cell, burst - 1);
    for (let heading = 0; heading < 4; heading++) {
      const other = firstInSight(top, cell, heading);
      setNearest(top, cell, heading, other);
      setNearest(top, other, heading ^ 1, cell);
    }
    return true;
  }
  return false;
}

/** Whether `makeBlob` has been called on the top frame. */
export function isMaking(burst: i32): bool {
  return load<i32>(top, NEXT_START) >> 16 === burst;
}

export function isMade(frame: i32): bool {
  return frame !== bottom && load<i32>(frame, PAID_CLICKS) === MADE;
}

/** Whether the last chain missed a blob that was made in its turn. The click that made it could have waited. */
export function missedMadeBlob(burst: i32): bool {
  let frame = top;
  while (load<i32>(frame, PAID_CLICKS) > 0) frame -= frameBytes;
  for (frame -= frameBytes; isMade(frame); frame -= frameBytes) {
    if (needOf(top, load<i32>(frame, PAID_BLOB)) === burst - 1) return true;
  }
  return false;
}

/** As `shareOfLine`, for a blob that joins the line of an empty cell. */
function shareOfNewBlob(frame: i32, cell: i32, axis: i32): i32 {
  const ahead = firstInSight(frame, cell, 2 * axis);
  const last = ahead !== 0 ? ahead : firstInSight(frame, cell, 2 * axis + 1);
  if (last === 0) return 0;
  return 1 + <i32>((nearest(frame, last, 2 * axis) | nearest(frame, last, 2 * axis + 1)) !== 0);
}

/** As `nearest`, for a cell that is not linked to its lines. Every cell must have a record. */
function firstInSight(frame: i32, cell: i32, heading: i32): i32 {
  const stride = heading < 2 ? fieldSide : 1;
  const place = placeOf(cell, heading >> 1);
  const isForward = (heading & 1) === 0;
  for (let left = isForward ? fieldSide - 1 - place : place; left > 0; left--) {
    cell += isForward ? stride : -stride;
    if (needOf(frame, cell) !== 0) return cell;
  }
  return 0;
}

export function needOf(frame: i32, blob: i32): i32 {
  return load<u16>(frame + blob * RECORD_BYTES, HEADER_BYTES + NEED);
}

export function nearest(frame: i32, blob: i32, heading: i32): i32 {
  return load<u16>(frame + blob * RECORD_BYTES + 2 * heading, HEADER_BYTES);
}

function dateOf(frame: i32, blob: i32): i32 {
  return load<u16>(frame + blob * RECORD_BYTES, HEADER_BYTES + DATE);
}

function setNeed(frame: i32, blob: i32, need: i32): void {
  store<u16>(frame + blob * RECORD_BYTES, need, HEADER_BYTES + NEED);
}

function setNearest(frame: i32, blob: i32, heading: i32, other: i32): void {
  store<u16>(frame + blob * RECORD_BYTES + 2 * heading, other, HEADER_BYTES);
}

/** The row for axis 0, along which headings 0 and 1 run; the column for axis 1. */
export function placeOf(blob: i32, axis: i32): i32 {
  return load<u16>(places + 8 * blob + 2 * axis);
}

/** Pays for the next blob that can start a chain, the cheapest first. False if there is none. */
function startChain(burst: i32): bool {
  const frame = top;
  const mostNeed = min(burst - 1, load<i32>(frame, MAX_SPENT) - load<i32>(frame, SPENT));
  const next = load<i32>(frame, NEXT_START);
  for (let need = next >> 16, blob = next & 0xffff; need <= mostNeed; need++, blob = 1) {
    for (; blob <= blobCount; blob++) {
      if (needOf(frame, blob) !== need) continue;
      store<i32>(frame, (need << 16) | (blob + 1), NEXT_START);
      pushPayment(blob, need);
      store<i32>(top, -need, PAID_CLICKS);
      store<i32>(top, min(load<i32>(frame, MAX_SPENT), load<i32>(frame, SPENT) + forkLimit), MAX_SPENT);
      store<i32>(top, IN_CHAIN, NEXT_START);
      burstBlob(top, blob, 0);
      store<i32>(top, 0, SLOT);
      return true;
    }
  }
  return false;
}

function pushPayment(blob: i32, clicks: i32): void {
  const frame = top + frameBytes;
  for (let from = top, to = frame; from < frame; from += 64, to += 64) {
    v128.store(to, v128.load(from));
    v128.store(to, v128.load(from, 16), 16);
    v128.store(to, v128.load(from, 32), 32);
    v128.store(to, v128.load(from, 48), 48);
  }
  top = frame;
  workLeft -= frameBytes >> 8;
  store<i32>(frame, load<i32>(frame, SPENT) + clicks, SPENT);
  store<i32>(frame, blob, PAID_BLOB);
  store<i32>(frame, clicks, PAID_CLICKS);
}

/** Runs the top frame's chain, on into the paying side of each fork. False once it is idle or too wasteful. */
function runChain(): bool {
  let frame = top;
  let slot = load<i32>(frame, SLOT);
  const mostFloor = load<i32>(frame, MAX_FLOOR);
  while (load<i32>(frame, FLOOR) <= mostFloor && load<i32>(frame, OLDER_DROPS) !== 0) {
    if (load<i32>(frame, FLYING) === 0) return true;
    let word = frame + bookedAt + 4 * (slot >> 5);
    while (load<u32>(word) >> slot === 0) {
      slot = ((slot | 31) + 1) & (slots - 1);
      word = frame + bookedAt + 4 * (slot >> 5);
    }
    slot += ctz(load<u32>(word) >> slot);
    const first = frame + firstInSlotAt + 4 * slot;
    const drop = load<i32>(first);
    const next = load<i32>(drop, 4);
    store<i32>(first, next);
    store<i32>(word, load<i32>(word) ^ ((<i32>(next === 0)) << slot));
    store<i32>(frame, load<i32>(frame, FLYING) - 1, FLYING);
    workLeft--;

    const blob = <i32>load<u16>(drop);
    const date = <i32>load<u16>(drop, 2);
    const isOlder = date >= load<i32>(frame, FORK_DATE);
    const need = needOf(frame, blob) - 1;
    if (need < 0) {
      const ahead = nearest(frame, blob, slot & 3);
      if (ahead !== 0) inline.always(book(frame, blob, ahead, slot & 3, slot, date));
      else {
        waste(frame, 1);
        store<i32>(frame, load<i32>(frame, OLDER_DROPS) - <i32>isOlder, OLDER_DROPS);
      }
      if (isOlder && dateOf(frame, blob) < load<i32>(frame, FORK_DATE)) stopWatching(frame);
      continue;
    }
    if (need > 0) {
      setNeed(frame, blob, need);
      store<i32>(frame, load<i32>(frame, OLDER_DROPS) - <i32>isOlder, OLDER_DROPS);
      if (load<i32>(frame, SPENT) + need > load<i32>(frame, MAX_SPENT)) continue;
      const mayCut = mayCutChain(frame);
      if (mayCut && load<i32>(frame, FLYING) === 0) continue;
      store<i32>(frame, slot, SLOT);
      pushPayment(blob, need);
      frame = top;
      if (isOlder) stopWatching(frame);
      // A fork that is already watched has fewer drops to wait for.
      if (mayCut && load<i32>(frame, FORK_DATE) === UNWATCHED) startWatching(frame);
    } else if (isOlder) stopWatching(frame);
    inline.always(burstBlob(frame, blob, slot & ~3));
  }
  return false;
}

function mayCutChain(frame: i32): bool {
  const bursts = load<i32>(frame, BLOBS_BEFORE_TURN) - load<i32>(frame, BLOBS);
  return chainBonus(bursts) >= load<i32>(frame, ENOUGH_BONUS) || isFreeToCut(bursts);
}

function startWatching(frame: i32): void {
  store<i32>(frame, load<i32>(frame, BLOBS), FORK_DATE);
  store<i32>(frame, load<i32>(frame, FLYING), OLDER_DROPS);
}

function stopWatching(frame: i32): void {
  store<i32>(frame, UNWATCHED, FORK_DATE);
  store<i32>(frame, UNWATCHED, OLDER_DROPS);
}

/** A drop that `shortfallOf` counted on will not land, so a click must make up for it. */
function waste(frame: i32, count: i32): void {
  store<i32>(frame, load<i32>(frame, FLOOR) + count, FLOOR);
}

/** `tickSlot` is the first slot of the present tick. */
function burstBlob(frame: i32, blob: i32, tickSlot: i32): void {
  setNeed(frame, blob, 0);
  const date = load<i32>(frame, BLOBS) - 1;
  store<i32>(frame, date, BLOBS);
  store<u16>(frame + blob * RECORD_BYTES, date, HEADER_BYTES + DATE);
  inline.always(launchPair(frame, blob, 0, tickSlot, date));
  inline.always(launchPair(frame, blob, 2, tickSlot, date));
}

/** Takes a blob out of one of its lines, and sends a drop each way along it. */
function launchPair(frame: i32, blob: i32, forward: i32, tickSlot: i32, date: i32): void {
  const backward = forward + 1;
  const ahead = nearest(frame, blob, forward);
  const behind = nearest(frame, blob, backward);
  setNearest(frame, ahead, backward, behind);
  setNearest(frame, behind, forward, ahead);
  // An end blob lands one drop where the line's count allowed it two, unless it leaves a single blob behind.
  if (ahead !== 0) inline.always(book(frame, blob, ahead, forward, tickSlot + forward, date));
  else if (behind !== 0) waste(frame, <i32>(nearest(frame, behind, backward) !== 0));
  if (behind !== 0) inline.always(book(frame, blob, behind, backward, tickSlot + backward, date));
  else if (ahead !== 0) waste(frame, <i32>(nearest(frame, ahead, forward) !== 0));
}

/** Books a drop that stands on the cell of `blob` in `slot` for the tick in which it reaches `target`. */
function book(frame: i32, blob: i32, target: i32, heading: i32, slot: i32, date: i32): void {
  const arrival = (slot + 4 * abs(placeOf(target, heading >> 1) - placeOf(blob, heading >> 1))) & (slots - 1);
  const drop = load<i32>(frame, NEXT_DROP);
  const first = frame + firstInSlotAt + 4 * arrival;
  const word = frame + bookedAt + 4 * (arrival >> 5);
  store<i32>(drop, target | (date << 16));
  store<i32>(drop, load<i32>(first), 4);
  store<i32>(first, drop);
  store<i32>(word, load<i32>(word) | (1 << arrival));
  store<i32>(frame, drop + DROP_BYTES, NEXT_DROP);
  store<i32>(frame, load<i32>(frame, FLYING) + 1, FLYING);
}
