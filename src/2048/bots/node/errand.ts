// One piece of work with a user's module, on a new thread. There its imports are read afresh, and it can be stopped.

import { parentPort, Worker, workerData } from 'node:worker_threads';
import { InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import { addressesLeft, addressLimit, threadLimits } from '../../../node/address-space.js';
import { errorCode } from '../../../node/descriptors.js';
import { type BotFile, cannotLoad } from './bot-file.js';
import { LIBRARY_URL } from './hooks.js';
import { beat, createPulse, type Pulse, watchPulse } from './pulse.js';

export interface ErrandOptions {
  signal?: AbortSignal;
  /** Hears of a bot that seems stuck. */
  onNotice?: (notice: string) => void;
  /** Whether the thread gets Node's flags. In a caller's program they may be such as --input-type, which would stop it. */
  inheritsFlags?: boolean;
}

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
  { signal, onNotice, inheritsFlags }: ErrandOptions,
): Promise<Result | undefined> {
  if (signal?.aborted) return undefined;
  const { name } = errand.bot;
  const pulse = createPulse();
  const execArgv = inheritsFlags ? undefined : [];
  const resourceLimits = threadLimits(addressesLeft());
  const thread = new Worker(new URL(script, LIBRARY_URL), { workerData: { errand, pulse }, execArgv, resourceLimits });
  const stopWatching = watchPulse(pulse, name, onNotice);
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
    stopWatching();
    await thread.terminate();
  }
}

/** The thread's side. It ends without a reply if `work` waits and nothing is left that could wake it. */
export function serveErrand<Errand>(work: (errand: Errand, pulse: Pulse) => Promise<unknown>): void {
  beat(workerData.pulse);
  void replyOf(work(workerData.errand, workerData.pulse)).then((reply) => parentPort?.postMessage(reply));
}
