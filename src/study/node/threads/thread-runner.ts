import { availableParallelism } from 'node:os';
import { type HostOptions, ProgramHosts } from '../../../2048/bots/node/host.js';
import type { Line } from '../../../2048/bots/node/line.js';
import { type BotModule, fileOf } from '../../../2048/bots/node/modules.js';
import { createPulse, watchPulse } from '../../../2048/bots/node/pulse.js';
import { resultOf, threadLost } from '../../../2048/bots/node/reply.js';
import { hasStrategy } from '../../../2048/bots/own.js';
import { checkWhole } from '../../../core/input-error.js';
import { errorCode } from '../../../node/descriptors.js';
import { findBot } from '../../setup.js';
import type { Runner, ShardResult } from '../../shard.js';
import { createPool } from './pool.js';
import type { Task } from './shard-thread.js';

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
export async function startThreadRunner(
  threads: number,
  bots: readonly BotModule[],
  onNotice?: (notice: string) => void,
  programOptions: HostOptions = {},
): Promise<ClosableRunner> {
  const programs = new ProgramHosts(programOptions);
  const pool = await createPool<Task>(threads, 'shard-thread.js');
  const told = new Set<string>();
  const tellOnce = (notice: string): void => {
    if (!told.has(notice)) onNotice?.(notice);
    told.add(notice);
  };
  return {
    capacity: pool.threads,
    async play(shard, { signal, onMoves }) {
      const bot = findBot(bots, shard.setup);
      const moves = new Float64Array(new SharedArrayBuffer(8));
      const task: Task = { shard, bot: bot && fileOf(bot), moves, pulse: createPulse() };
      const timer = setInterval(() => onMoves?.(moves[0]), POLL_MILLISECONDS);
      const stopWatching = bot && !hasStrategy(bot) ? watchPulse(task.pulse, bot.name, tellOnce) : undefined;
      try {
        const run = async (line?: Line): Promise<ShardResult> => {
          const reply = await pool.run({ ...task, line }, { signal });
          const result = resultOf<ShardResult>(reply);
          // The pool holds on to a reply until V8's next full collection, and lists of games would pile up.
          reply.result = undefined;
          return result;
        };
        return await (bot?.command ? programs.lend(bot, run) : run());
      } catch (error) {
        throw errorCode(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? threadLost(shard.setup.bot, error as Error) : error;
      } finally {
        clearInterval(timer);
        stopWatching?.();
      }
    },
    close: () => pool.destroy().finally(() => programs.end()),
  };
}
