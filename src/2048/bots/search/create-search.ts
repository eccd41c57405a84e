import { checkWhole } from '../../../core/input-error.js';
import { createField } from '../../engine/field.js';
import { BASIC_RULES, type Rules, usesOnly } from '../../rules/rules.js';
import { plainValues } from './plain-search.js';
import { type Expectimax, tunedExpectimax } from './search.js';

export const MAX_DEPTH = 6;

/** A player that looks at `depth` of its own moves in a row, and at the new tiles between them. */
export function createExpectimax(rules: Rules, depth: number): Expectimax {
  checkWhole(depth, 'the depth of expectimax', 1, MAX_DEPTH);
  if (usesOnly(rules, BASIC_RULES)) return tunedExpectimax(rules, depth);
  const field = createField(rules);
  return {
    values: (ranks, onShare) => plainValues(ranks, field, depth, onShare),
    choose(ranks) {
      const values = plainValues(ranks, field, depth);
      return values.findIndex((value) => value > -Infinity && value === Math.max(...values));
    },
  };
}
