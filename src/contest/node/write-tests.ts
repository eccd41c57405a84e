import { lstatSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { checkWhole, InputError } from '../../core/input-error.js';
import { pause } from '../../core/pacing.js';
import { checkSeed, drawSeed } from '../../core/random.js';
import { printable, quoted } from '../../core/wording.js';
import { writing } from '../../node/descriptors.js';
import { writeWholeFile } from '../../node/whole-file.js';
import { type GenerateOptions, MAX_TESTS, planTests } from '../generate.js';
import { type Game, problemOf } from '../problems/table.js';

/** Where Kattis's problem package and online-judge-tools look for tests. */
export const LAYOUTS = {
  kattis: { folder: 'data/secret', answer: 'ans' },
  oj: { folder: 'test', answer: 'out' },
};

export interface WriteTestsOptions extends GenerateOptions {
  game: Game;
  outDir: string;
  /** Default: one for each of the game's shapes, or 14 of a single `shape` of 2048. */
  count?: number;
  /** Default: `'kattis'`. */
  layout?: keyof typeof LAYOUTS;
  signal?: AbortSignal;
  onProgress?: (progress: { done: number; total: number }) => void;
}

export interface WrittenTests {
  seed: number;
  /** The paths of the inputs. Each has its answer beside it. */
  files: string[];
}

/**
 * Writes tests with their answers, going through every shape. If any of their names is taken, it writes none, and if
 * one cannot be written, it leaves none.
 */
export async function writeTests(options: WriteTestsOptions): Promise<WrittenTests> {
  const { outDir, layout = 'kattis', signal, onProgress } = options;
  const problem = problemOf(options.game);
  if (typeof outDir !== 'string' || outDir === '') throw new InputError('the folder for the tests needs a name');
  if (!Object.hasOwn(LAYOUTS, layout))
    throw new InputError(`the layout must be kattis or oj, not ${quoted(`${layout}`)}`);
  const seed = checkSeed(options.seed ?? drawSeed());
  const count = options.count ?? undefined;
  if (count !== undefined) checkWhole(count, 'the number of tests', 1, MAX_TESTS);
  const planned = planTests(problem, count, { ...options, seed });
  const total = planned.length;

  const folder = join(outDir, LAYOUTS[layout].folder);
  const tests = planned.map(({ shape, make }, at) => {
    // Judges run tests in the order of their names.
    const stem = join(folder, `${String(at + 1).padStart(Math.max(2, String(total).length), '0')}-${shape}`);
    return { make, inputFile: `${stem}.in`, answerFile: `${stem}.${LAYOUTS[layout].answer}` };
  });
  writing(folder, () => mkdirSync(folder, { recursive: true }));
  for (const { inputFile, answerFile } of tests) [inputFile, answerFile].forEach(checkFree);

  const written: string[] = [];
  const writeNewFile = (path: string, content: string): void => {
    try {
      checkFree(path); // again, since a long run leaves time for a file to appear
      writeWholeFile(path, [content]);
      written.push(path);
    } catch (error) {
      for (const own of written) rmSync(own, { force: true });
      throw error;
    }
  };
  for (const [at, { make, inputFile, answerFile }] of tests.entries()) {
    await pause();
    signal?.throwIfAborted();
    const input = problem.write(make());
    writeNewFile(answerFile, problem.answer(input));
    writeNewFile(inputFile, input);
    onProgress?.({ done: at + 1, total });
  }
  return { seed, files: tests.map(({ inputFile }) => inputFile) };
}

function checkFree(path: string): void {
  if (!writing(path, () => lstatSync(path, { throwIfNoEntry: false }))) return;
  throw new InputError(
    `${printable(path)} exists, and tests never overwrite a file; remove it or choose another folder`,
  );
}
