import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { checkOptions } from '../../../core/input-error.js';
import { hasStrategy } from '../../bots/own.js';
import { isProgramName } from '../../bots/program.js';
import { checkUnchanged, hashesOf, versionOf } from './bot-file.js';
import { RELOAD_QUERY } from './hooks.js';
import { addHooks, importBot } from './import-bot.js';
import { loadProgram } from './load-program.js';
import { type BotModule, inspectBot, readBot } from './modules.js';
import { checkBotSeconds, type ProgramOptions } from './program-options.js';

/** The hash that each file had when Node first cached it, or null once the file has changed. */
const cached = new Map<string, string | null>();

export interface LoadedBot extends BotModule {
  /** Only a program has it. It ends the program, as the end of this process would. */
  close?(): void;
}

/**
 * Loads a bot from a PLAYER.json, a NAME.net or a module's default export, by a path which may end in a mistake rate.
 * Or starts the program of `exec:COMMAND`.
 */
export async function loadBot(name: string, options?: ProgramOptions): Promise<LoadedBot> {
  if (isProgramName(name)) return loadProgram(readBot(name), checkBotSeconds(checkOptions(options).botSeconds));
  // A module may need what only this thread has, such as a loader or a global. It then gets no version.
  const bot = await inspectBot(name).catch(() => readBot(name));
  if (hasStrategy(bot)) return bot;
  const files = hashesOf(bot);
  for (const [path, hash] of files) cached.set(path, cached.has(path) && cached.get(path) !== hash ? null : hash);
  // Until one of its files is edited, the bot shares its modules with the caller's program.
  const isEdited = files.some(([path]) => cached.get(path) === null);
  if (isEdited) {
    addHooks();
    for (const [path] of files) delete createRequire(path).cache[realpathSync(path)];
  }
  const play = await importBot(bot, `${isEdited ? RELOAD_QUERY : '?'}${versionOf(bot)}`);
  checkUnchanged(bot);
  return { ...bot, play };
}
