import type { Verb } from './verb.js';

export const STRONG_VERBS: Record<string, () => Promise<Verb>> = {
  '2048 hint': () => import('./2048-hint.js'),
  '2048 exact': () => import('./2048-exact.js'),
};
