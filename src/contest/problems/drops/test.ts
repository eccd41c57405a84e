import { type Case, makeCases } from '../../../drops/formats/cases.js';
import { replay } from '../../../drops/replay/replay.js';

export interface Test {
  cases: Case[];
  spaced: boolean;
}

// The judge's limits.
export const MIN_SIDE = 1;
export const MAX_SIDE = 19;
export const MAX_TANK = 1000;
export const MIN_BURST = 2;
export const MAX_BURST = 10;

/** The same case, begun after its first `count` clicks. */
export function skippedAhead(original: Case, count: number): Case {
  const [{ board, tank }] = replay(makeCases([{ ...original, clicks: original.clicks.slice(0, count) }]));
  return { ...original, board, tank, clicks: original.clicks.slice(count) };
}
