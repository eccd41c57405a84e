// The whole proof extends an answer that is proved for clicks on blobs to all clicks, those on empty cells included.
import { searchWithin } from './proof.js';
import { type Bounds, isSettled, mostClicks, type Puzzle, type Search } from './puzzle.js';
import { MAX_BLOBS, stackBytes, TurnSearch } from './turn-search.js';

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

/** Settles `wholeBounds`, unless the field is too large for `mostBytes` or a game too long for the stack. */
export function* proveWhole(puzzle: Puzzle, bounds: Bounds, mostBytes: number): Search {
  if (isSettled(bounds)) return;
  const { blobs, mostBonus, countsBonus } = puzzle;
  const paidBack = (made: number): number => mostBonus(blobs.length + made) - mostBonus(blobs.length);
  const clicks = countsBonus ? mostWithMadeBlobs(puzzle, (made) => bounds.ceiling + paidBack(made)) : bounds.ceiling;
  if (2 * stackBytes(puzzle, clicks) > mostBytes) return;
  const turns = new TurnSearch(puzzle, mostBytes, clicks);
  // The known answer is nearly always the best, so the budget starts just below it, and one round is usually enough.
  for (let last = Number.POSITIVE_INFINITY; !isSettled(bounds) && bounds.ceiling < last; ) {
    last = bounds.ceiling;
    yield* searchWithin(last - 1, turns, bounds);
  }
}

/** No clearing that the tank can pay for costs more. */
function mostCost(puzzle: Puzzle): number {
  const { state, blobs, mostBonus, countsBonus } = puzzle;
  if (countsBonus) return state.tank + mostBonus(blobs.length);
  return mostWithMadeBlobs(puzzle, (made) => mostClicks(state.tank, blobs.length + made, mostBonus));
}

/** The most clicks in a clearing, if one that makes `made` blobs has at most `allowed(made)`. */
function mostWithMadeBlobs({ side }: Puzzle, allowed: (made: number) => number): number {
  // A generous bonus pays every made blob back. But each chain takes another click, and at most a field of made blobs.
  const byChains = (side ** 2 + 1) * allowed(0);
  for (let made = 1; made <= Math.min(byChains, MAX_BLOBS); made++) if (allowed(made) <= made) return made;
  return byChains;
}
