// AssemblyScript. The kinds of new tile, and the spawns that the search tries.
//
// A spawn is a set of empty cells with a kind of tile on each. All sets are equally likely, and the order in which
// their tiles came does not matter. `emptyList` holds each empty cell's address in lane 0, an i32 each.

const MAX_KINDS = 30;
const KIND_RANKS = memory.data(MAX_KINDS);
const KIND_CHANCES = memory.data(8 * MAX_KINDS, 8);
export let kinds = 0;

// Each tile of a sample steps through the cells and the kinds by its own stride. Odd strides visit every stratum.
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
function kindAt(quantile: f64): i32 {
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

/** Puts a tile into a lane, on one of the empty cells. Returns the probability of its kind. */
function addTile(emptyList: i32, empty: i32, lane: i32, kind: i32): f64 {
  store<u8>(load<i32>(emptyList + 4 * empty) + lane, load<u8>(KIND_RANKS + kind));
  return load<f64>(KIND_CHANCES + 8 * kind);
}

/** `addListedSpawn` for spawns of one tile, which are numbered cell by cell. */
export function addListedTile(emptyList: i32, lane: i32, spawn: u32): f64 {
  const empty = spawn / kinds;
  return inline.always(addTile(emptyList, empty, lane, spawn - empty * kinds));
}

/** `addListedTile` for two kinds. It writes whole vectors, since loading one stalls on a byte just stored. */
export function addPairsOfTiles(emptyList: i32, lanes: i32, weights: i32): void {
  const ranks = v128.load16_splat(KIND_RANKS);
  const chances = v128.load(KIND_CHANCES);
  const pairs = i16x8(0, 1, 2, 3, 4, 5, 6, 7);
  for (let pair = 0; 2 * pair < lanes; pair++) {
    v128.store(load<i32>(emptyList + 4 * pair), v128.and(ranks, i16x8.eq(pairs, i16x8.splat(<i16>pair))));
    v128.store(weights + 16 * pair, chances);
  }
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
    chance *= inline.always(addTile(emptyList, empty, lane, kindDigits % kinds));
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
  const strata = branches * tiles;
  for (let tile = 0; tile < tiles; tile++) {
    const cellStratum = (<i32>load<u8>(CELL_STEPS + (tile & 7)) * branch + 3 * tile + (tile >> 3)) & (branches - 1);
    let empty = ((2 * cellStratum + 1) * (emptyCells - tile)) >> (ctz(branches) + 1);
    store<i32>(picks + 4 * tile, empty);
    // Turn the index among the cells still empty into one among all empty cells, by skipping the earlier picks.
    for (let earlier = tile - 1; earlier >= 0; earlier--) empty += <i32>(load<i32>(picks + 4 * earlier) <= empty);

    // The tiles subdivide each stratum, so that a rare kind gets its proper share of the whole sample.
    const kindStratum = (<i32>load<u8>(KIND_STEPS + (tile & 7)) * branch + 5 * tile) & (branches - 1);
    const kind = inline.always(kindAt((<f64>(kindStratum * tiles + tile) + 0.5) / <f64>strata));
    inline.always(addTile(emptyList, empty, lane, kind));
  }
}
