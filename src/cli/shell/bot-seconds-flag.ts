import { Option } from 'commander';
import { BOT_SECONDS } from '../../2048/bots/node/bot-seconds.js';
import { secondsFlag } from './flags.js';

export function botSecondsOption(): Option {
  return new Option('--bot-seconds <SECONDS>', "how long an exec: bot's answer may take")
    .argParser(secondsFlag)
    .default(BOT_SECONDS);
}
