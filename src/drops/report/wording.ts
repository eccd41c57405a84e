// What the text and the HTML of a campaign both say.
import type { Rate } from '../../core/rate.js';
import { counted, percent } from '../../core/wording.js';
import type { RatedLevel } from '../campaign/choose-level.js';
import type { Plan } from '../campaign/plan.js';
import { bonusText } from '../settings.js';

export const MODEL_NOTE =
  'The model player notices three blobs, large ones more readily, and bursts the one whose drops would hit the most ' +
  'water for each click. It is not fitted to people, so trust the order of the levels more than the rates.';

export function headline(plan: Plan): string {
  const { levels, size, rules, burst, seed } = plan;
  return `${counted(levels, 'level')} of ${size}x${size}, ${rules} rules, burst size ${burst}${bonusText(plan)}, seed ${seed}`;
}

export function rateText({ value, low, high }: Rate): string {
  return `${percent(value)}% (${percent(low)}-${percent(high)})`;
}

/** The count, with as much as is proved of it. */
export function clicksText(level: Pick<RatedLevel, 'clicks' | 'status' | 'blobClicksOnly'>): string {
  const count = counted(level.clicks, 'click');
  if (level.status !== 'optimal') return `${count}, perhaps fewer`;
  return level.blobClicksOnly ? `${count}, perhaps fewer with an empty cell` : count;
}

export function commandOf({ levels, clearRate, size, rules, burst, tank, bonus, clearBonus, seed }: Plan): string {
  const range = clearRate.map((end) => `${Number((100 * end).toPrecision(12))}%`).join('-');
  const flags = Object.entries({
    levels,
    'clear-rate': range,
    size,
    rules,
    burst,
    tank,
    bonus,
    'clear-bonus': clearBonus,
    seed,
  });
  return `tilelab drops campaign${flags.map(([name, value]) => (value === undefined ? '' : ` --${name} ${value}`)).join('')}`;
}
