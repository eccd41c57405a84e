import type { OwnBot } from '../../2048/bots/own.js';
import { type CheckedBot, checkBot, isBuiltIn } from '../../2048/bots/table.js';
import type { Rules } from '../../2048/rules/rules.js';
import {
  checkSettings,
  type GivenSettings,
  SETTINGS,
  type SettingName,
  settingsOf,
} from '../../2048/rules/settings.js';
import type { Size } from '../../2048/rules/size.js';
import { InputError } from '../../core/input-error.js';
import { printable } from '../../core/wording.js';

/** Goes up whenever a seed's games change. */
export const ENGINE = 1;

/** Any later setting is stored only where it differs from its default, so what format 1 could say stays as it was. */
const ALWAYS_STORED = ['spawn', 'startTiles', 'goal', 'maxMoves'] as const;
type Stored = Omit<GivenSettings, 'size' | keyof Size> & Required<Pick<GivenSettings, (typeof ALWAYS_STORED)[number]>>;

/** A bot and its settings as JSON, for results, checkpoints and shards. With a seed and a number, it decides a game. */
export interface Setup extends Size, Stored {
  bot: string;
  /** Only a user's own bot has one. */
  botHash?: string;
  /** Also covers the local modules that the bot loads. */
  botVersion?: string;
}

/** One line of a study's results: what is played, and how that is stored. */
export interface Row {
  rules: Rules;
  bot: CheckedBot;
  setup: Setup;
}

/** The same games of one seed, to be played for each row. */
export interface Games {
  seed: number;
  games: number;
  rows: Row[];
  ownBots: OwnBot[];
}

export function checkRow(given: GivenSettings, bot: string | OwnBot): Row {
  const checkedBot = checkBot(bot);
  const rules = checkSettings(given);
  checkedBot.checkRules?.(rules);
  const { rows, columns, ...others } = settingsOf(rules);
  const stored = Object.entries(others).filter(
    ([name, value]) => ALWAYS_STORED.some((always) => always === name) || value !== SETTINGS[name as SettingName].usual,
  );
  const { name, hash, version }: Omit<OwnBot, 'play'> = typeof bot === 'string' ? { name: bot } : bot;
  // A caller's own object may have a `version` that means something else, but it would have no hash.
  const names = { bot: name, ...(hash !== undefined && { botHash: hash, ...(version && { botVersion: version }) }) };
  return { rules, bot: checkedBot, setup: { rows, columns, ...names, ...(Object.fromEntries(stored) as Stored) } };
}

/** The row that a stored setup stands for, where these users' bots are loaded. */
export function rowOf(setup: Setup, ownBots: readonly OwnBot[]): Row {
  const own = findBot(ownBots, setup);
  if (typeof own?.play === 'function')
    return checkRow(setup, { name: setup.bot, hash: own.hash, version: own.version, play: own.play });
  if (setup.botHash === undefined && isBuiltIn(setup.bot)) return checkRow(setup, setup.bot);
  throw new InputError(`the bot ${printable(setup.bot)} is not loaded here, or has no play function`);
}

/** The name comes first, since two files alike may read different data. On other machines the name means nothing. */
export function findBot<T extends OwnBot>(bots: readonly T[], { bot, botHash, botVersion }: Setup): T | undefined {
  const alike = bots.filter(({ hash, version }) => hash === botHash && (!botVersion || version === botVersion));
  const isClear = botHash !== undefined && alike.every(({ version }) => version === alike[0].version);
  return alike.find(({ name }) => name === bot) ?? (isClear ? alike[0] : undefined);
}
