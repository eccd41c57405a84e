// A greedy search for the first answer. It is quick on a field of any size, and seldom finds the best.
import { type Cell, EMPTY } from '../rules.js';
import { type Bounds, offer, type Puzzle, type Search } from './puzzle.js';
import { SteppedField } from './stepped-field.js';

/** A prime above any count of blobs, so that its multiples visit each blob once, far from the last. */
const SCATTER = 2_654_435_761;

/** Bursts each blob that is still there, the largest first. Each sweep begins at another blob. */
export function* sweeps({ state, blobs, countsBonus, idealTank }: Puzzle, bounds: Bounds): Search {
  const field = new SteppedField(state);
  for (let round = 0; round < blobs.length; round++) {
    const first = (round * (SCATTER % blobs.length) + (blobs.length >> 1)) % blobs.length;
    const clicks: Cell[] = [];
    const mayClick = (): boolean => field.tank > 0 && clicks.length < bounds.ceiling;
    field.restart();
    for (let least = state.burst - 1; least > 0; least--) {
      for (let at = 0; at < blobs.length; at++) {
        const blob = blobs[(first + at) % blobs.length];
        if (field.sizeAt(blob) < least) continue;
        while (field.sizeAt(blob) !== EMPTY && mayClick()) {
          clicks.push(blob);
          yield* field.click(blob);
        }
      }
    }
    const { tank } = field;
    if (field.blobs === 0) offer(bounds, countsBonus ? idealTank - tank : clicks.length, { clicks, tank });
    yield field.takeWork() + blobs.length;
  }
}
