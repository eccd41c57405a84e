import { networkBot } from '../../bots/network/bot.js';
import { type Bot, hasStrategy } from '../../bots/own.js';
import { programBot } from '../program-bot.js';
import type { BotFile } from './bot-file.js';
import type { TaskContext } from './bot-pool.js';
import { type Channel, connectionOver } from './channel.js';
import { beat } from './heartbeat.js';
import { importBot } from './import-bot.js';
import { readBot } from './modules.js';

/** Makes a user's bot of any kind playable on a worker thread. It may outlive a task, so `task` is a getter. */
export async function openBot(file: BotFile, task: () => TaskContext): Promise<Bot> {
  if (file.network) return networkBot(file.network, file.name);
  const channel = (): Channel => task().channel as Channel;
  if (file.command) return programBot(file.name, connectionOver(channel));
  const bot = readBot(file.name, file.path);
  if (hasStrategy(bot)) return bot.play;
  const play = await importBot(file);
  return (position, random) => {
    beat(task().heartbeat);
    return play(position, random);
  };
}
