import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import { systemCause } from '../../../node/descriptors.js';
import type { Network } from '../network/network.js';
import { looksLikeCommand, programAdvice } from '../program.js';
import { hasBotEnding, pathIn } from '../table.js';

/** What another thread needs to load the very same bot. */
export interface BotFile {
  name: string;
  path: string;
  /** SHA-256 of the file's content. */
  hash: string;
  /** The same for each local module that it loads, by path, and in an order that no move of its folder changes. */
  imports?: Record<string, string>;
  /** Only a program has one. Its `path` is then the first word, and its `hash` covers all of this. */
  command?: Command;
  /** Only a network has one. Threads share it, and never read the file. */
  network?: Network;
}

export interface Command {
  words: string[];
  /** The hash of each file that they name, by path. */
  files: Record<string, string>;
}

export function cannotLoad(name: string, cause: string, line?: number): InputError {
  const place = `${pathIn(name)}${line === undefined ? '' : `:${line}`}`;
  return new InputError(`cannot load the bot ${printable(`${place}: ${cause}`)}`);
}

/** Reads one of the files of the bot `name`. */
export function readFor(name: string, path: string): Uint8Array {
  try {
    return readFileSync(path);
  } catch (error) {
    const isCommand = looksLikeCommand(name) && !hasBotEnding(path);
    throw cannotLoad(name, systemCause(error) + (isCommand ? `; ${programAdvice(name)}` : ''));
  }
}

export function hashOf(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex');
}

/** Of contents alone, so that a copy anywhere has the same. Without imports, it is the file's own hash. */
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
