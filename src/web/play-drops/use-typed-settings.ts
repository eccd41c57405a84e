import { useLayoutEffect, useState } from 'preact/hooks';
import { BONUS_DEFAULTS, checkSetting, type Settings } from '../../drops/settings.js';
import { wholeField } from '../browser/address.js';
import { faultOf } from '../browser/wording.js';
import { INPUTS } from './settings.js';

const SPECS = {
  tank: { label: 'Tank', numeric: true },
  bonus: INPUTS.bonus,
  clearBonus: INPUTS['clear-bonus'],
};
type Name = keyof typeof SPECS;

/**
 * Inputs that apply a setting as it is typed. A text that is not yet valid stays in its input with its error, until
 * `source` changes.
 */
export function useTypedSettings(settings: Settings, source: unknown, apply: (setting: Settings) => void) {
  const [typed, setTyped] = useState<{ name: Name; text: string; fault?: string }>();
  useLayoutEffect(() => setTyped(undefined), [source]);
  const type = (name: Name, text: string): void => {
    const fault = faultOf(() => {
      const value = name === 'bonus' ? text : wholeField(text.trim(), `the ${SPECS[name].label.toLowerCase()}`);
      apply({ [name]: checkSetting(name, value) });
    });
    setTyped({ name, text, fault });
  };
  const usual: Settings = BONUS_DEFAULTS;
  return {
    fault: typed?.fault,
    input: (name: Name) => ({
      ...SPECS[name],
      value: typed?.name === name ? typed.text : String(settings[name] ?? usual[name]),
      wrong: typed?.name === name && typed.fault !== undefined,
      onChange: (text: string) => type(name, text),
    }),
  };
}
