import { checkWhole, InputError } from '../core/input-error.js';
import { type BonusSettings, parseBonus, USUAL_BONUS } from './bonus.js';
import { checkRuleSet, MAX_BURST, MAX_TANK } from './game.js';
import type { RuleSet, State } from './rules.js';

/** The settings that a case's own numbers leave open. */
export interface RuleSettings extends BonusSettings {
  rules?: RuleSet;
}

export interface Settings extends RuleSettings {
  /** Default: `'arcade'`. */
  rules?: RuleSet;
  /** Default: 5. */
  burst?: number;
  /** Default: 10 under arcade rules, 1,000 under the judge's. */
  tank?: number;
}

/** The bonus is there only where it differs from its default. */
export type FullSettings = Omit<State, 'board'>;

export const SETTING_NAMES = ['rules', 'burst', 'tank', 'bonus', 'clearBonus'] as const;
export const BONUS_DEFAULTS = { bonus: '3,6,...', clearBonus: USUAL_BONUS.forClearing } as const;

export function withDefaults(given: Settings): FullSettings {
  const { rules = 'arcade', burst = 5, tank } = given;
  const settings = { tank: tank ?? (rules === 'judge' ? 1000 : 10), burst, rules };
  for (const name of ['rules', 'burst', 'tank'] as const) checkSetting(name, settings[name]);
  return { ...settings, ...chooseBonus(rules, given) };
}

/** Returns the value as it is stored. */
export function checkSetting(name: keyof Settings, value: unknown): string | number {
  if (name === 'rules') return checkRuleSet(value);
  if (name === 'burst') return checkWhole(value, 'the burst size', 1, MAX_BURST);
  if (name === 'tank') return checkWhole(value, 'the tank', 0, MAX_TANK);
  const { thresholds, step, forClearing } = parseBonus({ [name]: value });
  if (name === 'clearBonus') return forClearing;
  if (step === USUAL_BONUS.step && thresholds.every((bursts, at) => bursts === (at + 1) * step))
    return BONUS_DEFAULTS.bonus;
  return `${thresholds.join() || 'none'}${Number.isFinite(step) ? ',...' : ''}`;
}

export function givesBonus({ bonus, clearBonus }: BonusSettings): boolean {
  return bonus !== undefined || clearBonus !== undefined;
}

/** The bonus that a user has `given`, or else the one that a file has `stated`, which the judge's rules pass over. */
export function chooseBonus(rules: RuleSet, given: BonusSettings, stated: BonusSettings = {}): BonusSettings {
  const { bonus = stated.bonus, clearBonus = stated.clearBonus } = given;
  if (rules === 'judge' && givesBonus(given))
    throw new InputError("the judge's rules give no bonus; choose the arcade rules, or leave the bonus out");
  return unusualBonus({ rules, bonus, clearBonus });
}

/** The bonus settings that have an effect and are not the defaults. Only those are saved or shown. */
export function unusualBonus(settings: RuleSettings): BonusSettings {
  const unusual: BonusSettings = {};
  for (const name of ['bonus', 'clearBonus'] as const) {
    if (settings.rules === 'judge' || settings[name] === undefined) continue;
    const value = checkSetting(name, settings[name]);
    if (value !== BONUS_DEFAULTS[name]) Object.assign(unusual, { [name]: value });
  }
  return unusual;
}

/** Ends a list of settings, as `, bonus 4,8,..., clear bonus 2`. The readers of boards and cases take these words. */
export function bonusText(settings: RuleSettings): string {
  const { bonus, clearBonus } = unusualBonus(settings);
  return `${bonus ? `, bonus ${bonus}` : ''}${clearBonus === undefined ? '' : `, clear bonus ${clearBonus}`}`;
}
