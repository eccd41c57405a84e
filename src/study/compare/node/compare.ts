import { checkOptions } from '../../../core/input-error.js';
import { type RunnerOptions, withRunner } from '../../games/node/runner.js';
import {
  botsToCompare,
  type CompareOptions,
  type CompareSettings,
  type Comparison,
  compare as compareOn,
} from '../compare.js';

export interface NodeCompareOptions extends Omit<CompareOptions, 'runner'>, RunnerOptions {}

/** The `compare` of tilelab/2048, on every core. A bot may be the path of a player or a module, or `exec:COMMAND`. */
export async function compare(settings: CompareSettings<string>, given?: NodeCompareOptions): Promise<Comparison> {
  const options = checkOptions(given);
  return withRunner(botsToCompare(settings), options, (runner, [a, b]) =>
    compareOn({ ...settings, a, b }, { ...options, runner }),
  );
}
