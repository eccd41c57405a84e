// AssemblyScript. The kinds of new tile, and the spawns of several tiles that the search tries.
//
// A spawn is a set of empty cells with a kind of tile on each. All sets are equally likely, and the order in which
// their tiles came does not matter. `emptyList` holds each empty cell's address in lane 0, an i32 each.

const MAX_KINDS = 30;
export const KIND_RANKS = memory.data(MAX_KINDS);
export const KIND_CHANCES = memory.data(8 * MAX_KINDS, 8);
export let kinds = 0;

// The steps by which the tiles of a sample, in turn, go through the cells and the kinds. Odd steps visit every share.
const CELL_STEPS = memory.data<u8>([1, 7, 5, 3, 9, 15, 13, 11]);
const KIND_STEPS = memory.data<u8>([7, 3, 1, 5, 15, 11, 9, 13]);

/** An i32 for each tile of a sampled spawn: its place among the cells that were empty at its turn. */
let picks = 0;

export function preparePicks(mostTiles: i32): void {
  picks = <i32>heap.alloc(4 * mostTiles);
}

export function addKind(rank: i32, chance: f64): void {
  store<u8>(KIND_RANKS + kinds, rank);
  store<f64>(KIND_CHANCES + 8 * kinds++, chance);
}

/** `quantile` runs from 0 to 1. */
export function kindAt(quantile: f64): i32 {
  let kind = 0;
  for (; kind < kinds - 1; kind++) {
    quantile -= load<f64>(KIND_CHANCES + 8 * kind);
    if (quantile < 0) break;
  }
  return kind;
}

/** The binomial coefficient. It is rounded only where it is far too large to list. */
export function countCellSets(emptyCells: i32, tiles: i32): f64 {
  let sets: f64 = 1;
  for (let taken = 0; taken < min(tiles, emptyCells - tiles); taken++) {
    sets = (sets * <f64>(emptyCells - taken)) / <f64>(taken + 1);
  }
  return sets;
}

export function countSpawns(cellSets: f64, tiles: i32): f64 {
  let spawns = cellSets;
  for (let tile = 0; tile < tiles; tile++) spawns *= <f64>kinds;
  return spawns;
}

/** Puts the spawn with this number, among all there are, into a lane. Returns the probability of its kinds. */
export function addListedSpawn(emptyList: i32, emptyCells: i32, tiles: i32, lane: i32, spawn: i32, cellSets: i32): f64 {
  let setsBefore = spawn % cellSets;
  let kindDigits = spawn / cellSets;
  let chance: f64 = 1;
  for (let empty = 0, sets = cellSets; tiles > 0; empty++) {
    // Of the sets that agree so far, those with this cell come first.
    const setsWithIt = (sets * tiles) / (emptyCells - empty);
    if (setsBefore >= setsWithIt) {
      setsBefore -= setsWithIt;
      sets -= setsWithIt;
      continue;
    }
    const kind = kindDigits % kinds;
    store<u8>(load<i32>(emptyList + 4 * empty) + lane, load<u8>(KIND_RANKS + kind));
    chance *= load<f64>(KIND_CHANCES + 8 * kind);
    kindDigits /= kinds;
    sets = setsWithIt;
    tiles--;
  }
  return chance;
}

/**
 * Puts one spawn of a Latin hypercube sample into a lane: over its `branches`, a power of two, each tile is spread
 * evenly over the cells and the kinds, in an order of its own.
 */
export function addSampledSpawn(
  emptyList: i32,
  emptyCells: i32,
  tiles: i32,
  lane: i32,
  branch: i32,
  branches: i32,
): void {
  const shares = branches * tiles;
  for (let tile = 0; tile < tiles; tile++) {
    const cellShare = (<i32>load<u8>(CELL_STEPS + (tile & 7)) * branch + 3 * tile + (tile >> 3)) & (branches - 1);
    let empty = ((2 * cellShare + 1) * (emptyCells - tile)) >> (ctz(branches) + 1);
    store<i32>(picks + 4 * tile, empty);
    // Each earlier pick, from the latest back, pushes this one on if it stands at or before it.
    for (let earlier = tile - 1; earlier >= 0; earlier--) empty += <i32>(load<i32>(picks + 4 * earlier) <= empty);

    // The tiles part each share among them, so that a rare kind gets its due of the whole sample.
    const kindShare = (<i32>load<u8>(KIND_STEPS + (tile & 7)) * branch + 5 * tile) & (branches - 1);
    const kind = inline.always(kindAt((<f64>(kindShare * tiles + tile) + 0.5) / <f64>shares));
    store<u8>(load<i32>(emptyList + 4 * empty) + lane, load<u8>(KIND_RANKS + kind));
  }
}
