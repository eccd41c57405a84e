import { once } from 'node:events';
import { type BotFile, cannotLoad } from './bot-file.js';
import type { TaskContext } from './bot-pool.js';
import { beat } from './heartbeat.js';
import { supervised } from './supervise.js';

/** The thread's side of `runOnNewThread`. It fails if the bot awaits something that can no longer happen. */
export function runOnlyTask<T>({ bot, heartbeat }: TaskContext & { bot: BotFile }, work: () => Promise<T>): Promise<T> {
  beat(heartbeat);
  // Node emits 'beforeExit' once nothing keeps the thread alive. Tinypool's port would, and it has no public handle.
  for (const port of (process as unknown as { _getActiveHandles(): { unref(): void }[] })._getActiveHandles())
    port.unref();
  const stalled = once(process, 'beforeExit').then(() => {
    throw cannotLoad(bot.name, 'a top-level await in it never settles');
  });
  return Promise.race([supervised(bot.name, work), stalled]);
}
