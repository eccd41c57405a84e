import { checkOptions, checkWhole, InputError } from '../../core/input-error.js';
import { checkSeed, drawSeed } from '../../core/random.js';
import { parseRateRange, type Range, rangeText } from '../../core/text/ranges.js';
import type { BonusSettings } from '../bonus.js';
import { type Settings, withDefaults } from '../settings.js';

export interface PlanSettings extends Omit<Settings, 'tank'> {
  /** Default: 30. */
  levels?: number;
  /** The clear rates of the last level and the first, as `'10%-95%'` or `[0.1, 0.95]`, which is the default. */
  clearRate?: string | Range;
  /** The field's side. Default: 6. */
  size?: number;
  /** Every level's tank. Default: each level gets one that suits it. */
  tank?: number;
  /** Default: drawn. */
  seed?: number;
}

/** The settings, checked and with their defaults. */
export interface Plan extends Required<Omit<PlanSettings, 'tank' | keyof BonusSettings>>, BonusSettings {
  clearRate: Range;
  tank?: number;
}

export const LEVELS = { usual: 30, max: 200 } as const;
export const CAMPAIGN_SIZE = { min: 3, usual: 6, max: 10 } as const;
export const USUAL_CLEAR_RATE = '10%-95%';

export function planCampaign(given?: PlanSettings): Plan {
  const settings = checkOptions(given);
  const {
    levels = LEVELS.usual,
    clearRate = USUAL_CLEAR_RATE,
    size = CAMPAIGN_SIZE.usual,
    seed = drawSeed(),
  } = settings;
  const { rules, burst, tank, ...bonus } = withDefaults(settings);
  if (burst === 1) throw new InputError('a burst size of 1 leaves no room for a blob; a level needs 2 or more');
  if (tank === 0) throw new InputError('a tank of 0 clears no level; a level needs 1 or more');
  return {
    seed: checkSeed(seed),
    levels: checkWhole(levels, 'the number of levels', 1, LEVELS.max),
    clearRate: parseClearRates(rangeText(clearRate)),
    size: checkWhole(size, "the side of a campaign's field", CAMPAIGN_SIZE.min, CAMPAIGN_SIZE.max),
    rules,
    burst,
    ...(settings.tank !== undefined && { tank }),
    ...bonus,
  };
}

export function parseClearRates(text: string): Range {
  return parseRateRange(text, 'clear rates');
}

/** The clear rate that a level is to have. It falls in even steps, and stays at its lowest past the last level. */
export function targetOf({ levels, clearRate: [low, high] }: Plan, level: number): number {
  return levels === 1 ? (low + high) / 2 : Math.max(low, high - ((high - low) * (level - 1)) / (levels - 1));
}
