// Builds flags from the table of settings and the table of bots.
import { type Command, Option } from 'commander';
import { botUsages, checkBot, needsLoading } from '../../2048/bots/table.js';
import {
  checkSettings,
  type GivenSettings,
  parseSetting,
  SETTINGS,
  type SettingName,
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
  for (const name of names) {
    const { usual } = SETTINGS[name];
    command.addOption(settingOption(name).default(String(usual), JSON.stringify(usual)));
  }
  return command;
}

/** The settings among a verb's flags. They are checked against each other here, so that an error can name its flag. */
export function settingsIn(flags: SettingFlags): GivenSettings {
  const given: GivenSettings = {};
  for (const name of Object.keys(SETTINGS) as SettingName[]) {
    if (flags[name] === undefined) continue;
    Object.assign(given, { [name]: parseSetting(name, flags[name]) });
    blaming(`--${SETTINGS[name].flag}: `, () => checkSettings(given, ['size', 'spawn', name]));
  }
  return given;
}

/** A user's own bot is checked later, when it is loaded. */
export const botFlag = checkedFlag((name) => needsLoading(name) || checkBot(name));
