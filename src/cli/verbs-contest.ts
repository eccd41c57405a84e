import type { Verb } from './verb.js';

export const CONTEST_VERBS: Record<string, () => Promise<Verb>> = {};
