// Turns the table of 2048's settings into the fields of a form and of an address.
import { type GivenSettings, parseSetting, SETTINGS, type SettingName, usualOf } from '../../2048/rules/settings.js';
import type { Fields } from './address.js';

const CHOICES: Partial<Record<SettingName, Fields>> = { merge: { doubling: 'Doubling', fibonacci: 'Fibonacci' } };

/** Undefined for doubling, and for a text that names no rule. */
export function mergeIn(fields: Fields): GivenSettings['merge'] {
  return fields.merge?.trim().toLowerCase() === 'fibonacci' ? 'fibonacci' : undefined;
}

/** Some defaults depend on other `fields`, which need not be valid. A rule that is usually absent has a blank. */
export function defaultFields(names: SettingName[], fields: Fields = {}): Fields {
  const merge = mergeIn(fields);
  const goalScore = /\d/.test(fields[SETTINGS.goalScore.flag] ?? '') ? 1 : null;
  const textOf = (name: SettingName): string =>
    SETTINGS[name].usual === null ? '' : String(usualOf(name, { merge, goalScore }) ?? 'none');
  return Object.fromEntries(names.map((name) => [SETTINGS[name].flag, textOf(name)]));
}

/** A menu shows only a value that is spelt as its own. */
export function withMergeInLowerCase(fields: Fields): Fields {
  return { ...fields, merge: fields.merge.toLowerCase() };
}

export function inputsOf(names: SettingName[]) {
  return Object.fromEntries(
    names.map((name) => {
      const { flag, label, range, usual } = SETTINGS[name];
      return [
        flag,
        {
          label: label[0],
          help: name === 'merge' ? 'Which tiles there are' : label[1],
          numeric: range !== undefined,
          wide: name === 'spawn',
          choices: CHOICES[name],
          placeholder: usual === null ? 'none' : undefined,
        },
      ];
    }),
  );
}

export function settingsIn(fields: Fields, names: SettingName[]): GivenSettings {
  return Object.fromEntries(names.map((name) => [name, parseSetting(name, fields[SETTINGS[name].flag])]));
}
