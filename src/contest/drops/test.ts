import type { Case } from '../../drops/cases.js';
import { click, type State } from '../../drops/rules.js';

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

export function startOf({ board, tank, burst }: Case): State {
  return { board, tank, burst, rules: 'judge' };
}

/** The same case, begun after its first `count` clicks. */
export function skippedAhead(original: Case, count: number): Case {
  let state = startOf(original);
  for (const { row, column } of original.clicks.slice(0, count)) state = click(state, row, column).state;
  return { ...original, board: state.board, tank: state.tank, clicks: original.clicks.slice(count) };
}
