import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import nodeModule from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import { systemCause } from '../../../node/descriptors.js';
import { parsePlayer } from '../fitted.js';
import type { OwnBot } from '../own.js';
import { isBotPath, isPlayerPath, parseBotName } from '../table.js';

/** What another thread needs to load the very same bot. */
export interface BotFile {
  path: string;
  /** SHA-256 of the file's content. */
  hash: string;
}

export type BotModule = OwnBot & BotFile;

/** Loads a bot from a PLAYER.json, or from a module's default export. `name` is its path, which may end in a mistake rate. */
export async function loadBot(name: string): Promise<BotModule> {
  const { base } = parseBotName(name);
  const cannotLoad = (cause: string, line?: number): InputError =>
    new InputError(`cannot load the bot ${printable(`${base}${line === undefined ? '' : `:${line}`}: ${cause}`)}`);
  const path = resolve(base);
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw cannotLoad(systemCause(error));
  }
  const hash = createHash('sha256').update(bytes).digest('hex');
  if (isPlayerPath(base)) {
    try {
      return { ...parsePlayer(bytes, name), path, hash };
    } catch (error) {
      throw error instanceof InputError ? cannotLoad(error.message, error.line) : error;
    }
  }
  lendTilelabTo(path);
  // With the hash in its address, an edited file is not served from the module cache.
  const { default: play } = await import(`${pathToFileURL(path)}?${hash}`).catch((error: unknown) => {
    const needsModuleType = /Unexpected token 'export'|import statement outside/.test(String(error));
    throw cannotLoad(
      `${error}${needsModuleType ? ' (name the file .mjs, or set "type": "module" in its package.json)' : ''}`,
    );
  });
  if (typeof play !== 'function') throw cannotLoad('its default export must be a function: (position, random) => key');
  return { name, play, path, hash };
}

/** Loads the bot if `name` is a path. Any other name is returned as it is. */
export async function resolveBot(name: string): Promise<string | BotModule> {
  if (typeof name !== 'string')
    throw new InputError(
      'threads cannot share a function, so give each bot as a name or as the path of a module or a player',
    );
  return isBotPath(name) ? loadBot(name) : name;
}

/** Workers know a bot by its content alone, so they could not tell two such files apart. */
export function checkDistinctContent(bots: readonly BotModule[]): void {
  for (const bot of bots) {
    const twin = bots.find(({ hash, path }) => hash === bot.hash && path !== bot.path);
    if (!twin) continue;
    const names = printable(`${bot.name} and ${twin.name}`);
    throw new InputError(`the bots ${names} have the same content; with Redis, make them differ, if only by a comment`);
  }
}

let isLending = false;

/** Lets a bot import tilelab even where that is not installed beside it, as after `npm install -g`. */
function lendTilelabTo(path: string): void {
  if (isLending) return;
  try {
    nodeModule.createRequire(path).resolve('tilelab/package.json');
  } catch {
    isLending = true;
    const hook = `export const resolve = (name, context, next) =>
      next(/^tilelab\\/(2048|drops|node)$/.test(name) ? new URL(name.slice(8) + '.js', ${JSON.stringify(import.meta.url)}).href : name, context);`;
    nodeModule.register?.(`data:text/javascript,${encodeURIComponent(hook)}`); // Node 20.6 and later
  }
}
