import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import { programBot } from '../program.js';
import { LIBRARY_URL } from './hooks.js';
import { connectionOver, createLine, type Line, request } from './line.js';
import { type BotModule, fileOf } from './modules.js';
import { resultOf } from './reply.js';

/** Starts a program for this thread to ask. It keeps nothing alive, and ends at `close` or with this process. */
export async function loadProgram(bot: BotModule, seconds: number): Promise<BotModule & { close(): void }> {
  const [asking, line] = createLine(seconds);
  const options = { workerData: { bot: fileOf(bot), line }, transferList: [line.port], execArgv: [] };
  const host = new Worker(new URL('host-thread.js', LIBRARY_URL), { ...options, trackUnmanagedFds: false });
  let isClosed = false;
  const openLine = (): Line => {
    if (isClosed) throw new InputError(`the bot ${printable(bot.name)} has been closed`);
    return asking;
  };
  const close = (): void => {
    if (isClosed) return;
    isClosed = true;
    process.off('exit', close);
    request(asking, { end: 'dismiss' });
    void host.terminate();
  };
  const [reply] = await once(host, 'message');
  host.unref();
  process.on('exit', close);
  if ('fault' in reply) close();
  resultOf(reply);
  return { ...bot, play: programBot(bot.name, connectionOver(openLine)), close };
}
