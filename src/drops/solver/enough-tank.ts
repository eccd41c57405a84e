// For a field that its tank cannot clear: what tank would do.
import type { Cell, State } from '../rules.js';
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

/** About a second's worth. */
export const ENOUGH_TANK_WORK = 50_000_000;

/**
 * Lowers `enough` by looking for any clearing with one drop less. `tooSmall` is a tank that is proved not to do, by the
 * kind of clicks that is asked for.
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
    if (bounds.best) enough.tank = yield* tankFor(puzzle.state, bounds.best.clicks);
    else if (isSettled(bounds)) break;
    else return;
  }
  enough.isLeast = true;
}

/** The least tank that pays for these clicks. */
function* tankFor(state: State, clicks: readonly Cell[]): Generator<number, number> {
  const field = new SteppedField(state);
  field.restart();
  let lowest = state.tank;
  for (const cell of clicks) {
    lowest = Math.min(lowest, field.tank);
    yield* field.click(cell);
  }
  return state.tank - lowest + 1;
}
