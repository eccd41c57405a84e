import { dirname } from 'node:path';
import { type Command, Option } from 'commander';
import { type GenerateOptions, generateTest, MAX_TESTS } from '../../contest/generate.js';
import { LAYOUTS, type WriteTestsOptions, writeTests } from '../../contest/node/write-tests.js';
import { type Game, problemOf } from '../../contest/problems/table.js';
import { InputError } from '../../core/input-error.js';
import { drawSeed } from '../../core/random.js';
import { counted, printable } from '../../core/wording.js';
import { type Verb, wholeFlag } from '../shell/flags.js';
import { interruptible } from '../shell/interrupt.js';
import { print, tell } from '../shell/output.js';
import { startProgressBar } from '../shell/progress.js';
import { addGeneratorFlags } from './generator-flags.js';

type Flags = GenerateOptions & Partial<Pick<WriteTestsOptions, 'count' | 'outDir' | 'layout'>>;

export function verbFor(game: Game): Verb {
  return {
    example: `tilelab ${game} generate --seed 1 --count 30 --out-dir problem`,
    define(command: Command): void {
      const countFlag = wholeFlag(1, MAX_TESTS);
      const layout = new Option('--layout <LAYOUT>', 'data/secret/*.in and .ans (the default), or test/*.in and .out');
      addGeneratorFlags(command, problemOf(game))
        .description("print a test within the judge's limits, or write many with their answers")
        .option('--count <C>', 'how many tests to write (default: as many as there are shapes)', countFlag)
        .option('--out-dir <DIR>', 'write tests and answers here; never overwrites a file')
        .addOption(layout.choices(Object.keys(LAYOUTS)))
        .action((flags: Flags) => (flags.outDir === undefined ? printOne(game, flags) : writeMany(game, flags)));
    },
  };
}

function printOne(game: Game, flags: Flags): void {
  if ((flags.count ?? 1) > 1) throw new InputError('--count needs --out-dir, since standard output holds one test');
  if (flags.layout) throw new InputError('--layout needs --out-dir');
  const { input, seed, shape } = generateTest(problemOf(game), flags);
  if (flags.seed === undefined) tell(`seed ${seed}, shape ${shape}`);
  print(input);
}

async function writeMany(game: Game, { outDir = '', ...flags }: Flags): Promise<void> {
  if (outDir === '') throw new InputError('--out-dir needs the name of a folder');
  const seed = flags.seed ?? drawSeed();
  const bar = await startProgressBar();
  let written = 0;
  const onProgress = ({ done, total }: { done: number; total: number }): void => {
    written = done;
    bar.update(done / total, `${done} of ${total} tests`);
  };
  await interruptible(async (signal) => {
    try {
      const { files } = await writeTests({ ...flags, game, outDir, seed, signal, onProgress }).finally(bar.stop);
      tell(`wrote ${counted(written, 'test')} with answers to ${printable(dirname(files[0]))}, seed ${seed}`);
    } catch (error) {
      if (!signal.aborted) throw error;
      tell(`interrupted after ${counted(written, 'test')}, seed ${seed}`);
    }
  });
}
