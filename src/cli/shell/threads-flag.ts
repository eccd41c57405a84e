import { Option } from 'commander';
import { MAX_THREADS } from '../../study/node/threads/thread-runner.js';
import { wholeFlag } from './flags.js';

export function threadsOption(): Option {
  return new Option('--threads <T>', 'threads to play on (default: one for each core)').argParser(
    wholeFlag(1, MAX_THREADS),
  );
}
