import type { Command } from 'commander';
import { splitBots } from '../2048/bots/table.js';
import { runWorker } from '../study/games/node/redis/worker.js';
import { listFlag } from './shell/flags.js';
import { interruptible } from './shell/interrupt.js';
import { EXIT, tell } from './shell/output.js';
import { botSecondsOption, redisUrl, threadsOption, URL_VARIABLE } from './shell/runner-flags.js';

interface Flags {
  redis?: string | true;
  threads?: number;
  bots?: string[];
  botSeconds: number;
}

export const example = 'tilelab worker --redis redis://127.0.0.1:6379 --bots ./mine.js';

export function define(command: Command): void {
  command
    .description('play the games that are queued on a Redis server')
    .option('--redis [URL]', `the server, as redis:// or rediss:// (default: ${URL_VARIABLE})`)
    .addOption(threadsOption())
    .option(
      '--bots <PATHS>',
      "users' bots that this worker may run: paths with commas between, or 'exec:COMMAND'; may be repeated",
      listFlag(splitBots),
    )
    .addOption(botSecondsOption())
    .action(run);
}

async function run({ redis, threads, bots, botSeconds }: Flags): Promise<void> {
  const url = redisUrl(redis);
  const cause = await interruptible(async (signal) => {
    try {
      await runWorker(url, { threads, bots, botSeconds, signal, onNotice: (notice) => tell(`worker: ${notice}`) });
    } catch (error) {
      // It was stopped while it waited for the server's first answer.
      if (!signal.aborted || (error as Error).name !== 'AbortError') throw error;
    }
    return signal.reason;
  });
  // SIGTERM is how a service is asked to end. A connection that is still retrying must not keep it alive.
  process.exit(cause === 'SIGTERM' ? EXIT.done : EXIT.interrupted);
}
