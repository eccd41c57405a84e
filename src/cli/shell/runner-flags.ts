// The flags that say where games are played: on threads, by programs, or on the workers of a Redis server.
import { type Command, Option } from 'commander';
import { BOT_SECONDS } from '../../2048/external/node/program-options.js';
import { InputError } from '../../core/input-error.js';
import { MAX_THREADS } from '../../node/threads/count.js';
import { secondsFlag, wholeFlag } from './flags.js';
import { flush } from './output.js';

export const URL_VARIABLE = 'TILELAB_REDIS_URL';

export interface RunnerFlags {
  threads?: number;
  botSeconds: number;
  redis?: string | true;
}

export function addRunnerFlags(command: Command): Command {
  return command
    .addOption(threadsOption())
    .addOption(botSecondsOption())
    .option('--redis [URL]', `play on the workers of this Redis server; the URL may be left to ${URL_VARIABLE}`)
    .hook('postAction', () => {
      if (command.opts().redis === undefined) return;
      // A connection that is still retrying must not keep the command alive.
      flush();
      process.exit();
    });
}

/** The library's options for these flags. */
export function runnerOptionsIn({ threads, botSeconds, redis }: RunnerFlags) {
  return { threads, botSeconds, redis: redis === undefined ? undefined : redisUrl(redis) };
}

export function threadsOption(): Option {
  const option = new Option('--threads <T>', 'threads to play on (default: one for each core)');
  return option.argParser(wholeFlag(1, MAX_THREADS));
}

export function botSecondsOption(): Option {
  const option = new Option('--bot-seconds <SECONDS>', "how long an exec: bot's answer may take");
  return option.argParser(secondsFlag).default(BOT_SECONDS);
}

/** The URL after `--redis`, or else the variable's. Commander does not check it, since its errors quote the value. */
export function redisUrl(flag: string | true | undefined): string {
  const url = typeof flag === 'string' ? flag : process.env[URL_VARIABLE];
  if (url) return url;
  throw new InputError(`--redis needs a URL, given after it or in ${URL_VARIABLE}`);
}
