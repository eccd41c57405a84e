import { availableParallelism } from 'node:os';
import type { BotModule } from '../../../2048/bots/node/modules.js';
import { checkWhole, InputError } from '../../../core/input-error.js';
import { findBot } from '../../setup.js';
import type { Runner } from '../../shard.js';
import { createPool } from './pool.js';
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

/** Plays shards on a pool. Even one thread is a pool, so that this one stays free to answer Ctrl-C and renew locks. */
export async function startThreadRunner(threads: number, bots: readonly BotModule[]): Promise<ClosableRunner> {
  const pool = await createPool(threads);
  return {
    capacity: pool.threads,
    async play(shard, { signal, onMoves }) {
      const bot = findBot(bots, shard.setup);
      const moves = new Float64Array(new SharedArrayBuffer(8));
      const task: Task = { shard, bot: bot && { path: bot.path, hash: bot.hash }, moves };
      const timer = setInterval(() => onMoves?.(moves[0]), POLL_MILLISECONDS);
      const reply: Reply = await pool.run(task, { signal }).finally(() => clearInterval(timer));
      if ('fault' in reply) throw new InputError(reply.fault);
      return reply.result;
    },
    close: () => pool.destroy(),
  };
}
