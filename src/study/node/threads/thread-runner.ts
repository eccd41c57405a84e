import { availableParallelism } from 'node:os';
import type { BotModule } from '../../../2048/bots/node/modules.js';
import { checkWhole, InputError } from '../../../core/input-error.js';
import { addressesLeft } from '../../../node/address-space.js';
import { findBot } from '../../setup.js';
import type { Runner } from '../../shard.js';
import { createRamp } from './ramp.js';
import type { Reply, Task } from './shard-thread.js';

export interface ClosableRunner extends Runner {
  /** Stops at once, even in the middle of a move. */
  close(): Promise<void>;
}

export const MAX_THREADS = 1024;
const POLL_MILLISECONDS = 500;

export function checkThreads(threads: number = availableParallelism()): number {
  return checkWhole(threads, 'the number of threads', 1, MAX_THREADS);
}

/**
 * A thread that finds no addresses aborts the process. Kernels reserve all that they can but for the last gigabyte or
 * less, so the threads must fit in that, unless there is room for all that their kernels ask.
 */
function threadsWithin(addresses: number): number {
  const megabytes = addresses / 2 ** 20;
  return Math.max(1, Math.floor(Math.min(megabytes / 2, 512) / 80), Math.floor(megabytes / 16_384));
}

/** Plays shards on a pool. Even one thread is a pool, so that this one stays free to answer Ctrl-C and renew locks. */
export async function startThreadRunner(mostThreads: number, bots: readonly BotModule[]): Promise<ClosableRunner> {
  const { Tinypool } = await import('tinypool');
  const addresses = addressesLeft();
  const threads = Math.min(mostThreads, threadsWithin(addresses));
  const ramp = createRamp(threads);
  const pool = new Tinypool({
    filename: new URL('shard-thread.js', import.meta.url).href,
    // A thread starts when a shard finds none free, and then stays.
    minThreads: 0,
    idleTimeout: 2 ** 31 - 1,
    maxThreads: threads,
    // Flags such as --input-type are meant for the caller's own program.
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 16, ...(addresses < Infinity && { codeRangeSizeMb: 32 }) },
  });
  return {
    capacity: threads,
    async play(shard, { signal, onMoves }) {
      const bot = findBot(bots, shard.setup);
      const moves = new Float64Array(new SharedArrayBuffer(8));
      const task: Task = { shard, bot: bot && { path: bot.path, hash: bot.hash }, moves };
      const timer = setInterval(() => onMoves?.(moves[0]), POLL_MILLISECONDS);
      const reply: Reply = await ramp(() => pool.run(task, { signal })).finally(() => clearInterval(timer));
      if ('fault' in reply) throw new InputError(reply.fault);
      return reply.result;
    },
    close: () => pool.destroy(),
  };
}
