// Clones of the game land simultaneous drops in orders of their own.
import { type Cell, type Heading, isCleared, LANDING_ORDER, runClick, type State } from '../rules.js';

/** Steps of single drops. Fields of the judge's sizes need a fraction of this. */
const MOST_STEPS = 1_500_000;

/** Whether the clicks fail to clear the field under any other order of the headings. True if it is too large to tell. */
export function dependsOnTies(start: State, clicks: readonly Cell[]): boolean {
  let steps = 0;
  for (const order of permutations(LANDING_ORDER).slice(1)) {
    let state = start;
    for (const cell of clicks) {
      const running = runClick(state, cell, order);
      let next = running.next();
      for (; !next.done; next = running.next()) {
        steps += 1 + next.value.drops.length;
        if (steps > MOST_STEPS) return true;
      }
      state = next.value;
    }
    if (!isCleared(state.board)) return true;
  }
  return false;
}

/** The first is `headings` itself. */
function permutations(headings: readonly Heading[]): Heading[][] {
  if (headings.length === 0) return [[]];
  return headings.flatMap((first) =>
    permutations(headings.filter((heading) => heading !== first)).map((rest) => [first, ...rest]),
  );
}
