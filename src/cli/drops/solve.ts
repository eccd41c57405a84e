import { type Command, Option } from 'commander';
import { parseBoard } from '../../drops/formats/board.js';
import type { Settings } from '../../drops/settings.js';
import { OBJECTIVES, type Objective } from '../../drops/solver/puzzle.js';
import { MEGABYTES, SOLVE_SECONDS, type SolveProgress, solve } from '../../drops/solver/solve.js';
import { secondsFlag, wholeFlag } from '../shell/flags.js';
import { withInput } from '../shell/inputs.js';
import { EXIT, print, printJson } from '../shell/output.js';
import { withProgress } from '../shell/progress.js';
import { addSettingsFlags } from './setting-flags.js';
import { describeSolution } from './solution-text.js';

interface Flags extends Settings {
  objective: Objective;
  maxSeconds: number;
  maxMegabytes: number;
  json?: boolean;
}

export const example = 'tilelab drops solve board.txt --tank 4 --objective tank';

export function define(command: Command): void {
  const { min, usual, max } = MEGABYTES;
  addSettingsFlags(command)
    .description('find the best clicks that clear a board, and prove them best')
    .argument('[FILE]', 'a board, whose own settings hold unless a flag is given; none or - reads standard input')
    .addOption(
      new Option('--objective <WHAT>', 'the fewest clicks, or the most left in the tank')
        .choices(OBJECTIVES)
        .default('clicks'),
    )
    .addOption(
      new Option('--max-seconds <SECONDS>', 'then print the best so far').argParser(secondsFlag).default(SOLVE_SECONDS),
    )
    .option('--max-megabytes <MB>', "a cap on the search's memory", wholeFlag(min, max), usual)
    .option('--json', 'print the result as JSON')
    .action(run);
}

async function run(path: string | undefined, { rules, burst, tank, json, ...search }: Flags): Promise<void> {
  const state = withInput(path ?? '-', (input, options) => parseBoard(input, { ...options, rules, burst, tank }));
  const solution = await withProgress((show, signal) => {
    const onProgress = ({ seconds, best, bound }: SolveProgress): void =>
      show(seconds / search.maxSeconds, `${search.objective}: best ${best ?? 'none yet'}, bound ${bound}`);
    return solve(state, { ...search, signal, onProgress });
  });
  if (solution.status === 'impossible' || solution.status === 'unknown') process.exitCode ??= EXIT.no;
  if (json) printJson({ ...solution, board: state.board });
  else for (const text of describeSolution(state, solution)) print(text);
}
