import type { Session } from '../../2048/formats/session.js';
import type { Input } from '../../core/text/chunks.js';
import { type FitOptions, type FitSettings, fit as fitOn, type PlayerFit } from '../fit/fit.js';
import { checkThreads, startThreadRunner } from './threads/thread-runner.js';

export interface NodeFitOptions extends Omit<FitOptions, 'runner'> {
  /** Default: one for each core. */
  threads?: number;
}

/** The `fit` of tilelab/2048, on every core. */
export async function fit(
  sessions: readonly (Input | Session)[],
  settings: FitSettings = {},
  { threads, ...options }: NodeFitOptions = {},
): Promise<PlayerFit> {
  const runner = await startThreadRunner(checkThreads(threads), []);
  return fitOn(sessions, settings, { ...options, runner }).finally(runner.close);
}
