import type { Command } from 'commander';
import { grouped } from '../../core/wording.js';
import { type Rating, rate } from '../../drops/difficulty/rate.js';
import { clicksText, rateText } from '../../drops/report/wording.js';
import type { State } from '../../drops/rules.js';
import { bonusText, type Settings } from '../../drops/settings.js';
import { seedOption } from '../shell/flags.js';
import { print, printJson } from '../shell/output.js';
import { withProgressUntilStopped } from '../shell/until-stopped.js';
import { readBoardFile } from './board-file.js';
import { addSettingsFlags } from './setting-flags.js';

interface Flags extends Settings {
  seed?: number;
  json?: boolean;
}

export const example = 'tilelab drops rate board.txt --tank 6';

export function define(command: Command): void {
  addSettingsFlags(command)
    .description('tell how often a model player clears a board, and its fewest clicks')
    .argument('[FILE]', 'a board, whose own settings hold unless a flag is given; none or - reads standard input')
    .addOption(seedOption())
    .option('--json', 'print the result as JSON')
    .action(run);
}

async function run(path: string | undefined, { seed, json, ...settings }: Flags): Promise<void> {
  const state = readBoardFile(path, settings);
  const rating = await withProgressUntilStopped('the board was rated', (show, signal) =>
    rate(state, {
      seed,
      signal,
      onProgress: ({ stage }) =>
        stage === 'playing' ? show(0, 'the model is playing') : show(0.5, 'finding the fewest clicks'),
    }),
  );
  if (rating && json) printJson({ ...rating, ...state });
  else if (rating) print(describe(state, rating));
}

function describe(state: State, rating: Rating): string {
  const { rules, burst, tank } = state;
  return `${rules} rules, burst size ${burst}, tank ${tank}${bonusText(state)}, seed ${rating.seed}
The model player clears it in ${rateText(rating.clearRate)} of ${grouped(rating.games)} games.
${fewest(rating)}
`;
}

function fewest({ clicks, status, blobClicksOnly }: Rating): string {
  if (status === 'unknown') return 'The solver found no clearing, and ruled none out.';
  if (status === 'impossible' || clicks === null)
    return `This tank cannot clear it${blobClicksOnly ? ' by clicks on blobs' : ''}.`;
  return `The best play takes ${clicksText({ clicks, status, blobClicksOnly })}.`;
}
