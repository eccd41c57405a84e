import type { TransferListItem } from 'node:worker_threads';
import type { Options } from 'tinypool';
import { InputError } from '../../core/input-error.js';
import { addressesLeft } from '../address-space.js';
import { growingLimit } from './concurrency.js';

/** entries/thread.ts has the function of each. */
export type TaskName = 'shard' | 'learn' | 'imports' | 'hint' | 'record' | 'host';

/** An InputError travels as its message, because an error loses its class between threads. */
export type Reply<Result> = { result?: Result; fault?: string };

export type ThreadOptions = Pick<Options, 'execArgv' | 'useAtomics' | 'trackUnmanagedFds'>;

export interface Pool<Input, Result> {
  /** The most threads that it will start. */
  threads: number;
  /** An abort ends the thread that runs the task. */
  run(input: Input, options?: { signal?: AbortSignal; transferList?: TransferListItem[] }): Promise<Result>;
  destroy(): Promise<void>;
}

/** Threads that run the task `name`. A thread starts when a task finds none free, and then stays. */
export async function createPool<Input, Result>(
  name: TaskName,
  mostThreads: number,
  options: ThreadOptions = {},
): Promise<Pool<Input, Result>> {
  const { Tinypool } = await import('tinypool');
  const addresses = addressesLeft();
  const threads = Math.min(mostThreads, threadsWithin(addresses));
  const pool = new Tinypool({
    filename: new URL('thread.js', import.meta.url).href,
    minThreads: 0,
    maxThreads: threads,
    idleTimeout: 2 ** 31 - 1,
    // Flags such as --input-type are meant for the caller's own program, and would stop a thread.
    execArgv: [],
    // The default range for compiled code would take much of a limited address space.
    resourceLimits: { maxYoungGenerationSizeMb: 16, ...(addresses < Infinity && { codeRangeSizeMb: 32 }) },
    ...options,
  });
  const stopped = new AbortController();
  const limit = growingLimit(threads, stopped.signal);
  const destroy = async (reason: unknown): Promise<void> => {
    stopped.abort(reason);
    // If a thread fails as it is ended, Tinypool 2.2 calls this method, which its wrapper of a Worker lacks.
    for (const thread of pool.threads) Object.assign(thread, { removeListener() {} });
    await pool.destroy().catch(() => {});
  };
  // A thread that fails to start would leave its task in the queue for ever. The tasks report the first such error.
  pool.on('error', destroy);

  return {
    threads,
    run: (input, runOptions) =>
      limit(async () => {
        stopped.signal.throwIfAborted();
        // Tinypool would start a thread for every task that comes while another thread is loading.
        pool.options.maxThreads = limit.activeCount;
        const reply: Reply<Result> = await pool.run({ name, input }, runOptions).catch((error) => {
          throw stopped.signal.reason ?? error;
        });
        if (reply.fault !== undefined) throw new InputError(reply.fault);
        const { result } = reply;
        // Tinypool holds on to a reply until V8's next full collection, so lists of games would pile up.
        reply.result = undefined;
        return result as Result;
      }),
    destroy: () => destroy(new Error('the threads have been stopped')),
  };
}

/**
 * A thread that cannot reserve its addresses aborts the process. Kernels leave a gigabyte or less unreserved, so the
 * threads must fit in that, unless the limit has room for all that their kernels ask.
 */
function threadsWithin(addresses: number): number {
  const megabytes = addresses / 2 ** 20;
  return Math.max(1, Math.floor(Math.min(megabytes / 2, 512) / 80), Math.floor(megabytes / 16_384));
}
