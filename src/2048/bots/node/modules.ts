// Users' bots as the thread that plans a study knows them. A module's own code never runs on that thread.

import { resolve } from 'node:path';
import { InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import { parsePlayer } from '../fitted.js';
import type { OwnBot } from '../own.js';
import { isBotPath, isPlayerPath, parseBotName } from '../table.js';
import { type BotFile, cannotLoad, hashOf, readFor, versionOf } from './bot-file.js';
import type { ErrandOptions } from './errand.js';

export type BotModule = OwnBot & BotFile;

export function isModulePath(name: string): boolean {
  return isBotPath(name) && !isPlayerPath(parseBotName(name).base);
}

/** `name` is a path, which may end in a mistake rate. A PLAYER.json is then ready to play, but a module is not. */
export function readBot(name: string, path = resolve(parseBotName(name).base)): BotModule {
  const bytes = readFor(name, path);
  const hash = hashOf(bytes);
  if (!isPlayerPath(parseBotName(name).base)) return { name, play: playsElsewhere, path, hash };
  try {
    return { ...parsePlayer(bytes, name), path, hash, version: hash };
  } catch (error) {
    throw error instanceof InputError ? cannotLoad(name, error.message, error.line) : error;
  }
}

/** Tries a module out on a new thread, which gives it its version. It gets none if the signal aborts. */
export async function inspectBot(name: string, options: ErrandOptions = {}): Promise<BotModule> {
  const bot = readBot(name);
  if (bot.version !== undefined) return bot;
  const { runErrand } = await import('./errand.js');
  const imports = await runErrand<BotFile['imports']>('imports-thread.js', { bot: fileOf(bot) }, options);
  return imports ? { ...bot, imports, version: versionOf({ ...bot, imports }) } : bot;
}

/** Inspects each bot that is named by a path. Any other name is returned as it is. */
export async function resolveBots(names: readonly string[], options?: ErrandOptions): Promise<(string | BotModule)[]> {
  if (names.some((name) => typeof name !== 'string'))
    throw new InputError(
      'threads cannot share a function, so give each bot as a name or as the path of a module or a player',
    );
  const bots = [];
  // One at a time, so that a failure leaves no other thread behind.
  for (const name of names) bots.push(isBotPath(name) ? await inspectBot(name, options) : name);
  return bots;
}

export function fileOf({ name, path, hash, imports }: BotModule): BotFile {
  return { name, path, hash, imports };
}

/** Workers know a bot by its version alone, so they could not tell two such files apart. */
export function checkDistinctContent(bots: readonly BotModule[]): void {
  for (const bot of bots) {
    const twin = bots.find(({ version, path }) => version && version === bot.version && path !== bot.path);
    if (!twin) continue;
    const names = printable(`${bot.name} and ${twin.name}`);
    throw new InputError(`the bots ${names} have the same content; with Redis, make them differ, if only by a comment`);
  }
}

function playsElsewhere(): never {
  throw new Error('this bot is not loaded on this thread');
}
