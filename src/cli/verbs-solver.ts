import type { Verb } from './verb.js';

export const SOLVER_VERBS: Record<string, () => Promise<Verb>> = {};
