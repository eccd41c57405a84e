import { createHash } from 'node:crypto';
import { InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import { atMost, readChecked } from '../../../node/read-file.js';
import { checkNetworkHead } from '../../bots/network/file.js';
import type { Network } from '../../bots/network/network.js';
import { isProgramName, looksLikeCommand, programAdvice } from '../../bots/program.js';
import { hasBotEnding, isNetworkPath, isPlayerPath, needsLoading, pathIn } from '../../bots/table.js';

/** What another thread needs to load the very same bot. */
export interface BotFile {
  name: string;
  path: string;
  /** SHA-256 of the file's content. */
  hash: string;
  /** The hash of each local module that it loads, by path. They are sorted by relative path, so a copy has the same order. */
  imports?: Record<string, string>;
  /** Only for a program. `path` is then the first word, and `hash` covers the words and the files. */
  command?: Command;
  /** Only a network has one. Threads share it, and never read the file. */
  network?: Network;
}

export interface Command {
  words: string[];
  /** The hash of each file that the words name, by path. */
  files: Record<string, string>;
}

const PLAYER_SIZE = atMost(1, 'a player');
const MODULE_SIZE = atMost(256, 'a module');

/** Whether it names a module or a program, which the command's main thread never plays. */
export function needsThread(name: string): boolean {
  return needsLoading(name) && (isProgramName(name) || !isDataPath(pathIn(name)));
}

export function isDataPath(path: string): boolean {
  return isPlayerPath(path) || isNetworkPath(path);
}

export function cannotLoad(name: string, cause: string, line?: number): InputError {
  const place = `${pathIn(name)}${line === undefined ? '' : `:${line}`}`;
  return new InputError(`cannot load the bot ${printable(`${place}: ${cause}`)}`);
}

/** Reads one of the files of the bot `name`. */
export function readFor(name: string, path: string): Uint8Array {
  try {
    return readChecked(
      path,
      isNetworkPath(pathIn(name)) ? checkNetworkHead : isPlayerPath(pathIn(name)) ? PLAYER_SIZE : MODULE_SIZE,
    );
  } catch (error) {
    const isCommand = looksLikeCommand(name) && !hasBotEnding(path);
    throw cannotLoad(name, (error as Error).message + (isCommand ? `; ${programAdvice(name)}` : ''));
  }
}

export function hashOf(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex');
}

/** Hashes the contents and not the paths, so copies on other machines match. Without imports, it is the file's hash. */
export function versionOf({ hash, imports = {} }: BotFile): string {
  const others = Object.values(imports);
  return others.length === 0 ? hash : hashOf([hash, ...others].join('\n'));
}

export function hashesOf({ path, hash, imports }: BotFile): [path: string, hash: string][] {
  return Object.entries({ [path]: hash, ...imports });
}

export function checkUnchanged(bot: BotFile): void {
  for (const [path, hash] of hashesOf(bot)) {
    if (hashOf(readFor(bot.name, path)) === hash) continue;
    throw new InputError(printable(`the bot ${bot.name} was changed after it had been loaded, in ${path}`));
  }
}
