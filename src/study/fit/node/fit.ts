import type { Session } from '../../../2048/formats/session.js';
import { checkObject } from '../../../core/input-error.js';
import type { Input } from '../../../core/text/chunks.js';
import { type RunnerOptions, withRunner } from '../../games/node/runner.js';
import {
  type CheckSettings,
  type FitCheck,
  type FitOptions,
  type FitSettings,
  fit as fitOn,
  type PlayerFit,
} from '../fit.js';

export interface NodeFitOptions extends Omit<FitOptions, 'runner'>, RunnerOptions {}

type Sessions = readonly (Input | Session)[];

/** The `fit` of tilelab/2048, on every core. `check` may be the path of a player's file or of a module, or a program. */
export function fit(sessions: Sessions, settings: CheckSettings<string>, options?: NodeFitOptions): Promise<FitCheck>;
export function fit(sessions: Sessions, settings?: FitSettings, options?: NodeFitOptions): Promise<PlayerFit>;
export async function fit(
  sessions: Sessions,
  settings: Partial<CheckSettings<string>> = {},
  options: NodeFitOptions = {},
): Promise<FitCheck> {
  const { check } = checkObject(settings);
  return withRunner(check === undefined ? [] : [check], options, (runner, [bot]) =>
    fitOn(sessions, { ...settings, check: bot }, { ...options, runner }),
  );
}
