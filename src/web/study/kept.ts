// A study as the browser keeps it: each row's tally, from which its results follow and from which it can carry on.
import type { Study } from '../../entries/2048.js';
import type { Plan } from '../../study/plan.js';
import { Scheduler, type Timing } from '../../study/scheduler.js';
import { ENGINE } from '../../study/setup.js';
import { studyOf } from '../../study/study.js';
import { isTally, type Tally } from '../../study/tally.js';
import { Shelf, type Shelved } from '../browser/shelf.js';

/** Its key is the study's command, which is the same however the settings were typed. */
export interface Kept extends Shelved {
  /** That of its address. */
  query: string;
  engine: number;
  tallies: Tally[];
  timing: Timing;
  /** True if nobody stopped it, so that it carries on when its address is opened. */
  underWay: boolean;
}

const MOST_KEPT = 20;

export const shelf = new Shelf<Kept>(
  'studies',
  MOST_KEPT,
  ({ query, engine, tallies }) =>
    typeof query === 'string' && engine === ENGINE && Array.isArray(tallies) && tallies.every(isTally),
);

/** A row's games are always its first ones, so the longer run holds the shorter. */
export function merged(before: Kept, after: Kept): Kept {
  const tallies = after.tallies.map((tally, row) =>
    before.tallies[row]?.games > tally.games ? before.tallies[row] : tally,
  );
  return { ...after, tallies };
}

export function schedulerFrom(plan: Plan, kept?: Kept): Scheduler {
  return new Scheduler(
    plan,
    kept?.tallies.map((tally) => ({ tally, from: tally.games })),
  );
}

export function studyFrom(plan: Plan, kept: Kept): Study {
  return { ...studyOf(plan, schedulerFrom(plan, kept)), timing: kept.timing };
}
