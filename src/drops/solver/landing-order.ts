// Clones of the game differ in the order in which simultaneous drops land. A solution may work in only some orders.
import { type Cell, type Heading, LANDING_ORDER, type State } from '../rules.js';
import { SteppedField } from './stepped-field.js';

/** About half a second of work. A 19x19 field needs a tenth of this at most. */
const MAX_WORK = 20_000_000;

/** Whether the clicks fail to clear the field under any other order of the headings. True if it is too large to tell. */
export function dependsOnTies(state: State, clicks: readonly Cell[]): boolean {
  const field = new SteppedField(state);
  let work = 0;
  for (const order of permutations(LANDING_ORDER).slice(1)) {
    field.restart(order);
    for (const cell of clicks) {
      for (const slice of field.click(cell)) {
        work += slice;
        if (work > MAX_WORK) return true;
      }
    }
    if (field.blobs > 0) return true;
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
