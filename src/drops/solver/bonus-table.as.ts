// AssemblyScript. The bonus for each number of blobs, as turn-search.ts works it out from bonus-bounds.ts.
//
// A row is | chainBonus: u16 | mostBonus: u16 | isFreeToCut: u16 | unused |.

const ROW_BYTES = 8;

let table = 0;
let lastRow = 0;

/** Returns where to write the rows. There must be one for every number of blobs that the field can hold. */
export function createBonus(rows: i32): i32 {
  table = <i32>heap.alloc(rows * ROW_BYTES);
  lastRow = rows - 1;
  return table;
}

export function chainBonus(bursts: i32): i32 {
  return load<u16>(table + bursts * ROW_BYTES);
}

/** Past the table, each blob is taken to earn a drop, which no bonus exceeds. */
export function mostBonus(blobs: i32): i32 {
  const row = min(blobs, lastRow);
  return <i32>load<u16>(table + row * ROW_BYTES, 2) + blobs - row;
}

export function isFreeToCut(bursts: i32): bool {
  return load<u16>(table + bursts * ROW_BYTES, 4) !== 0;
}
