import { networkBot } from '../network/bot.js';
import { type Bot, hasStrategy } from '../own.js';
import { programBot } from '../program.js';
import type { BotFile } from './bot-file.js';
import { importBot } from './import-bot.js';
import { connectionOver, type Line } from './line.js';
import { readBot } from './modules.js';
import { beating, type Pulse } from './pulse.js';

/** What ties a thread that plays to the one that gave it its work. */
export interface Ties {
  pulse: Pulse;
  /** Only for a program. */
  line?: Line;
}

/** Makes a user's bot of any kind playable on a worker thread. `ties` gives those of the work in hand. */
export async function openBot(file: BotFile, ties: () => Ties): Promise<Bot> {
  if (file.network) return networkBot(file.network, file.name);
  const line = (): Line => ties().line as Line;
  if (file.command) return programBot(file.name, connectionOver(line));
  const bot = readBot(file.name, file.path);
  return hasStrategy(bot) ? bot.play : beating(await importBot(file), () => ties().pulse);
}
