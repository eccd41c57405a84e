// Reads users' bots on the thread that plans a study. A module's own code never runs on that thread.

import { resolve } from 'node:path';
import { InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import { parsePlayer } from '../../bots/fitted.js';
import { networkBot } from '../../bots/network/bot.js';
import { parseNetworkFile } from '../../bots/network/file.js';
import type { OwnBot } from '../../bots/own.js';
import { isProgramName } from '../../bots/program.js';
import { isPlayerPath, needsLoading, pathIn } from '../../bots/table.js';
import { programBot } from '../program-bot.js';
import { type BotFile, cannotLoad, hashOf, isDataPath, readFor, versionOf } from './bot-file.js';
import { filesIn, readProgram, wordsOf } from './program-file.js';

export type BotModule = OwnBot & BotFile;

export interface InspectOptions {
  signal?: AbortSignal;
  /** Gets a notice for a bot that seems stuck. */
  onNotice?: (notice: string) => void;
}

/** The files that a list of bots names. The list may be unchecked input. */
export function botFilesIn(bots: unknown): string[] {
  const names = [bots].flat().filter((bot) => typeof bot === 'string');
  return names.filter(needsLoading).flatMap((name) => (isProgramName(name) ? filesIn(wordsOf(name)) : pathIn(name)));
}

/** `name` is `exec:COMMAND`, or a path which may end in a mistake rate. Only a player or a network can then play here. */
export function readBot(name: string, path = resolve(pathIn(name))): BotModule {
  if (isProgramName(name)) {
    const file = readProgram(name);
    const play = programBot(name, { seconds: 0, ask: playsElsewhere, stop() {} });
    return { ...file, play, version: file.hash };
  }
  const bytes = readFor(name, path);
  const hash = hashOf(bytes);
  if (!isDataPath(pathIn(name))) return { name, play: playsElsewhere, path, hash };
  try {
    if (isPlayerPath(pathIn(name))) return { ...parsePlayer(bytes, name), path, hash, version: hash };
    const { network } = parseNetworkFile(bytes);
    return { name, play: networkBot(network, name), path, hash, version: hash, network };
  } catch (error) {
    throw error instanceof InputError ? cannotLoad(name, error.message, error.line) : error;
  }
}

/** Reads a bot. A module is also loaded on a new thread to find its version, which stays undefined if the signal aborts. */
export async function inspectBot(name: string, options: InspectOptions = {}): Promise<BotModule> {
  const bot = readBot(name);
  if (bot.version !== undefined) return bot;
  const { runOnNewThread } = await import('./bot-pool.js');
  try {
    const imports: BotFile['imports'] = await runOnNewThread('imports', { bot: fileOf(bot) }, options);
    return { ...bot, imports, version: versionOf({ ...bot, imports }) };
  } catch (error) {
    if (options.signal?.aborted) return bot;
    throw error;
  }
}

/** Inspects each bot that is named by a path or a command. Any other name is returned as it is. */
export async function resolveBots(names: readonly string[], options?: InspectOptions): Promise<(string | BotModule)[]> {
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

/** NAME.net and NAME.net:2 share one copy of the weights. */
function sharingNetwork(name: string, bots: readonly (string | BotModule)[]): BotModule | undefined {
  const twin = bots.filter((bot) => typeof bot !== 'string').find(({ path }) => path === resolve(pathIn(name)));
  return twin?.network && { ...twin, name, play: networkBot(twin.network, name) };
}

export function fileOf({ name, path, hash, imports, command, network }: BotModule): BotFile {
  return { name, path, hash, imports, command, network };
}

/** Redis workers know a bot only by its version, so they could not tell apart two files with the same content. */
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
