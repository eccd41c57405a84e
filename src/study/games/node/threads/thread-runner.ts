import { createBotPool } from '../../../../2048/external/node/bot-pool.js';
import { type BotModule, fileOf } from '../../../../2048/external/node/modules.js';
import type { HostOptions, ProgramOptions } from '../../../../2048/external/node/program-options.js';
import { findBot } from '../../setup.js';
import type { Runner, ShardResult } from '../../shard.js';
import type { ShardTask } from './shard-task.js';

export interface ClosableRunner extends Runner {
  /** Stops at once, even in the middle of a move. */
  close(): Promise<void>;
}

export interface ThreadsOption {
  /** Default: one for each core. */
  threads?: number;
}

export interface ThreadRunnerOptions extends ThreadsOption, ProgramOptions {
  /** Gets notices, such as for a bot that seems stuck. */
  onNotice?: (notice: string) => void;
}

const POLL_MILLISECONDS = 500;

/** Plays shards on a pool, even of one thread, so that the calling thread stays free to answer Ctrl-C and renew locks. */
export async function startThreadRunner(
  threads: number,
  bots: readonly BotModule[],
  options: HostOptions & Pick<ThreadRunnerOptions, 'onNotice'>,
): Promise<ClosableRunner> {
  const pool = await createBotPool<ShardTask, ShardResult>('shard', threads, options);
  return {
    capacity: pool.threads,
    async play(shard, { signal, onMoves }) {
      const bot = findBot(bots, shard.setup);
      const moves = new Float64Array(new SharedArrayBuffer(8));
      const timer = setInterval(() => onMoves?.(moves[0]), POLL_MILLISECONDS);
      return pool
        .run(shard.setup.bot, { shard, bot: bot && fileOf(bot), moves }, signal)
        .finally(() => clearInterval(timer));
    },
    close: pool.close,
  };
}
