import type { Verb } from './verb.js';
import { CONTEST_VERBS } from './verbs-contest.js';
import { PAGE_VERBS } from './verbs-page.js';
import { SOLVER_VERBS } from './verbs-solver.js';
import { STRONG_VERBS } from './verbs-strong.js';

/** Every verb, in the order of the help. Each is loaded only when it is named, since start-up is most of a replay. */
export const VERBS: Record<string, () => Promise<Verb>> = {
  '2048 replay': () => import('./2048-replay.js'),
  '2048 study': () => import('./2048-study.js'),
  '2048 record': () => import('./2048-record.js'),

  'drops replay': () => import('./drops-replay.js'),
  ...STRONG_VERBS,
  ...SOLVER_VERBS,
  ...CONTEST_VERBS,
  ...PAGE_VERBS,
  worker: () => import('./worker.js'),
};

export const GAMES: Record<string, string> = {
  2048: 'slide and merge tiles',
  drops: 'Ten Drops: burst blobs in chains',
};
