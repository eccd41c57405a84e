// AssemblyScript. A learner's new tiles. They follow the odds, but come from another generator than a study's.
import { FIELDS, KINDS, LANES, NEW_PLACES, NEW_RANKS, RANDOM, TILES_DUE } from './offsets';
import { cells, workspace } from './rating.as';

/** Gives each lane its TILES_DUE, or as many as it has room for. */
export function addNewTiles(): void {
  const here = workspace;
  const end = here + LANES * cells;
  const zero = i8x16.splat(0);
  for (let due = v128.load(here, TILES_DUE); ; due = i8x16.sub_sat_u(due, i8x16.splat(1))) {
    let empty = zero;
    for (let cell = here; cell < end; cell += LANES) empty = i8x16.sub(empty, i8x16.eq(v128.load(cell, FIELDS), zero));
    due = i8x16.min_u(due, empty);
    if (!v128.any_true(due)) return;
    v128.store(here, empty, NEW_PLACES);
    for (let lane = here; lane < here + LANES; lane++) {
      const word = inline.always(nextWord());
      const count = <u32>load<u8>(lane, NEW_PLACES);
      let kind = here + KINDS;
      while (word * count > load<u32>(kind)) kind += 8;
      store<u8>(lane, below(word, count), NEW_PLACES);
      store<u8>(lane, load<u32>(kind, 4), NEW_RANKS);
    }
    const newRanks = v128.andnot(v128.load(here, NEW_RANKS), i8x16.eq(due, zero));
    let toPass = v128.load(here, NEW_PLACES);
    for (let cell = here; cell < end; cell += LANES) {
      const ranks = v128.load(cell, FIELDS);
      const isEmpty = i8x16.eq(ranks, zero);
      v128.store(cell, v128.or(ranks, v128.and(newRanks, v128.and(isEmpty, i8x16.eq(toPass, zero)))), FIELDS);
      toPass = i8x16.add(toPass, isEmpty);
    }
  }
}

/** A linear congruential generator, with Knuth's multiplier. */
export function nextWord(): u32 {
  // biome-ignore lint/correctness/noPrecisionLoss: it is a u64
  const state = load<u64>(workspace, RANDOM) * 6364136223846793005 + 1;
  store<u64>(workspace, state, RANDOM);
  return <u32>(state >> 32);
}

export function below(word: u32, bound: u32): u32 {
  return <u32>((<u64>word * bound) >> 32);
}
