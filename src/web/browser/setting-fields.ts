// Turns the table of 2048's settings into the fields of a form and of an address.
import { type GivenSettings, parseSetting, SETTINGS, type SettingName } from '../../2048/rules/settings.js';
import type { Fields } from './address.js';

export function defaultFields(names: SettingName[]): Fields {
  return Object.fromEntries(names.map((name) => [SETTINGS[name].flag, String(SETTINGS[name].usual)]));
}

export function inputsOf(names: SettingName[]) {
  return Object.fromEntries(
    names.map((name) => {
      const { flag, label, range } = SETTINGS[name];
      return [flag, { label: label[0], help: label[1], numeric: range !== undefined, wide: name === 'spawn' }];
    }),
  );
}

export function settingsIn(fields: Fields, names: SettingName[]): GivenSettings {
  return Object.fromEntries(names.map((name) => [name, parseSetting(name, fields[SETTINGS[name].flag])]));
}
