// Users' bots as the thread that plans a study knows them. A module's own code never runs on that thread.

import { resolve } from 'node:path';
import { InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import { parsePlayer } from '../fitted.js';
import { networkBot } from '../network/bot.js';
import { parseNetworkFile } from '../network/file.js';
import type { OwnBot } from '../own.js';
import { isProgramName, programBot } from '../program.js';
import { isNetworkPath, isPlayerPath, needsLoading, pathIn } from '../table.js';
import { type BotFile, cannotLoad, hashOf, readFor, versionOf } from './bot-file.js';
import type { ProgramOptions } from './bot-seconds.js';
import { filesIn, readProgram, wordsOf } from './program-file.js';

export type BotModule = OwnBot & BotFile;

export interface ErrandOptions extends ProgramOptions {
  signal?: AbortSignal;
  /** Hears of a bot that seems stuck. */
  onNotice?: (notice: string) => void;
  /** Whether the thread gets Node's flags. In a caller's program they may be such as --input-type, which would stop it. */
  inheritsFlags?: boolean;
}

/** Whether it names a module or a program, which the command's main thread never plays. */
export function needsThread(name: string): boolean {
  return needsLoading(name) && (isProgramName(name) || !isData(pathIn(name)));
}

function isData(path: string): boolean {
  return isPlayerPath(path) || isNetworkPath(path);
}

/** The files that a list of bots names. It need not have been checked. */
export function botFilesIn(bots: unknown): string[] {
  const names = [bots].flat().filter((bot) => typeof bot === 'string');
  return names.filter(needsLoading).flatMap((name) => (isProgramName(name) ? filesIn(wordsOf(name)) : pathIn(name)));
}

/** `name` is `exec:COMMAND`, or a path which may end in a mistake rate. Only a player or a network is then ready. */
export function readBot(name: string, path = resolve(pathIn(name))): BotModule {
  if (isProgramName(name)) {
    const file = readProgram(name);
    const play = programBot(name, { seconds: 0, ask: playsElsewhere, stop() {} });
    return { ...file, play, version: file.hash };
  }
  const bytes = readFor(name, path);
  const hash = hashOf(bytes);
  if (!isData(pathIn(name))) return { name, play: playsElsewhere, path, hash };
  try {
    if (isPlayerPath(pathIn(name))) return { ...parsePlayer(bytes, name), path, hash, version: hash };
    const { network } = parseNetworkFile(bytes);
    return { name, play: networkBot(network, name), path, hash, version: hash, network };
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

/** Inspects each bot that is named by a path or a command. Any other name is returned as it is. */
export async function resolveBots(names: readonly string[], options?: ErrandOptions): Promise<(string | BotModule)[]> {
  if (names.some((name) => typeof name !== 'string'))
    throw new InputError(
      'threads cannot share a function, so give each bot as a name, as the path of a module, a player or a network, or as exec:COMMAND',
    );
  const bots: (string | BotModule)[] = [];
  // One at a time, so that a failure leaves no other thread behind.
  for (const name of names)
    bots.push(needsLoading(name) ? (sharingNetwork(name, bots) ?? (await inspectBot(name, options))) : name);
  return bots;
}

/** NAME.net and NAME.net:2 have one copy of the weights between them. */
function sharingNetwork(name: string, bots: readonly (string | BotModule)[]): BotModule | undefined {
  const twin = bots.filter((bot) => typeof bot !== 'string').find(({ path }) => path === resolve(pathIn(name)));
  return twin?.network && { ...twin, name, play: networkBot(twin.network, name) };
}

export function fileOf({ name, path, hash, imports, command, network }: BotModule): BotFile {
  return { name, path, hash, imports, command, network };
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
