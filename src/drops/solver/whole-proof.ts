// The whole proof extends an answer that is proved for clicks on blobs to all clicks, those on empty cells included.
import { searchWithin } from './proof.js';
import { type Bounds, isSettled, type Puzzle, type Search } from './puzzle.js';
import { stackBytes, TurnSearch } from './turn-search.js';

/** About two seconds of work. */
export const WHOLE_PROOF_WORK = 100_000_000;

/** The bounds among all clicks, given the settled ones among clicks on blobs. */
export function wholeBounds(puzzle: Puzzle, amongBlobs: Bounds): Bounds {
  const { state, leastNeed, countsBonus } = puzzle;
  // The first chain has to be paid for from the tank, and a new blob needs at least as many drops as any other.
  if (state.rules === 'judge' || leastNeed > state.tank) return { ...amongBlobs };
  const ceiling = amongBlobs.best ? amongBlobs.ceiling : mostCost(puzzle) + 1;
  return { floor: Math.min(amongBlobs.floor, leastNeed + (countsBonus ? 0 : 1)), ceiling, best: amongBlobs.best };
}

/** Settles `wholeBounds`, unless the field is too large for `mostBytes`. */
export function* proveWhole(puzzle: Puzzle, bounds: Bounds, mostBytes: number): Search {
  // At most one click in three is paid back by the bonus for a made blob.
  const mostClicks = Math.ceil(1.5 * bounds.ceiling);
  if (isSettled(bounds) || 2 * stackBytes(puzzle, mostClicks) > mostBytes) return;
  const turns = new TurnSearch(puzzle, mostBytes, mostClicks);
  // The known answer is nearly always the best, so the budget starts just below it, and one round is usually enough.
  while (!isSettled(bounds)) yield* searchWithin(bounds.ceiling - 1, turns, bounds);
}

/** No clearing that the tank can pay for costs more. */
function mostCost({ state: { tank }, blobs, countsBonus }: Puzzle): number {
  if (countsBonus) return tank + Math.floor(blobs.length / 3);
  // Of c clicks, up to c - 1 make blobs, so c <= tank + (blobs + c - 2) / 3.
  return Math.floor((3 * tank + blobs.length - 2) / 2);
}
