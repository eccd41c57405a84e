import { type Hint, type HintSettings, hint } from '../../bots/hint.js';
import type { Position } from '../../rules/move.js';
import type { BotFile } from './bot-file.js';
import type { TaskContext } from './bot-pool.js';
import { runOnlyTask } from './only-task.js';
import { openBot } from './open-bot.js';

export interface HintTask {
  bot: BotFile;
  position: Position;
  settings: Omit<HintSettings, 'bot' | 'onProgress'>;
}

/** Asks a user's module or program for a hint. */
export function runTask(task: HintTask & TaskContext): Promise<Hint> {
  const { bot, position, settings } = task;
  return runOnlyTask(task, async () =>
    hint(position, { ...settings, bot: { ...bot, play: await openBot(bot, () => task) } }),
  );
}
