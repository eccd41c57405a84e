import type { ProgramOptions } from '../../2048/bots/node/bot-seconds.js';
import { resolveBots } from '../../2048/bots/node/modules.js';
import { checkOptions } from '../../core/input-error.js';
import {
  botsToCompare,
  type CompareOptions,
  type CompareSettings,
  type Comparison,
  compare as compareOn,
} from '../compare/compare.js';
import { checkThreads, startThreadRunner } from './threads/thread-runner.js';

export interface NodeCompareOptions extends Omit<CompareOptions, 'runner'>, ProgramOptions {
  /** Default: one for each core. */
  threads?: number;
  /** Gets news of a bot that seems stuck. */
  onNotice?: (notice: string) => void;
}

/** The `compare` of tilelab/2048, on every core. A bot may be the path of a player or a module, or `exec:COMMAND`. */
export async function compare(settings: CompareSettings<string>, given?: NodeCompareOptions): Promise<Comparison> {
  const options = checkOptions(given);
  const { signal, onProgress, onNotice, botSeconds } = options;
  const threads = checkThreads(options.threads);
  const [a, b] = await resolveBots(botsToCompare(settings), { signal, onNotice });
  const ownBots = [a, b].filter((bot) => typeof bot !== 'string');
  const runner = await startThreadRunner(threads, ownBots, onNotice, { botSeconds });
  return compareOn({ ...settings, a, b }, { signal, onProgress, runner }).finally(runner.close);
}
