// One piece of work with a user's bot, on a new thread. There its imports are read afresh, and it can be stopped.

import { parentPort, Worker, workerData } from 'node:worker_threads';
import { InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import { addressesLeft, addressLimit, threadLimits } from '../../../node/address-space.js';
import { errorCode } from '../../../node/descriptors.js';
import { type BotFile, cannotLoad } from './bot-file.js';
import { LIBRARY_URL } from './hooks.js';
import { ProgramHost } from './host.js';
import type { Line } from './line.js';
import type { ErrandOptions } from './modules.js';
import type { Ties } from './open-bot.js';
import { beat, createPulse, watchPulse } from './pulse.js';

/** An error would lose its class on the way between threads. */
export type Reply<Result> = { result: Result } | { fault: string };

export async function replyOf<Result>(work: Promise<Result>): Promise<Reply<Result>> {
  try {
    return { result: await work };
  } catch (error) {
    if (error instanceof InputError) return { fault: error.message };
    throw error;
  }
}

export function resultOf<Result>(reply: Reply<Result>): Result {
  if ('fault' in reply) throw new InputError(reply.fault);
  return reply.result;
}

/** For a thread that died under a bot, as when its memory ran out. */
export function threadLost(name: string, error: Error): InputError {
  // Node 26 ends a thread whose WebAssembly memory cannot reserve all that it asks, where Node 22 makes do with less.
  const isLimit = errorCode(error) === 'ERR_WORKER_OUT_OF_MEMORY' && addressLimit() < Infinity;
  const remedy = isLimit ? '; lift the limit of ulimit -v, or use Node 20 or 22, whose threads can run under it' : '';
  return new InputError(printable(`the thread of the bot ${name} failed: ${error.message}${remedy}`));
}

/** Runs a script of the library that calls `serveErrand`. Gives undefined if the signal aborts. */
export async function runErrand<Result>(
  script: string,
  errand: { bot: BotFile },
  options: ErrandOptions,
): Promise<Result | undefined> {
  if (!errand.bot.command) return runOnThread(script, errand, options);
  const host = new ProgramHost(errand.bot, options);
  return host.lend((line) => runOnThread<Result>(script, errand, options, line)).finally(() => host.end());
}

async function runOnThread<Result>(
  script: string,
  errand: { bot: BotFile },
  { signal, onNotice, inheritsFlags }: ErrandOptions,
  line?: Line,
): Promise<Result | undefined> {
  if (signal?.aborted) return undefined;
  const { name } = errand.bot;
  const pulse = createPulse();
  const execArgv = inheritsFlags ? undefined : [];
  const resourceLimits = threadLimits(addressesLeft());
  const thread = new Worker(new URL(script, LIBRARY_URL), {
    workerData: { errand, ties: { pulse, line } },
    transferList: line && [line.port],
    execArgv,
    resourceLimits,
  });
  const stopWatching = line ? undefined : watchPulse(pulse, name, onNotice);
  let onAbort = (): void => {};
  try {
    const reply = await new Promise<Reply<Result | undefined>>((resolve, reject) => {
      onAbort = () => resolve({ result: undefined });
      signal?.addEventListener('abort', onAbort);
      thread.on('message', resolve).on('error', (error) => reject(threadLost(name, error)));
      thread.on('exit', () => reject(cannotLoad(name, 'a top-level await in it never settles')));
    });
    return resultOf(reply);
  } finally {
    signal?.removeEventListener('abort', onAbort);
    stopWatching?.();
    await thread.terminate();
  }
}

/** The thread's side. It ends without a reply if `work` waits and nothing is left that could wake it. */
export function serveErrand<Errand>(work: (errand: Errand, ties: Ties) => Promise<unknown>): void {
  beat(workerData.ties.pulse);
  void replyOf(work(workerData.errand, workerData.ties)).then((reply) => parentPort?.postMessage(reply));
}
