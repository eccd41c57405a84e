// A study as the browser saves it. Each row's tally is enough both to show the results and to resume the study.

import type { Study } from '../../entries/2048.js';
import type { Dispatcher, Timing } from '../../study/games/dispatcher.js';
import { ENGINE } from '../../study/games/setup.js';
import { isTally, type Tally } from '../../study/games/tally.js';
import type { Plan } from '../../study/sizes/plan.js';
import { dispatcherFor, studyOf } from '../../study/sizes/study.js';
import { Store } from '../browser/database.js';
import type { SavedTask } from '../jobs/use-task.js';
import type { StudyRequest } from './settings.js';

/** The key is the study's command, which is the same however the settings were typed. */
export interface SavedStudy extends SavedTask {
  /** The query of the study's address. */
  query: string;
  engine: number;
  tallies: Tally[];
  timing: Timing;
}

const CAPACITY = 20;

export const studyStore = new Store('studies', CAPACITY, usable, merged);

function usable(study: SavedStudy): SavedStudy | undefined {
  const { query, engine, tallies } = study;
  const isUsable = typeof query === 'string' && engine === ENGINE && Array.isArray(tallies) && tallies.every(isTally);
  return isUsable ? study : undefined;
}

/** A tally always counts a row's games from 0, so the one with more games includes the other. */
export function merged(before: SavedStudy, after: SavedStudy): SavedStudy {
  const tallies = after.tallies.map((tally, row) =>
    before.tallies[row]?.games > tally.games ? before.tallies[row] : tally,
  );
  return { ...after, tallies };
}

export function dispatcherFrom(plan: Plan, saved?: SavedStudy): Dispatcher {
  return dispatcherFor(
    plan,
    saved?.tallies.map((tally) => ({ tally, from: tally.games })),
  );
}

export function studyFrom(saved: SavedStudy, { plan }: StudyRequest): Study {
  return { ...studyOf(plan, dispatcherFrom(plan, saved)), timing: saved.timing };
}
