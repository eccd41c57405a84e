import type { Verb } from './verb.js';

export const PAGE_VERBS: Record<string, () => Promise<Verb>> = { serve: () => import('./serve.js') };
