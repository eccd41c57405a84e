// Shares the work between finding clearings and ruling them out.

import { widenBeams } from './beam.js';
import { prove } from './proof.js';
import { type Bounds, isSettled, type Puzzle, type Search } from './puzzle.js';
import { sweeps } from './sweep.js';
import { stackBytes } from './turn-search.js';

/** With the bounds further apart than this, a proof is unlikely to come and a better answer is likely. */
const WIDE_GAP = 8;
/** From about this many blobs on, beams are so slow that many sweeps may do better. */
const MANY_BLOBS = 500;

interface Task {
  search: Search;
  /** Its share of the work, relative to the other tasks. */
  share(): number;
  /** Its work so far, divided by its share. The task with the least goes next. */
  used: number;
}

/**
 * Narrows `bounds` until they meet; a field too large to search in `mostBytes` is only swept. The searches take turns
 * by work done, not by time, so a field always gets the same answers in the same order.
 */
export function* narrow(puzzle: Puzzle, bounds: Bounds, mostBytes: number): Search {
  const tasks: Task[] = [
    { search: sweeps(puzzle, bounds), share: () => Number(puzzle.blobs.length > MANY_BLOBS), used: 0 },
  ];
  const stack = stackBytes(puzzle);
  if (4 * stack <= mostBytes) {
    const beamBytes = (mostBytes - 2 * stack) / 16;
    const isWide = (): boolean => bounds.best !== undefined && bounds.ceiling - bounds.floor > WIDE_GAP;
    tasks.push(
      { search: widenBeams(puzzle, bounds, beamBytes), share: () => (isWide() ? 4 : 1), used: 0 },
      // Beams leave garbage behind, so their memory is counted four times.
      { search: prove(puzzle, bounds, mostBytes - stack - 4 * beamBytes), share: () => (isWide() ? 1 : 4), used: 0 },
    );
  }
  while (!isSettled(bounds) && tasks.length > 0) {
    const task = tasks.reduce((least, other) => (other.used < least.used ? other : least));
    const { done, value: work } = task.search.next();
    if (done) tasks.splice(tasks.indexOf(task), 1);
    else {
      task.used += work / task.share();
      yield work;
    }
  }
}
