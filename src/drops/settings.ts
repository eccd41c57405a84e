import { checkWhole } from '../core/input-error.js';
import { checkRuleSet, MAX_BURST, MAX_TANK } from './game.js';
import type { RuleSet } from './rules.js';

export interface Settings {
  /** Default: `'arcade'`. */
  rules?: RuleSet;
  /** Default: 5. */
  burst?: number;
  /** Default: 10 under arcade rules, 1,000 under the judge's. */
  tank?: number;
}

export const SETTING_NAMES = ['rules', 'burst', 'tank'] as const;

export function withDefaults({ rules = 'arcade', burst = 5, tank }: Settings): Required<Settings> {
  const settings = { tank: tank ?? (rules === 'judge' ? 1000 : 10), burst, rules };
  for (const name of SETTING_NAMES) checkSetting(name, settings[name]);
  return settings;
}

export function checkSetting(name: keyof Settings, value: unknown): RuleSet | number {
  if (name === 'rules') return checkRuleSet(value);
  if (name === 'burst') return checkWhole(value, 'the burst size', 1, MAX_BURST);
  return checkWhole(value, 'the tank', 0, MAX_TANK);
}
