import { type BotFile, hashOf, readFor } from './bot-file.js';
import type { TaskContext } from './bot-pool.js';
import { importBot } from './import-bot.js';
import { localModulesOf } from './local-modules.js';
import { runOnlyTask } from './only-task.js';

/** Loads a user's module, and hashes the local modules that it imports. */
export async function runTask(task: { bot: BotFile } & TaskContext): Promise<BotFile['imports']> {
  const { bot } = task;
  const paths = await runOnlyTask(task, () => localModulesOf(bot.path, () => importBot(bot)));
  return Object.fromEntries(paths.map((path) => [path, hashOf(readFor(bot.name, path))]));
}
