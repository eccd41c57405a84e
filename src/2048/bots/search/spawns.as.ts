// AssemblyScript. The kinds of new tile, and the spawns that the search tries.
//
// A spawn is a set of empty cells with a kind of tile on each. All sets are equally likely, and the order in which
// their tiles came does not matter. Only the number of empty cells decides which are tried, so they are cached.
import { LANES } from './slides.as';

const MAX_KINDS = 30;
const KIND_RANKS = memory.data(MAX_KINDS);
const KIND_CHANCES = memory.data(8 * MAX_KINDS, 8);
let kinds = 0;

// Each tile of a sample steps through the cells and the kinds by its own stride. Odd strides visit every stratum.
const CELL_STEPS = memory.data<u8>([1, 7, 5, 3, 9, 15, 13, 11]);
const KIND_STEPS = memory.data<u8>([7, 3, 1, 5, 15, 11, 9, 13]);

/** Up to sixteen spawns, one to a lane. Their chances follow it as f64, and then a vector for each empty cell. */
export class Batch {
  /** These three are the cache's key. `first` is the number of the spawn in lane 0. */
  emptyCells: i32;
  most: i32;
  first: i32;
  /** The spawns in all the batches. Their chances add up to `wholeChance`. */
  branches: i32;
  wholeChance: f64;
}
export const BATCH_CHANCES = 32;
const BATCH_TILES = BATCH_CHANCES + 8 * LANES;
/** A larger field seldom has as many empty cells again, and its cache holds one batch. */
const MOST_CACHED_CELLS = 256;
const CACHED_BATCHES = 64;

let newTiles = 0;
let isByKind = false;
let cache = 0;
let cacheSize = 0;
let batchBytes = 0;
/** An i32 for each tile of a sampled spawn: its place among the cells that were empty at its turn. */
let picks = 0;

export function prepareSpawns(cells: i32, tilesAMove: i32): void {
  newTiles = tilesAMove;
  picks = <i32>heap.alloc(4 * newTiles);
  cacheSize = cells > MOST_CACHED_CELLS ? 1 : CACHED_BATCHES;
  batchBytes = BATCH_TILES + LANES * (cells + 1);
  cache = <i32>heap.alloc(cacheSize * batchBytes);
  for (let slot = 0; slot < cacheSize; slot++) changetype<Batch>(cache + slot * batchBytes).most = 0;
}

/** Lists the smallest tile on every cell first, so that the likely spawns come early. Sums then round differently. */
export function listByKind(): void {
  isByKind = true;
}

export function addKind(rank: i32, chance: f64): void {
  store<u8>(KIND_RANKS + kinds, rank);
  store<f64>(KIND_CHANCES + 8 * kinds++, chance);
}

/** The spawns from number `first` on. If there are more than `most` in all, they are those of a sample. */
export function batchFor(emptyCells: i32, most: i32, first: i32): Batch {
  const batch = changetype<Batch>(cache + batchBytes * ((2 * emptyCells + first / LANES) & (cacheSize - 1)));
  if (batch.emptyCells !== emptyCells || batch.most !== most || batch.first !== first) {
    batch.emptyCells = emptyCells;
    batch.most = most;
    batch.first = first;
    fill(batch);
  }
  return batch;
}

export function chanceOf(batch: Batch, lane: i32): f64 {
  return load<f64>(changetype<i32>(batch) + 8 * lane, BATCH_CHANCES);
}

/** Fills every lane of `target` with one field, and adds the batch's spawns from `firstLane` on. */
export function spawnOn(field: i32, target: i32, cells: i32, batch: Batch, firstLane: i32): void {
  let tiles = changetype<i32>(batch) + firstLane;
  for (let at = 0; at < LANES * cells; at += LANES) {
    const ranks = v128.load8_splat(field + at);
    const isEmpty = i8x16.eq(ranks, i8x16.splat(0));
    v128.store(target + at, v128.or(ranks, v128.and(v128.load(tiles, BATCH_TILES), isEmpty)));
    tiles += i32x4.extract_lane(isEmpty, 0) & LANES;
  }
}

function fill(batch: Batch): void {
  const emptyCells = batch.emptyCells;
  const tiles = min(newTiles, emptyCells);
  const cellSets = countCellSets(emptyCells, tiles);
  const allSpawns = countSpawns(cellSets, tiles);
  const isSample = allSpawns > <f64>batch.most;
  batch.branches = isSample ? batch.most : <i32>allSpawns;
  batch.wholeChance = isSample ? <f64>batch.most : cellSets;
  const ranks = changetype<i32>(batch) + BATCH_TILES;
  memory.fill(ranks, 0, LANES * emptyCells);
  for (let lane = 0, spawn = batch.first; lane < LANES && spawn < batch.branches; lane++, spawn++) {
    let chance: f64 = 1;
    if (isSample) addSampledSpawn(ranks + lane, emptyCells, tiles, spawn, batch.branches);
    else if (tiles === 1 && !isByKind) chance = addTile(ranks + lane, spawn / kinds, spawn % kinds);
    else chance = addListedSpawn(ranks + lane, emptyCells, tiles, spawn, <i32>cellSets);
    store<f64>(changetype<i32>(batch) + 8 * lane, chance, BATCH_CHANCES);
  }
}

export function largestRank(): i32 {
  return load<u8>(KIND_RANKS + kinds - 1);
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
function countCellSets(emptyCells: i32, tiles: i32): f64 {
  let sets: f64 = 1;
  for (let taken = 0; taken < min(tiles, emptyCells - tiles); taken++) {
    sets = (sets * <f64>(emptyCells - taken)) / <f64>(taken + 1);
  }
  return sets;
}

function countSpawns(cellSets: f64, tiles: i32): f64 {
  let spawns = cellSets;
  for (let tile = 0; tile < tiles; tile++) spawns *= <f64>kinds;
  return spawns;
}

/** Puts a tile on an empty cell of the lane that begins at `lane`. Returns the probability of its kind. */
function addTile(lane: i32, empty: i32, kind: i32): f64 {
  store<u8>(lane + LANES * empty, load<u8>(KIND_RANKS + kind));
  return load<f64>(KIND_CHANCES + 8 * kind);
}

/** Puts the spawn with this number, among all there are, into a lane. Returns the probability of its kinds. */
function addListedSpawn(lane: i32, emptyCells: i32, tiles: i32, spawn: i32, cellSets: i32): f64 {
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
    chance *= addTile(lane, empty, kindDigits % kinds);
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
function addSampledSpawn(lane: i32, emptyCells: i32, tiles: i32, branch: i32, branches: i32): void {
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
    inline.always(addTile(lane, empty, kind));
  }
}
