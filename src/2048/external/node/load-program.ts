import { InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import { createPool } from '../../../node/threads/pool.js';
import { programBot } from '../program-bot.js';
import { type Channel, connectionOver, createChannel, request } from './channel.js';
import type { HostTask } from './host-task.js';
import { type BotModule, fileOf } from './modules.js';

/** Starts a program for this thread to ask. It does not keep this process alive, and ends with it or at `close`. */
export async function loadProgram(bot: BotModule, seconds: number): Promise<BotModule & { close(): void }> {
  const [client, server] = createChannel(seconds);
  // With `useAtomics` an idle thread blocks, and could not serve the channel.
  const pool = await createPool<HostTask, void>('host', 1, { useAtomics: false, trackUnmanagedFds: false });
  let isClosed = false;
  const openChannel = (): Channel => {
    if (isClosed) throw new InputError(`the bot ${printable(bot.name)} has been closed`);
    return client;
  };
  const close = (): void => {
    if (isClosed) return;
    isClosed = true;
    process.off('exit', close);
    request(client, { end: 'close' });
    void pool.destroy();
  };
  try {
    await pool.run({ bot: fileOf(bot), channel: server }, { transferList: [server.port] });
  } catch (error) {
    // After any other error the thread is gone, and `close` would wait for it for ever.
    if (error instanceof InputError) close();
    throw error;
  }
  process.on('exit', close);
  return { ...bot, play: programBot(bot.name, connectionOver(openChannel)), close };
}
