// One piece of work with a user's bot, on a new thread. There its imports are read afresh, and it can be stopped.

import { parentPort, Worker, workerData } from 'node:worker_threads';
import { addressesLeft, threadLimits } from '../../../node/address-space.js';
import { type BotFile, cannotLoad } from './bot-file.js';
import { LIBRARY_URL } from './hooks.js';
import { ProgramHost } from './host.js';
import type { Line } from './line.js';
import type { ErrandOptions } from './modules.js';
import type { Ties } from './open-bot.js';
import { beat, createPulse, watchPulse } from './pulse.js';
import { type Reply, replyOf, resultOf, threadLost } from './reply.js';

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
