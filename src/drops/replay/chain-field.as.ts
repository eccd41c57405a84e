// AssemblyScript. A Ten Drops field whose chains cost time by the landing, not by the tick.
//
//     # # # # #     The field stands inside a frame of walls. A cell is known by the address of its 16 bytes:
//     # 3 0 1 #
//     # 2 4 0 #         | size: i32 | address of the drops it launched: i32 | a gap for each heading: u16 x 4 |
//     # # # # #
//
// A gap leads from a blob to the next blob or wall: above, 2 east of the 3. Headings are 0 to 3 in landing order
// (south, north, east, west), so `heading ^ 1` is the opposite one.
//
// Blobs only vanish during a chain. So a drop is booked straight away for the tick in which it reaches the next
// blob, in slot `4 * tick + heading` of a timetable. If that blob has gone by then, the drop is booked onward.
//
// A chain that sweeps a dense field spreads as fast as its drops fly, so the drops that find their blob just burst
// pile up in its front. Drops that share a cell and a heading therefore go on as one, with a count.

const CELL_BYTES = 16;
const LAUNCHED = 4;
const GAPS = 8;
const WALL = -1;
/** More than 4 headings times the longest flight, so the timetable can wrap around. */
const SLOTS = 4096;
const FIRST_IN_SLOT = memory.data(4 * SLOTS, 4);
/** A bit for each slot that holds a drop. */
const BOOKED = memory.data(SLOTS / 8, 8);
const STEPS = memory.data(16, 4);
/** A drop is | target cell: i32 | next drop in its slot: i32 | count: i32 |. */
const DROP_BYTES = 12;
const NEXT = 4;
const COUNT = 8;
const LANDINGS_PER_CALL = 10000;

let cells = 0;
let drops = 0;
let nextDrop = 0;
let side = 0;
let rowBytes = 0;
let burst = 0;
let isArcade = false;
/** The bonus, as in bonus.ts. `thresholds` is the address of a list of i32. */
let thresholds = 0;
let thresholdCount = 0;
let bonusStep = 0;
let clearBonus = 0;
let blobCount = 0;
let flying = 0;
let dropsInTank: i64 = 0;

export function allocate(bytes: i32): i32 {
  return <i32>heap.alloc(bytes);
}

/** Makes room for fields of up to this side. A blob bursts only once in a chain, which bounds the drops. */
export function create(largestSide: i32): void {
  cells = allocate((largestSide + 2) * (largestSide + 2) * CELL_BYTES);
  drops = allocate(largestSide * largestSide * 4 * DROP_BYTES);
}

export function setRules(arcade: bool, list: i32, count: i32, step: i32, forClearing: i32): void {
  isArcade = arcade;
  thresholds = list;
  thresholdCount = count;
  bonusStep = step;
  clearBonus = forClearing;
}

export function tank(): f64 {
  return <f64>dropsInTank;
}

/** Takes a field from `blobs`, a byte a cell in row order. */
export function start(newSide: i32, newTank: i32, newBurst: i32, blobs: i32): void {
  side = newSide;
  rowBytes = (side + 2) * CELL_BYTES;
  dropsInTank = newTank;
  burst = newBurst;
  v128.store(STEPS, i32x4(rowBytes, -rowBytes, CELL_BYTES, -CELL_BYTES));
  for (let along = 0; along < side; along++) {
    store<i32>(cellAt(-1, along), WALL);
    store<i32>(cellAt(side, along), WALL);
    store<i32>(cellAt(along, -1), WALL);
    store<i32>(cellAt(along, side), WALL);
  }
  let count = 0;
  for (let row = 0; row < side; row++) {
    for (let cell = cellAt(row, 0), end = cellAt(row, side); cell < end; cell += CELL_BYTES, blobs++) {
      store<i32>(cell, load<u8>(blobs));
      count += <i32>(load<u8>(blobs) !== 0);
    }
  }
  blobCount = count;
  for (let along = 0; along < side; along++) {
    measureGaps(cellAt(side - 1, along), 0);
    measureGaps(cellAt(0, along), 1);
    measureGaps(cellAt(along, side - 1), 2);
    measureGaps(cellAt(along, 0), 3);
  }
}

