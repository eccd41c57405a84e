// AssemblyScript. Takes moves back in one lane, from snapshots of all the lanes.
//
// Every move played since a position is taken back on the way to it, so no undo reaches further back by the clock than
// the undos' whole reach. A ring with one snapshot more than that holds every position that can be needed.

import * as at from './offsets';
import { LANES } from './offsets';

const SNAPSHOTS = at.PAGES << 16;

let snapshots = 0;
let snapshotBytes = 0;
let latest = 0;

export function createHistory(reach: i32, cells: i32): void {
  snapshots = reach + 1;
  snapshotBytes = at.CELLS + LANES * cells;
  memory.grow(max(0, at.PAGES + ((snapshots * snapshotBytes + 0xffff) >> 16) - memory.size()));
}

/** Call it before each move, and again if a lane has changed since. */
export function saveSnapshot(): void {
  memory.copy(SNAPSHOTS + latest * snapshotBytes, 0, snapshotBytes);
}

/** Call it after each move. */
export function keepSnapshot(): void {
  v128.store(at.PREVIOUS, i8x16.splat(<i8>latest));
  latest = (latest + 1) % snapshots;
}

/** Puts a lane's field and its counts back, but not its random state. */
export function restoreLane(lane: i32, moves: i32, kinds: i32): void {
  let from = 0;
  for (let back = 0; back < moves; back++) from = SNAPSHOTS + snapshotBytes * <i32>load<u8>(from + lane, at.PREVIOUS);
  restore<u8>(from, at.PREVIOUS + lane);
  restore<u8>(from, at.TOP_RANK + lane);
  restore<i64>(from, at.PLACED_WORTH + 8 * lane);
  for (let kind = 0; kind < kinds; kind++) restore<i32>(from, at.SPAWNED + 4 * (LANES * kind + lane));
  for (let cell = at.CELLS + lane; cell < snapshotBytes; cell += LANES) restore<u8>(from, cell);
}

function restore<T>(snapshot: i32, address: i32): void {
  store<T>(address, load<T>(snapshot + address));
}
