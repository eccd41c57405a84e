import { type Command, Option } from 'commander';
import type { Settings } from '../../drops/settings.js';
import { OBJECTIVES } from '../../drops/solver/puzzle.js';
import { MEGABYTES, SOLVE_SECONDS, type SolveOptions, type SolveProgress, solve } from '../../drops/solver/solve.js';
import { secondsFlag, wholeFlag } from '../shell/flags.js';
import { EXIT, print, printJson } from '../shell/output.js';
import { withProgress } from '../shell/progress.js';
import { readBoardFile } from './board-file.js';
import { addSettingsFlags } from './setting-flags.js';
import { describeAmongBlobs, describeSolution } from './solution-text.js';

interface Flags extends Settings, SolveOptions {
  maxSeconds: number;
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
    .option('--blob-clicks-only', 'stop at the answer among clicks on blobs, and try none on empty cells')
    .option('--json', 'print the result as JSON')
    .action(run);
}

async function run(path: string | undefined, { json, ...flags }: Flags): Promise<void> {
  const { rules, burst, tank, bonus, clearBonus, ...search } = flags;
  const state = readBoardFile(path, { rules, burst, tank, bonus, clearBonus });
  const solution = await withProgress((show, signal, tellAboveBar) => {
    let isTold = !process.stderr.isTTY;
    const onProgress = ({ seconds, best, bound, amongBlobs }: SolveProgress): void => {
      if (amongBlobs && !isTold) tellAboveBar(describeAmongBlobs(amongBlobs));
      isTold ||= amongBlobs !== undefined;
      const rest = best === null ? 'looking for what would clear it' : `best ${best}, trying empty cells`;
      const stage = amongBlobs ? `${rest}; Ctrl-C stops` : `best ${best ?? 'none yet'}, bound ${bound}`;
      show(seconds / search.maxSeconds, `${search.objective}: ${stage}`);
    };
    return solve(state, { ...search, signal, onProgress });
  });
  if (solution.status === 'impossible' || solution.status === 'unknown') process.exitCode ??= EXIT.no;
  if (json) printJson({ ...solution, board: state.board });
  else for (const text of describeSolution(state, solution)) print(text);
}