/** Plays clicks given as (row, column). */
export function clickAll(clicks: i32, count: i32): void {
  // A compiler cannot keep globals in registers across the stores below.
  const origin = cellAt(0, 0);
  const stride = rowBytes;
  for (const end = clicks + 8 * count; clicks < end; clicks += 8) {
    const cell = origin + load<i32>(clicks) * stride + load<i32>(clicks, 4) * CELL_BYTES;
    const size = load<i32>(cell);
    if (size === 0 && !isArcade) continue;
    if (dropsInTank === 0) return;
    if (size === 0) addBlob(cell);
    dropsInTank--;
    store<i32>(cell, size + 1);
    if (size + 1 === burst) runChain(cell);
  }
}

/** Writes the field as lines of ASCII digits. */
export function writeDigits(text: i32): void {
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) store<u8>(text++, 0x30 + load<i32>(cellAt(row, column)));
    store<u8>(text++, 0x0a);
  }
}

function cellAt(row: i32, column: i32): i32 {
  return cells + (row + 1) * rowBytes + (column + 1) * CELL_BYTES;
}

function stepOf(heading: i32): i32 {
  return load<i32>(STEPS + 4 * heading);
}

function gapOf(cell: i32, heading: i32): i32 {
  return load<u16>(cell + 2 * heading, GAPS);
}

function setGap(cell: i32, heading: i32, gap: i32): void {
  store<u16>(cell + 2 * heading, gap, GAPS);
}

/** Walks a line backward from the cell next to its wall. */
function measureGaps(cell: i32, heading: i32): void {
  const step = stepOf(heading);
  for (let left = side, gap = 1; left > 0; left--, cell -= step) {
    setGap(cell, heading, gap);
    gap = 1 + (gap & -(<i32>(load<i32>(cell) === 0)));
  }
}

function addBlob(cell: i32): void {
  for (let heading = 0; heading < 4; heading++) {
    let gap = 1;
    while (load<i32>(cell + gap * stepOf(heading)) === 0) gap++;
    setGap(cell, heading, gap);
    setGap(cell + gap * stepOf(heading), heading ^ 1, gap);
  }
  blobCount++;
}

function runChain(origin: i32): void {
  const blobsBefore = blobCount;
  nextDrop = drops;
  burstBlob(origin, 0);
  for (let tickSlot = 0; flying > 0; ) tickSlot = landDrops(tickSlot);
  if (isArcade) dropsInTank += chainBonus(blobsBefore - blobCount) + (blobCount === 0 ? clearBonus : 0);
}

function chainBonus(bursts: i32): i32 {
  let earned = 0;
  while (earned < thresholdCount && load<i32>(thresholds + 4 * earned) <= bursts) earned++;
  if (earned === 0 || earned < thresholdCount) return earned;
  return earned + (bursts - load<i32>(thresholds + 4 * (earned - 1))) / bonusStep;
}

/**
 * Plays whole ticks for a short while, and returns the first slot of the last. V8 moves to optimised code only
 * between calls, so a long chain must take many. The export keeps the compiler from inlining it.
 */
