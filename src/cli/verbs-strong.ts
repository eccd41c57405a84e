import type { Verb } from './verb.js';

export const STRONG_VERBS: Record<string, () => Promise<Verb>> = {};
