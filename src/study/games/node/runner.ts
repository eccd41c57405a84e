// Opens the runner that the options ask for: the threads of this machine, or the workers of a Redis server.
import { type BotModule, checkDistinctContent, resolveBots } from '../../../2048/external/node/modules.js';
import type { HostOptions } from '../../../2048/external/node/program-options.js';
import { checkThreads } from '../../../node/threads/count.js';
import type { Runner } from '../shard.js';
import { startRedisRunner } from './redis/redis-runner.js';
import { type ClosableRunner, startThreadRunner, type ThreadRunnerOptions } from './threads/thread-runner.js';

export interface RunnerOptions extends ThreadRunnerOptions {
  /** The URL of a Redis server, to play on its workers instead. */
  redis?: string;
  /** Gets notices about the Redis server and its workers, and about bots that seem stuck. */
  onNotice?: (notice: string) => void;
  signal?: AbortSignal;
}

/** Loads the named bots, and gives them to `use` with a runner, which is closed when `use` settles. */
export async function withRunner<T>(
  names: readonly string[],
  options: RunnerOptions,
  use: (runner: Runner, bots: (string | BotModule)[]) => Promise<T>,
): Promise<T> {
  const threads = checkThreads(options.threads);
  const bots = await resolveBots(names, options);
  const ownBots = bots.filter((bot) => typeof bot !== 'string');
  const runner = await startRunner(ownBots, { ...options, threads });
  try {
    return await use(runner, bots);
  } finally {
    await runner.close();
  }
}

export async function startRunner(
  ownBots: readonly BotModule[],
  options: RunnerOptions & HostOptions & { threads: number },
): Promise<ClosableRunner> {
  const { redis, threads, botSeconds, checksFiles, signal, onNotice } = options;
  if (redis === undefined) return startThreadRunner(threads, ownBots, { botSeconds, onNotice, checksFiles });
  checkDistinctContent(ownBots);
  return startRedisRunner(redis, onNotice ?? (() => {}), signal);
}
