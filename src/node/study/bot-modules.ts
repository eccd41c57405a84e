import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isModulePath, type OwnBot, parseBotName } from '../../2048/bots/names.js';
import { InputError } from '../../core/input-error.js';
import { printable } from '../../core/wording.js';
import { systemCause } from '../descriptors.js';

/** What another thread needs to load the very same bot. */
export interface BotFile {
  path: string;
  /** SHA-256 of the file's content. */
  hash: string;
}

export type BotModule = OwnBot & BotFile;

/** Loads a bot from a module's default export. `name` is its path, which may end in a mistake rate. */
export async function loadBot(name: string): Promise<BotModule> {
  const { base } = parseBotName(name);
  const refusal = (cause: string): InputError =>
    new InputError(`cannot load the bot ${printable(`${base}: ${cause}`)}`);
  const path = resolve(base);
  let hash: string;
  try {
    hash = createHash('sha256').update(readFileSync(path)).digest('hex');
  } catch (error) {
    throw refusal(systemCause(error));
  }
  // With the hash in its address, an edited file is not served from the module cache.
  const { default: play } = await import(`${pathToFileURL(path)}?${hash}`).catch((error: unknown) => {
    const needsModuleType = /Unexpected token 'export'|import statement outside/.test(String(error));
    throw refusal(
      `${error}${needsModuleType ? ' (name the file .mjs, or set "type": "module" in its package.json)' : ''}`,
    );
  });
  if (typeof play !== 'function') throw refusal('its default export must be a function: (position, random) => key');
  return { name, play, path, hash };
}

/** Loads the bot if `name` is a path. Any other name is returned as it is. */
export async function resolveBot(name: string): Promise<string | BotModule> {
  if (typeof name !== 'string')
    throw new InputError('threads cannot share a function, so give each bot as a name or as the path of a module');
  return isModulePath(parseBotName(name)) ? loadBot(name) : name;
}
