import type { Tinypool } from 'tinypool';
import type { Line } from '../../../2048/bots/node/line.js';
import { addressesLeft, threadLimits } from '../../../node/address-space.js';
import { createRamp } from './ramp.js';

export interface Pool<Task> {
  /** The most threads that it will start. */
  threads: number;
  run: (task: Task & { line?: Line }, options: { signal?: AbortSignal }) => ReturnType<Tinypool['run']>;
  destroy(): Promise<void>;
}

/**
 * Threads that run a script of the library. One starts when a task finds none free, and then stays. A task gains
 * `thread`, the number from 0 of the one that it runs on.
 */
export async function createPool<Task>(mostThreads: number, script: string): Promise<Pool<Task>> {
  const { Tinypool } = await import('tinypool');
  const addresses = addressesLeft();
  const threads = Math.min(mostThreads, threadsWithin(addresses));
  const ramp = createRamp(threads);
  const started: Tinypool[] = [];
  const idle: Tinypool[] = [];
  let isDestroyed = false;

  // A Tinypool for each thread, since a larger one starts another for every task that comes while one is loading.
  function startThread(): Tinypool {
    const thread = new Tinypool({
      filename: new URL(script, import.meta.url).href,
      minThreads: 1,
      maxThreads: 1,
      // Flags such as --input-type are meant for the caller's own program.
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 16, ...threadLimits(addresses) },
    });
    started.push(thread);
    return thread;
  }

  return {
    threads,
    run: (task, options) =>
      ramp(async () => {
        if (isDestroyed) throw new Error('the threads have been stopped');
        const thread = idle.pop() ?? startThread();
        return thread
          .run(
            { ...task, thread: started.indexOf(thread) },
            { ...options, transferList: task.line && [task.line.port] },
          )
          .finally(() => idle.push(thread));
      }),
    async destroy() {
      isDestroyed = true;
      await Promise.all(started.map((thread) => thread.destroy()));
    },
  };
}

/**
 * A thread that finds no addresses aborts the process. Kernels reserve all that they can but for the last gigabyte or
 * less, so the threads must fit in that, unless there is room for all that their kernels ask.
 */
function threadsWithin(addresses: number): number {
  const megabytes = addresses / 2 ** 20;
  return Math.max(1, Math.floor(Math.min(megabytes / 2, 512) / 80), Math.floor(megabytes / 16_384));
}
