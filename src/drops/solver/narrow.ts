// Shares the work between finding clearings and ruling them out.
import { stackBytes } from '../kernel/turn-search.js';
import { widenBeams } from './beam.js';
import { prove } from './proof.js';
import { type Bounds, isSettled, type Puzzle, type Search } from './puzzle.js';
import { sweep } from './sweep.js';

/** With the bounds further apart than this, a proof is unlikely to come and a better answer is likely. */
const WIDE_GAP = 8;
const FAVOUR = 4;

/**
 * Narrows `bounds` until they meet, or as far as `mostBytes` of memory allow. The searches take turns by work done,
 * not by time, so a field always gets the same answers in the same order.
 */
export function* narrow(puzzle: Puzzle, bounds: Bounds, mostBytes: number): Search {
  if (!isSettled(bounds)) sweep(puzzle, bounds);
  const stack = stackBytes(puzzle);
  if (isSettled(bounds) || 4 * stack > mostBytes) return;
  const beamBytes = (mostBytes - 2 * stack) / 8;
  const beams = widenBeams(puzzle, bounds, beamBytes);
  const proof = prove(puzzle, bounds, mostBytes - stack - 2 * beamBytes);
  let beamLead = 0;
  while (!isSettled(bounds)) {
    const isWide = bounds.ceiling - bounds.floor > WIDE_GAP && bounds.clicks !== undefined;
    const search = beamLead <= 0 ? beams : proof;
    const { done, value: work } = search.next();
    if (done) beamLead = Number.POSITIVE_INFINITY;
    else {
      beamLead += search === beams ? work * (isWide ? 1 / FAVOUR : FAVOUR) : -work;
      yield work;
    }
  }
}
