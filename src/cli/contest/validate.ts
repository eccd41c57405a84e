import type { Command } from 'commander';
import { type Game, problemOf } from '../../contest/problems/table.js';
import { InputError } from '../../core/input-error.js';
import { fileChunks } from '../../node/descriptors.js';
import type { Verb } from '../shell/flags.js';
import { located, pathsOrStandardInput } from '../shell/inputs.js';
import { EXIT, print, tell } from '../shell/output.js';

type Finding = 'valid' | 'invalid' | 'unreadable';

const KATTIS_EXIT = { done: 42, no: 43 };

export function verbFor(game: Game): Verb {
  return {
    example: `tilelab ${game} validate problem/data/secret/*.in`,
    define(command: Command): void {
      command
        .description("check tests against the judge's exact layout, its limits and the rules")
        .argument('[FILE...]', 'tests; none or - reads standard input')
        .option('--kattis', 'exit with 42 if all are valid and 43 if not, as a Kattis input validator')
        .action((paths: string[], { kattis = false }) => run(game, paths, kattis));
    },
  };
}

function run(game: Game, paths: string[], kattis: boolean): void {
  const findings = pathsOrStandardInput(paths).map((path) => check(game, path, kattis));
  const exit = kattis ? KATTIS_EXIT : EXIT;
  if (findings.includes('unreadable')) process.exitCode = EXIT.badInput;
  else process.exitCode = findings.includes('invalid') ? exit.no : exit.done;
}

function check(game: Game, path: string, kattis: boolean): Finding {
  try {
    problemOf(game).validate(kattis ? notEmpty(fileChunks(path)) : fileChunks(path));
    print(`${located(path, undefined, 'valid')}\n`);
    return 'valid';
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    tell(located(path, error.line, error.message));
    return error.line === undefined ? 'unreadable' : 'invalid';
  }
}

/** Ten Drops allows a file of no cases, but BAPCtools requires a problem package's validator to reject it. */
function* notEmpty(chunks: Iterable<Uint8Array>): Generator<Uint8Array, void> {
  let isEmpty = true;
  for (const chunk of chunks) {
    isEmpty = false;
    yield chunk;
  }
  if (isEmpty) throw new InputError('a test in a problem package must not be empty', 1);
}
