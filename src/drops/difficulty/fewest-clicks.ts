// The solver with limits on its work, not its time, so that the answer is the same on every machine.
import type { State } from '../rules.js';
import { narrow } from '../solver/narrow.js';
import { createPuzzle, firstBounds, isSettled, limited } from '../solver/puzzle.js';
import { type Solution, solutionOf } from '../solver/solve.js';
import { proveWhole, wholeBounds } from '../solver/whole-proof.js';

const MAX_BYTES = 2 ** 28;

/** Spends `mostWork` on clicks on blobs, and as much again on the whole proof if `isWanted` accepts the answer. */
export function* fewestClicks(
  state: State,
  mostWork: number,
  isWanted: (amongBlobs: Solution) => boolean = () => true,
): Generator<unknown, Solution> {
  const puzzle = createPuzzle(state, 'clicks');
  const bounds = firstBounds(puzzle);
  yield* limited(narrow(puzzle, bounds, MAX_BYTES), mostWork);
  const amongBlobs = solutionOf(puzzle, bounds);
  if (!isSettled(bounds) || !isWanted(amongBlobs)) return amongBlobs;
  const whole = wholeBounds(puzzle, bounds);
  yield* limited(proveWhole(puzzle, whole, MAX_BYTES), mostWork);
  return solutionOf(puzzle, bounds, whole);
}
