import { type Command, Option } from 'commander';
import { MAX_TESTS } from '../../contest/generate.js';
import { FileError, filesAt } from '../../contest/node/own-tests.js';
import { STRESS_DEFAULTS, type StressOptions, stress } from '../../contest/node/stress.js';
import { type Game, problemOf } from '../../contest/problems/table.js';
import type { StressProgress, StressResult } from '../../contest/stress.js';
import type { Verdict } from '../../contest/verdict.js';
import { InputError } from '../../core/input-error.js';
import { drawSeed } from '../../core/random.js';
import { counted, printable } from '../../core/wording.js';
import type { FileKind } from '../../node/file-kind.js';
import { writeOutput } from '../../node/write-output.js';
import { secondsFlag, type Verb, wholeFlag } from '../shell/flags.js';
import { LocatedError, located } from '../shell/inputs.js';
import { interruptible } from '../shell/interrupt.js';
import { EXIT, flush, print, printJson, tell } from '../shell/output.js';
import { prepareOutputs, tryWriting } from '../shell/output-files.js';
import { colours, type ProgressBar, startProgressBar } from '../shell/progress.js';
import { addGeneratorFlags } from './generator-flags.js';
import { drawStressResult, fileLabel } from './stress-text.js';

interface Flags extends Pick<StressOptions, 'seed' | 'shape' | 'maxSize' | 'spaced' | 'runs' | 'timeLimit'> {
  shrinkTime: number;
  input?: string[];
  saveFailure?: string;
  json?: boolean;
}

/** Inputs in the judges' layouts. An answer, a board or a solution's source does not begin so. */
const TESTS: Record<Game, FileKind> = {
  2048: {
    name: 'a 2048 test',
    matches: (head) => /^\d+\r?\n\d+\r?\n(\d+ \d+ \d+\r?\n|\d+\r?\n([LRUD] |$))[\d\sLRUD]*$/.test(head),
  },
  drops: { name: 'a Ten Drops test', matches: (head) => /^\d+ \d+ \d+ \d+\r?\n\d[\d\s]*$/.test(head) },
};

export function verbFor(game: Game): Verb {
  return {
    example: `tilelab ${game} stress --save-failure small.in -- ./solution`,
    define(command: Command): void {
      const { runs, timeLimit, shrinkTime } = STRESS_DEFAULTS;
      const input = new Option('--input <FILE|DIR...>', 'run these tests, or the .in files in this folder, instead');
      addGeneratorFlags(command, problemOf(game))
        .description('run a solution on many tests, and shrink the first that it fails')
        .usage('[options] -- COMMAND [ARG...]')
        .argument('[COMMAND...]', 'the solution and its arguments; it is run without a shell')
        .option('--runs <R>', 'how many tests to generate', wholeFlag(1, MAX_TESTS), runs)
        .addOption(input.conflicts(['shape', 'maxSize', 'spaced']))
        .option('--time-limit <SECONDS>', 'for each run', (text) => secondsFlag(text), timeLimit)
        .option('--shrink-time <SECONDS>', 'for shrinking a failure', (text) => secondsFlag(text), shrinkTime)
        .option('--save-failure <FILE>', 'write the shrunk input here')
        .option('--json', 'print the result as JSON')
        .action((words: string[], flags: Flags) => interruptible((signal) => run(game, words, flags, signal)));
    },
  };
}

async function run(game: Game, command: string[], flags: Flags, signal: AbortSignal): Promise<void> {
  if (!command[0]) throw new InputError(`name the solution after --, as in: tilelab ${game} stress -- ./solution`);
  if (flags.saveFailure === '') throw new InputError('--save-failure needs the name of a file');
  // The solution runs in its own process session, so it would outlive these signals unless this process ends it.
  for (const name of ['SIGHUP', 'SIGQUIT']) process.on(name, () => process.exit(EXIT.interrupted));

  const seed = flags.seed ?? drawSeed();
  // The verdict for each file already shows progress, and printing it would break a progress bar.
  const listsFiles = flags.input !== undefined && !flags.json;
  const bar = listsFiles ? undefined : await startProgressBar();
  let passed = 0;
  const onProgress = (progress: StressProgress): void => {
    if (progress.stage === 'testing') passed = progress.done;
    if (bar) showOnBar(bar, progress, flags.shrinkTime);
    else listFile(progress);
  };
  try {
    // A mistyped path must not replace the solution, or the test that is being shrunk.
    if (flags.saveFailure !== undefined)
      prepareOutputs(
        [{ role: '--save-failure', path: flags.saveFailure, kind: TESTS[game] }],
        [...command, ...(flags.input ?? []).flatMap(filesAt)],
      );
    const options = { ...flags, game, command, seed, inputs: flags.input, signal, onProgress };
    const result = await stress(options).finally(bar?.stop);
    if (listsFiles) print('\n');
    await conclude(game, result, flags);
  } catch (error) {
    bar?.stop();
    if (error instanceof FileError) throw new LocatedError(located(error.file, error.line, error.message));
    if (!signal.aborted) throw error;
    tell(`interrupted after ${counted(passed, 'run')}, seed ${seed}`);
  }
}

async function conclude(game: Game, result: StressResult, { json, saveFailure }: Flags): Promise<void> {
  if (json) printJson(result);
  else print(drawStressResult(result, painted));
  if (result.verdict === 'AC') return;
  process.exitCode ??= EXIT.no;
  if (saveFailure === undefined) return;
  if (await tryWriting((options) => writeOutput(saveFailure, TESTS[game], [result.input], options)))
    tell(`saved the input to ${printable(saveFailure)}`);
}

function showOnBar(bar: ProgressBar, progress: StressProgress, shrinkTime: number): void {
  if (progress.stage === 'testing')
    bar.update(progress.done / progress.total, `${progress.done} of ${progress.total} runs`);
  else bar.update(progress.seconds / shrinkTime, `${progress.verdict}, shrunk to ${counted(progress.lines, 'line')}`);
}

function listFile(progress: StressProgress): void {
  if (progress.stage !== 'testing' || !progress.verdict) return;
  print(
    `${painted(progress.verdict)}${' '.repeat(4 - progress.verdict.length)}${fileLabel(progress.file as string)}\n`,
  );
  flush();
}

function painted(verdict: Verdict): string {
  const { green, red } = colours();
  return (verdict === 'AC' ? green : red)(verdict);
}
