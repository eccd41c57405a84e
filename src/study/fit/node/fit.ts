import type { Session } from '../../../2048/formats/session.js';
import type { Input } from '../../../core/text/chunks.js';
import { type ThreadsOption, withThreadRunner } from '../../games/node/threads/thread-runner.js';
import { type FitOptions, type FitSettings, fit as fitOn, type PlayerFit } from '../fit.js';

export interface NodeFitOptions extends Omit<FitOptions, 'runner'>, ThreadsOption {}

/** The `fit` of tilelab/2048, on every core. */
export async function fit(
  sessions: readonly (Input | Session)[],
  settings: FitSettings = {},
  options: NodeFitOptions = {},
): Promise<PlayerFit> {
  return withThreadRunner([], options, (runner) => fitOn(sessions, settings, { ...options, runner }));
}
