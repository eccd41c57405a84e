// biome-ignore-all lint/correctness/noPrecisionLoss: AssemblyScript has 64-bit integers.
// AssemblyScript. Remembers fields that could not be cleared, with the budget and the tank that were too small.
//
// An entry is | key: 12 bytes | cost: u16 | tank: u16 |, and a bucket of four fills a cache line. The table lies
// at the end of memory, so it can start small and double in place. Forgetting an entry only costs time.

const ENTRY_BYTES = 16;
const BUCKET_BYTES = 64;
const COST = 12;
const TANK = 14;
/** Stands for a tank that was never the obstacle. */
export const AMPLE = 0xffff;

let table = 0;
let bytes = 65536;
let mostBytes = 0;
let entries = 0;

/** Must be called after every other allocation, since the table grows at the end of memory. */
export function createDeadEnds(mostTotalBytes: i32): void {
  table = memory.size() << 16;
  mostBytes = mostTotalBytes - table;
  memory.grow(bytes >> 16);
}

export function isDeadEnd(key: i32, cost: i32, tank: i32): bool {
  for (let entry = bucketOf(key), end = entry + BUCKET_BYTES; entry < end; entry += ENTRY_BYTES) {
    if (isSameKey(entry, key) && cost <= <i32>load<u16>(entry, COST) && tank <= <i32>load<u16>(entry, TANK))
      return true;
  }
  return false;
}

export function addDeadEnd(key: i32, cost: i32, tank: i32): void {
  if (2 * ENTRY_BYTES * entries > bytes && bytes <= mostBytes / 2) double();
  // Replaces an entry that this one implies, or else the one that is quickest to find again.
  let chosen = bucketOf(key);
  for (let entry = chosen, end = entry + BUCKET_BYTES; entry < end; entry += ENTRY_BYTES) {
    if (isSameKey(entry, key) && cost >= <i32>load<u16>(entry, COST) && tank >= <i32>load<u16>(entry, TANK)) {
      chosen = entry;
      break;
    }
    if (load<u16>(entry, COST) < load<u16>(chosen, COST)) chosen = entry;
  }
  if (load<u16>(chosen, COST) === 0) entries++;
  store<u64>(chosen, load<u64>(key));
  store<u32>(chosen, load<u32>(key, 8), 8);
  store<u16>(chosen, min(cost, AMPLE), COST);
  store<u16>(chosen, tank, TANK);
}

export function hashOf(key: i32): i32 {
  const mixed = (load<u64>(key) + <u64>load<u32>(key, 8) * 0xbf58476d1ce4e5b9) * 0x9e3779b97f4a7c15;
  return <i32>(((mixed ^ (mixed >> 32)) * 0x94d049bb133111eb) >> 32);
}

function isSameKey(entry: i32, key: i32): bool {
  return load<u64>(entry) === load<u64>(key) && load<u32>(entry, 8) === load<u32>(key, 8);
}

function bucketOf(key: i32): i32 {
  return table + (hashOf(key) & (bytes - BUCKET_BYTES));
}

/** One more bit of the hash now counts, so each entry either stays or moves to the same place in the new half. */
function double(): void {
  if (memory.grow(bytes >> 16) < 0) {
    mostBytes = bytes;
    return;
  }
  for (let entry = table, end = table + bytes; entry < end; entry += ENTRY_BYTES) {
    if (load<u16>(entry, COST) === 0 || (hashOf(entry) & bytes) === 0) continue;
    v128.store(entry + bytes, v128.load(entry));
    v128.store(entry, i32x4.splat(0));
  }
  bytes *= 2;
}
