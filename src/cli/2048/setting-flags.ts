// Builds flags from the table of settings and the table of bots.
import { type Command, Option } from 'commander';
import { botUsages, checkBot, needsLoading } from '../../2048/bots/table.js';
import {
  checkSettings,
  type GivenSettings,
  parseSetting,
  SETTINGS,
  type SettingName,
  usualOf,
  VARIANT_SETTINGS,
} from '../../2048/rules/settings.js';
import { blaming } from '../../core/input-error.js';
import { checkedFlag, flag } from '../shell/flags.js';

/** Each is kept as it was typed, since Commander would turn the goal's null into an empty text. */
export type SettingFlags = Partial<Record<SettingName, string>>;

export const BOT_CHOICES = `${botUsages()}, PLAYER.json, NAME.net[:D] or a module such as ./mine.js, with ~P for mistakes; or 'exec:COMMAND'`;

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
  const typed = (Object.keys(SETTINGS) as SettingName[]).filter((name) => flags[name] !== undefined);
  const given: GivenSettings = Object.fromEntries(
    typed.map((name) => [name, parseSetting(name, flags[name] as string)]),
  );
  // Without --size, the field may be that of a board which is yet to be read.
  const checked: SettingName[] = typed.includes('size') ? ['size'] : [];
  for (const name of typed) {
    checked.push(name);
    if (name === 'goal') checked.push('spawn');
    blaming(`--${SETTINGS[name].flag}: `, () => checkSettings(given, checked));
  }
  return given;
}

/** A user's own bot is checked later, when it is loaded. */
export const botFlag = checkedFlag((name) => needsLoading(name) || checkBot(name));
