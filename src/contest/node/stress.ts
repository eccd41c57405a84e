import { checkWhole, InputError } from '../../core/input-error.js';
import { checkSeed, drawSeed } from '../../core/random.js';
import { Program } from '../../node/program.js';
import { type GenerateOptions, MAX_TESTS } from '../generate.js';
import { type Game, problemOf } from '../problems/table.js';
import { type StressProgress, type StressResult, stressGenerated, stressOwn } from '../stress.js';
import type { Submission } from '../verdict.js';
import { findOwnTests } from './own-tests.js';
import { runSubmission } from './submission.js';

export interface StressOptions extends GenerateOptions {
  game: Game;
  /** The program and its arguments. No shell is used. */
  command: readonly string[];
  /** How many tests to generate. Default: 300. */
  runs?: number;
  /** Files, or folders of `.in` files, to run in place of generated tests. */
  inputs?: readonly string[];
  /** Seconds for each run. Default: 2. */
  timeLimit?: number;
  /** Seconds for shrinking a failure. Default: 30. */
  shrinkTime?: number;
  /** Once a failure is being shrunk, an abort gives the smallest so far. Before that, it rejects. */
  signal?: AbortSignal;
  onProgress?: (progress: StressProgress) => void;
}

export const STRESS_DEFAULTS = { runs: 300, timeLimit: 2, shrinkTime: 30 };

/** Runs a solution over tests, and shrinks the first that it fails. */
export async function stress(options: StressOptions): Promise<StressResult> {
  const { command, inputs, signal } = options;
  const problem = problemOf(options.game);
  if (!Array.isArray(command) || !command[0] || command.some((word) => typeof word !== 'string')) {
    throw new InputError('the command must be a program and its arguments, as a list of strings');
  }
  if (inputs !== undefined && (!Array.isArray(inputs) || inputs.length === 0)) {
    throw new InputError('the inputs must be a list of at least one file or folder');
  }
  const seed = checkSeed(options.seed ?? drawSeed());
  const runs = checkWhole(options.runs ?? STRESS_DEFAULTS.runs, 'the number of runs', 1, MAX_TESTS);
  const timeLimit = checkSeconds(options.timeLimit ?? STRESS_DEFAULTS.timeLimit, 'the time limit');
  const shrinkTime = checkSeconds(options.shrinkTime ?? STRESS_DEFAULTS.shrinkTime, 'the time for shrinking');
  const ownTests = inputs && findOwnTests(inputs, problem);

  const program = new Program(command);
  const solution: Submission = (input, outputLimit) => runSubmission(program, timeLimit, input, outputLimit);
  const settings = { ...options, problem, solution, seed, shrinkTime };
  const kill = (): void => program.kill();
  signal?.addEventListener('abort', kill);
  try {
    return await (ownTests ? stressOwn(settings, ownTests) : stressGenerated(settings, runs));
  } finally {
    signal?.removeEventListener('abort', kill);
    program.cleanUp();
  }
}

function checkSeconds(value: unknown, what: string): number {
  if (typeof value === 'number' && value > 0) return value;
  throw new InputError(`${what} must be a number of seconds above 0, not ${value}`);
}
