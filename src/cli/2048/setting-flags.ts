// Builds flags from the table of settings.
import { type Command, Option } from 'commander';
import {
  ALL_SETTINGS,
  BOT_SETTINGS,
  checkSettings,
  type GivenSettings,
  parseSetting,
  SETTINGS,
  type SettingName,
  usualOf,
  VARIANT_SETTINGS,
} from '../../2048/rules/settings.js';
import type { StatedRules } from '../../2048/rules/stated.js';
import { blaming } from '../../core/input-error.js';
import { flag } from '../shell/flags.js';

/** Each is kept as it was typed, since Commander would turn the goal's null into an empty text. */
export type SettingFlags = Partial<Record<SettingName, string>>;

export function settingOption(name: SettingName, meaning = SETTINGS[name].help[1]): Option {
  const { flag: flagName, help } = SETTINGS[name];
  const check = flag<string>((text) => String(parseSetting(name, text, 'it') ?? text));
  return new Option(`--${flagName} <${help[0]}>`, meaning).argParser(check);
}

export function addSettingFlags(command: Command, names: readonly SettingName[]): Command {
  for (const name of names)
    command.addOption(settingOption(name, `${SETTINGS[name].help[1]} (default: ${usualText(name)})`));
  return command;
}

/** For a verb that follows none of the variants. It takes their flags unlisted, so as to refuse each by its name. */
export function addRefusedFlags(command: Command): Command {
  for (const name of VARIANT_SETTINGS) command.addOption(settingOption(name).hideHelp());
  return command;
}

/** A default may depend on other flags, so it is left to the library, and the help only names it. */
export function usualText(name: SettingName): string {
  const [usual, forFibonacci] = [usualOf(name, {}), usualOf(name, { merge: 'fibonacci' })];
  return usual === forFibonacci ? String(usual ?? 'none') : `${usual}, or ${forFibonacci} for fibonacci`;
}

/** The settings among a verb's flags. They are checked against each other here, so that an error can name its flag. */
export function settingsIn(flags: SettingFlags): GivenSettings {
  const given = parsedSettings(flags);
  checkFlagsIn(given, flags);
  return given;
}

/** Checks each setting that has a flag against those before it. Without a size, walls may lie on any field. */
export function checkFlagsIn(settings: GivenSettings, flags: SettingFlags): void {
  const checked: SettingName[] = settings.size === undefined ? [] : ['size'];
  for (const name of Object.keys(SETTINGS) as SettingName[]) {
    if (settings[name] !== undefined || name === 'spawn') checked.push(name);
    if (flags[name] !== undefined) blaming(`--${SETTINGS[name].flag}: `, () => checkSettings(settings, checked));
  }
}

/** For a verb whose input may state its rules. */
export function addStatedFlags(command: Command, names: readonly SettingName[]): Command {
  for (const name of names) {
    const usual = name === 'goal' ? 'none' : usualText(name);
    command.addOption(settingOption(name, `${SETTINGS[name].help[1]} (default: as stated, or else ${usual})`));
  }
  return command;
}

/** Unlike `settingsIn`, it leaves the check for later, since the input may state the other rules. */
export function statedIn(flags: Omit<SettingFlags, 'size'>): StatedRules {
  return parsedSettings(flags, BOT_SETTINGS);
}

/** The settings among a verb's flags, each on its own. */
export function parsedSettings(flags: SettingFlags, names: readonly SettingName[] = ALL_SETTINGS): GivenSettings {
  const typed = names.filter((name) => flags[name] !== undefined);
  return Object.fromEntries(typed.map((name) => [name, parseSetting(name, flags[name] as string)]));
}
