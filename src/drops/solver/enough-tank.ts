// Finds how large a tank must be to clear a field that the given tank cannot.
import type { State } from '../rules.js';
import { narrow } from './narrow.js';
import { createPuzzle, firstBounds, isSettled, limited, type Search } from './puzzle.js';
import { SteppedField } from './stepped-field.js';
import { proveWhole, wholeBounds } from './whole-proof.js';

export interface EnoughTank {
  /** A tank that clears the field. */
  tank: number;
  /** Whether it is proved that no smaller one does. */
  isLeast: boolean;
}

/** About a second of work. */
export const ENOUGH_TANK_WORK = 50_000_000;

/**
 * Lowers `enough` by looking for any clearing with one drop less. `tooSmall` is a tank proved too small for the
 * clicks that `blobClicksOnly` allows.
 */
export function* lowerTank(
  start: State,
  enough: EnoughTank,
  { tooSmall, blobClicksOnly, mostBytes }: { tooSmall: number; blobClicksOnly: boolean; mostBytes: number },
): Search {
  while (enough.tank - 1 > tooSmall) {
    const puzzle = createPuzzle({ ...start, tank: enough.tank - 1 }, 'clicks');
    let bounds = firstBounds(puzzle);
    const isFound = (): boolean => bounds.best !== undefined;
    yield* limited(narrow(puzzle, bounds, mostBytes), Number.POSITIVE_INFINITY, isFound);
    if (!isFound() && isSettled(bounds) && !blobClicksOnly) {
      bounds = wholeBounds(puzzle, bounds);
      yield* limited(proveWhole(puzzle, bounds, mostBytes), Number.POSITIVE_INFINITY, isFound);
    }
    if (bounds.best) {
      const field = new SteppedField(puzzle.state);
      field.restart();
      for (const cell of bounds.best.clicks) yield* field.click(cell);
      enough.tank = field.tankNeeded;
    } else if (isSettled(bounds)) break;
    else return;
  }
  enough.isLeast = true;
}
