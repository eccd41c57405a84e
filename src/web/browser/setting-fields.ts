// The table of a 2048 game's settings, as the fields of a form and of an address.
import { type GivenSettings, parseSetting, SETTINGS, type SettingName } from '../../2048/settings.js';
import type { Fields } from './address.js';

export function defaultFields(names: SettingName[]): Fields {
  return Object.fromEntries(names.map((name) => [SETTINGS[name].flag, String(SETTINGS[name].usual)]));
}

export function looksOf(names: SettingName[]) {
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