export function landDrops(tickSlot: i32): i32 {
  let word = tickSlot >> 6;
  let firstOfTick = nextDrop;
  for (let landings = 0; flying > 0; landings++) {
    const booked = load<u64>(BOOKED + 8 * word);
    if (booked === 0) {
      word = (word + 1) & (SLOTS / 64 - 1);
      continue;
    }
    const slot = 64 * word + <i32>ctz(booked);
    const heading = slot & 3;
    const isNewTick = slot - heading !== tickSlot;
    if (landings > LANDINGS_PER_CALL && isNewTick) break;
    firstOfTick = select(nextDrop, firstOfTick, isNewTick);
    tickSlot = slot - heading;
    const drop = load<i32>(FIRST_IN_SLOT + 4 * slot);
    const next = load<i32>(drop, NEXT);
    store<i32>(FIRST_IN_SLOT + 4 * slot, next);
    store<u64>(BOOKED + 8 * word, booked & (booked - <u64>(next === 0)));
    flying--;
    const cell = load<i32>(drop);
    const size = load<i32>(cell);
    const count = load<i32>(drop, COUNT);
    if (size === 0) {
      // Drops are stored in the order of their launch, so this asks whether the cell burst in this very tick.
      if (load<i32>(cell, LAUNCHED) >= firstOfTick) inline.always(join(cell, heading, count));
      else inline.always(bookOnward(drop, cell, heading, slot));
    } else if (size + count >= burst) {
      inline.always(burstBlob(cell, tickSlot));
      inline.always(join(cell, heading, size + count - burst));
    } else store<i32>(cell, size + count);
  }
  return tickSlot;
}

/** `tickSlot` is the first slot of the present tick. */
function burstBlob(cell: i32, tickSlot: i32): void {
  store<i32>(cell, 0);
  store<i32>(cell, nextDrop, LAUNCHED);
  blobCount--;
  inline.always(launch(cell, 0, tickSlot));
  inline.always(launch(cell, 1, tickSlot));
  inline.always(launch(cell, 2, tickSlot));
  inline.always(launch(cell, 3, tickSlot));
  nextDrop += 4 * DROP_BYTES;
}

function launch(cell: i32, heading: i32, tickSlot: i32): void {
  // The blobs on either side now face each other. This cell keeps its gaps, for drops still on their way here.
  const gap = gapOf(cell, heading);
  setGap(cell + gap * stepOf(heading), heading ^ 1, gap + gapOf(cell, heading ^ 1));
  store<i32>(nextDrop + heading * DROP_BYTES, 1, COUNT);
  inline.always(book(nextDrop + heading * DROP_BYTES, cell, heading, tickSlot + heading));
}

/** Adds drops to the one that `cell` launched on their heading in the present tick. */
function join(cell: i32, heading: i32, count: i32): void {
  const drop = load<i32>(cell, LAUNCHED) + heading * DROP_BYTES;
  store<i32>(drop, load<i32>(drop, COUNT) + count, COUNT);
}

/** The gaps of a burst cell may lead to others. Those on the way are shortened too, by path halving. */
function bookOnward(drop: i32, cell: i32, heading: i32, slot: i32): void {
  const step = stepOf(heading);
  let flight = gapOf(cell, heading);
  while (load<i32>(cell + flight * step) === 0) {
    const passed = cell + flight * step;
    const gap = gapOf(passed, heading);
    const beyond = passed + gap * step;
    if (load<i32>(beyond) === 0) setGap(passed, heading, gap + gapOf(beyond, heading));
    flight += gapOf(passed, heading);
  }
  setGap(cell, heading, flight);
  inline.always(book(drop, cell, heading, slot));
}

/** Books a drop that stands on `cell` in `slot` for the next blob ahead. With none ahead it is lost. */
function book(drop: i32, cell: i32, heading: i32, slot: i32): void {
  const gap = gapOf(cell, heading);
  const target = cell + gap * stepOf(heading);
  if (load<i32>(target) === WALL) return;
  const arrival = (slot + 4 * gap) & (SLOTS - 1);
  const word = BOOKED + 8 * (arrival >> 6);
  store<i32>(drop, target);
  store<i32>(drop, load<i32>(FIRST_IN_SLOT + 4 * arrival), NEXT);
  store<i32>(FIRST_IN_SLOT + 4 * arrival, drop);
  store<u64>(word, load<u64>(word) | ((<u64>1) << arrival));
  flying++;
}
