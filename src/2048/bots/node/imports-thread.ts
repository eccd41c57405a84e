// What the thread runs that tries a user's module out, and finds what it imports.

import { type BotFile, hashOf, readFor } from './bot-file.js';
import { serveErrand } from './errand.js';
import { guarded } from './guard.js';
import { importBot } from './import-bot.js';
import { localModulesOf } from './local-modules.js';

serveErrand(async ({ bot }: { bot: BotFile }): Promise<BotFile['imports']> => {
  const paths = await guarded(bot.name, () => localModulesOf(bot.path, () => importBot(bot)));
  return Object.fromEntries(paths.map((path) => [path, hashOf(readFor(bot.name, path))]));
});
