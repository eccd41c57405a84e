// The flags that say where games are played: on threads, by programs, or on the workers of a Redis server.
import { Option } from 'commander';
import { BOT_SECONDS } from '../../2048/external/node/program-options.js';
import { InputError } from '../../core/input-error.js';
import { MAX_THREADS } from '../../node/threads/count.js';
import { secondsFlag, wholeFlag } from './flags.js';

export const URL_VARIABLE = 'TILELAB_REDIS_URL';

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
