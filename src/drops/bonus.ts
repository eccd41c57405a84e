// The drops that the arcade rules give back to the tank. Clones of the game differ in them.
import { checkWhole, InputError, shown } from '../core/input-error.js';

export interface BonusSettings {
  /**
   * The numbers of bursts in one chain at which the tank gains a drop. A final `...` repeats the last step, and `none`
   * gives no drop. Default: `'3,6,...'`.
   */
  bonus?: string;
  /** The drops gained for clearing the field. Default: 1. */
  clearBonus?: number;
}

/** The settings, checked and parsed. */
export interface Bonus {
  /** The listed numbers of bursts. They rise, so one more burst never earns more than one more drop. */
  thresholds: readonly number[];
  /** The bursts between two drops past the last threshold; Infinity if the list does not go on. */
  step: number;
  forClearing: number;
}

export const USUAL_BONUS: Bonus = { thresholds: [3], step: 3, forClearing: 1 };
export const NO_BONUS: Bonus = { thresholds: [], step: Infinity, forClearing: 0 };
export const MAX_THRESHOLDS = 100;
/** No chain is longer, even on the largest field. */
const MAX_BURSTS = 1_000_000;
export const MAX_CLEAR_BONUS = 1_000_000;

export function parseBonus({ bonus, clearBonus = USUAL_BONUS.forClearing }: BonusSettings): Bonus {
  const { thresholds, step } = bonus === undefined ? USUAL_BONUS : parseList(bonus);
  return { thresholds, step, forClearing: checkWhole(clearBonus, 'the clear bonus', 0, MAX_CLEAR_BONUS) };
}

/** The drops that one chain earns by its bursts. */
export function chainBonus({ thresholds, step }: Bonus, bursts: number): number {
  let drops = 0;
  while (drops < thresholds.length && thresholds[drops] <= bursts) drops++;
  if (drops === 0 || drops < thresholds.length) return drops;
  return drops + Math.floor((bursts - thresholds[drops - 1]) / step);
}

function parseList(text: unknown): Omit<Bonus, 'forClearing'> {
  const list = typeof text === 'string' ? text.trim() : '';
  if (/^none$/i.test(list)) return NO_BONUS;
  const [numbers, after] = list.split(/,? *(?:\.\.\.|…)$/);
  const thresholds = numbers.split(',').map((number) => (/^ *\d+ *$/.test(number) ? Number(number) : NaN));
  if (thresholds.length > MAX_THRESHOLDS)
    throw new InputError(`the bonus may list ${MAX_THRESHOLDS} numbers, not ${thresholds.length}`);
  if (thresholds.some(Number.isNaN))
    throw new InputError(`the bonus must be a list like "3,5,8" or "3,6,...", or "none", not ${shown(text)}`);
  let step = 0;
  for (const [at, bursts] of thresholds.entries()) {
    step = checkWhole(bursts, 'each number of the bonus', 1, MAX_BURSTS) - (thresholds[at - 1] ?? 0);
    if (step <= 0) throw new InputError(`the numbers of the bonus must rise, but ${bursts} follows ${bursts - step}`);
  }
  return { thresholds, step: after === undefined ? Infinity : step };
}
