// Runs a solution over tests, and turns its first failure into a small one.
import { InputError } from '../core/input-error.js';
import { createRandom } from '../core/random.js';
import { textOf } from '../core/text/encoding.js';
import { type GenerateOptions, planTests } from './generate.js';
import type { Problem } from './problem.js';
import { lineCount, shrink } from './shrink.js';
import { type Difference, firstDifference, type Judged, judge, type Submission, type Verdict } from './verdict.js';

export interface FileVerdict {
  file: string;
  verdict: Verdict;
}

export interface StressPass {
  verdict: 'AC';
  seed: number;
  /** The tests that were run. Runs made while shrinking do not count. */
  runs: number;
  /** With the user's own tests. */
  files?: FileVerdict[];
}

export interface StressFailure extends Omit<StressPass, 'verdict'> {
  verdict: Exclude<Verdict, 'AC'>;
  /** Where the input came from. Only one of `shape` and `file` is set. */
  shape?: string;
  file?: string;
  input: string;
  expected: string;
  actual: string;
  /** Null if the answer was right, and the run failed all the same. */
  difference: Difference | null;
  /** The end of the solution's standard error. */
  stderr: string;
  /** The lines of the input before it was shrunk. */
  originalLines: number;
  /** What else is known of the failure, in sentences. */
  notes: string[];
}

export type StressResult = StressPass | StressFailure;

export type StressProgress =
  | ({ stage: 'testing'; done: number; total: number } & Partial<FileVerdict>)
  | { stage: 'shrinking'; verdict: Verdict; lines: number; seconds: number };

/** One of the user's own tests. */
export interface OwnTest {
  file: string;
  bytes(): Uint8Array;
}

export interface Stress<Test> extends GenerateOptions {
  problem: Problem<Test>;
  solution: Submission;
  seed: number;
  /** In seconds. */
  shrinkTime: number;
  signal?: AbortSignal;
  onProgress?: (progress: StressProgress) => void;
}

interface Failing<Test> {
  test: Test;
  input: string;
  run: Judged;
}

/** A solution's output is cut once it is this much longer than the right answer. */
const KEPT_EXCESS = 4096;
/** Keeps about half of the tests tiny: they run soonest, and shrink best. */
const GROWTH_DELAY = 2.5;

export async function stressGenerated<Test>(stress: Stress<Test>, runs: number): Promise<StressResult> {
  const { problem, seed } = stress;
  for (const [at, { shape, make }] of planTests(problem, runs, stress, GROWTH_DELAY).entries()) {
    const test = make();
    const input = problem.write(test);
    const run = await judgeOn(stress, input);
    if (run.verdict !== 'AC') return { ...(await explain(stress, { test, input, run }, at + 1)), shape };
    stress.onProgress?.({ stage: 'testing', done: at + 1, total: runs });
  }
  return { verdict: 'AC', seed, runs };
}

/** The solution gets each file byte for byte, even one that the judge would not give. */
export async function stressOwn<Test>(stress: Stress<Test>, tests: OwnTest[]): Promise<StressResult> {
  const { problem, seed } = stress;
  const files: FileVerdict[] = [];
  let first: { file: string; bytes: Uint8Array; run: Judged } | undefined;
  for (const own of tests) {
    const [file, bytes] = [own.file, own.bytes()];
    const run = await judgeOn(stress, bytes);
    if (run.verdict !== 'AC') first ??= { file, bytes, run };
    files.push({ file, verdict: run.verdict });
    stress.onProgress?.({ stage: 'testing', done: files.length, total: tests.length, file, verdict: run.verdict });
  }
  if (!first) return { verdict: 'AC', seed, runs: files.length, files };

  const { file, bytes, run } = first;
  const input = textOf(bytes, { keepMark: true }); // the byte order mark may be just what the solution fails on
  const failure = await explain(stress, { test: problem.read(bytes), input, run }, files.length);
  try {
    problem.validate(failure.input === input ? bytes : failure.input);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    failure.notes.push(`The judge would not give this input. On line ${error.line}, ${error.message}.`);
  }
  return { ...failure, file, files };
}

/** Shrinks a failure for as long as the time allows, and reports the smallest. */
async function explain<Test>(stress: Stress<Test>, original: Failing<Test>, runs: number): Promise<StressFailure> {
  const { problem, seed, shrinkTime, signal } = stress;
  const { verdict } = original.run;
  const started = performance.now();
  const seconds = (): number => (performance.now() - started) / 1000;
  const shouldStop = (): boolean => seconds() >= shrinkTime || signal?.aborted === true;
  let best = original;
  const stillFails = async (test: Test, input: string, isSimplest: boolean): Promise<boolean> => {
    stress.onProgress?.({ stage: 'shrinking', verdict, lines: lineCount(best.input), seconds: seconds() });
    const run = await judgeOn(stress, input);
    if (run.verdict === verdict && isSimplest) best = { test, input, run };
    return run.verdict === verdict;
  };

  const notes: string[] = [];
  try {
    await shrink({ problem, random: createRandom(seed), stillFails, shouldStop }, original.test);
    signal?.throwIfAborted();
    if (shouldStop()) notes.push(`Shrinking stopped at its limit of ${shrinkTime} s; a smaller input may fail too.`);
    notes.push(...(await diagnose(stress, best)));
  } catch (error) {
    if (!signal?.aborted) throw error;
    notes.push('Shrinking was interrupted; a smaller input may fail too.');
  }
  const { expected, output, stderr, cause } = best.run;
  const actual = best.run.ending === 'finished' ? output : output.slice(0, expected.length + KEPT_EXCESS);
  return {
    verdict: verdict as StressFailure['verdict'],
    seed,
    runs,
    input: best.input,
    expected,
    actual,
    difference: firstDifference(expected, actual) ?? null,
    stderr,
    originalLines: lineCount(original.input),
    notes: cause ? [`The solution ${cause}.`, ...notes] : notes,
  };
}

/** Looks for a cause outside the game's rules: chance, or the way in which the input is written. */
async function diagnose<Test>(stress: Stress<Test>, { test, input, run }: Failing<Test>): Promise<string[]> {
  const { write, spacing } = stress.problem;
  const passes = async (text: string): Promise<boolean> => (await judgeOn(stress, text)).verdict === 'AC';
  const clean = write(test);
  if (clean !== input && (await passes(clean))) {
    return ["The solution passes once this file is rewritten in the judge's layout."];
  }
  if (clean === input && run.verdict !== 'TLE' && (await passes(input))) {
    return [
      'The solution passed this input when run again. Look for uninitialised memory or another source of chance.',
    ];
  }
  if (!spacing) return [];
  const isSpaced = spacing.isSpaced(test);
  const respaced = write(spacing.set(test, !isSpaced));
  if (respaced === clean || !(await passes(respaced))) return [];
  return [
    isSpaced
      ? 'The solution expects unspaced rows, as the judge gives them: it passes this input without the spaces.'
      : 'The solution expects spaced rows: it passes this input with spaces between the digits. The judge gives ' +
        'rows unspaced, so read them a digit at a time, or test with --spaced.',
  ];
}

/** An abort kills the solution, so the verdict of a run that it cuts short means nothing. */
async function judgeOn<Test>({ problem, solution, signal }: Stress<Test>, input: string | Uint8Array): Promise<Judged> {
  signal?.throwIfAborted();
  const run = await judge(solution, input, problem.answer(input));
  signal?.throwIfAborted();
  return run;
}
