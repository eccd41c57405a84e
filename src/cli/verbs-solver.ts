import type { Verb } from './verb.js';

export const SOLVER_VERBS: Record<string, () => Promise<Verb>> = {
  'drops solve': () => import('./drops-solve.js'),
  'drops level': () => import('./drops-level.js'),
};
