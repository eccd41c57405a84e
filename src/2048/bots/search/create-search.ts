import { checkWhole } from '../../../core/input-error.js';
import { createField } from '../../engine/field.js';
import { BASIC_RULES, ENDING_RULES, type RuleName, type Rules, usesOnly } from '../../rules/rules.js';
import { hasRoom } from './evaluation.js';
import { createWinRaiser, isHurried, type Progress } from './hurry.js';
import { plainValues } from './plain-search.js';
import { type Search, tunedSearch } from './search.js';

export const MAX_DEPTH = 6;
/** The rules that the kernels of the search and of people follow. */
export const KERNEL_RULES: readonly RuleName[] = [...BASIC_RULES, ...ENDING_RULES, 'walls', 'merge'];

/** Both calls take ranks in row order, and depend on nothing but their arguments. */
export interface Expectimax {
  /** The best move as an index into KEYS, the first of equals; -1 if no move is legal. */
  choose(ranks: Uint8Array, progress?: Progress): number;
  /** The value of each move of KEYS, higher being better; -Infinity for one that changes nothing. */
  values(ranks: Uint8Array, progress?: Progress, onShare?: (share: number) => void): number[];
}

/** A player that looks at `depth` of its own moves in a row, and at the new tiles between them. */
export function createExpectimax(rules: Rules, depth: number): Expectimax {
  checkWhole(depth, 'the depth of expectimax', 1, MAX_DEPTH);
  const search = usesOnly(rules, KERNEL_RULES) ? tunedSearch(rules, depth) : plainSearch(rules, depth);
  const raiseWins = createWinRaiser(rules);

  function values(ranks: Uint8Array, progress?: Progress, onShare?: (share: number) => void): number[] {
    const hurries = isHurried(progress, rules);
    // On a crowded field, the hurried weights lose more games than they speed up.
    const found = search.values(ranks, hurries && hasRoom(ranks), onShare);
    if (hurries) raiseWins(found, ranks, progress.score);
    return found;
  }

  return {
    values,
    choose: (ranks, progress) =>
      isHurried(progress, rules) ? firstBest(values(ranks, progress)) : search.choose(ranks),
  };
}

function plainSearch(rules: Rules, depth: number): Search {
  const field = createField(rules);
  return {
    values: (ranks, hurries, onShare) => plainValues(ranks, field, depth, hurries, onShare),
    choose: (ranks) => firstBest(plainValues(ranks, field, depth)),
  };
}

function firstBest(values: number[]): number {
  const best = Math.max(...values);
  return best > -Infinity ? values.indexOf(best) : -1;
}
