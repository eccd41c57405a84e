import type { Command } from 'commander';
import { checkSmall, type Exact, type ExactSettings, exact } from '../../2048/exact/exact.js';
import { MOVE_SETTINGS, usualOf } from '../../2048/rules/settings.js';
import { makeSize, parseSize } from '../../2048/rules/size.js';
import { grouped } from '../../core/wording.js';
import { flag } from '../shell/flags.js';
import { print, printJson } from '../shell/output.js';
import { withProgress } from '../shell/progress.js';
import { addRefusedFlags, addSettingFlags, type SettingFlags, settingOption, settingsIn } from './setting-flags.js';

export const example = 'tilelab 2048 exact --size 3 --goal 512';

export function define(command: Command): void {
  command
    .description('compute what perfect play achieves on a field of up to 9 cells')
    .requiredOption(
      '--size <SIZE>',
      'the field: 2, 3, or rows by columns such as 2x4',
      flag((text) => makeSize(checkSmall(parseSize(text)))),
    )
    .addOption(settingOption('goal', 'the tile to play for, or none to play for score').default('none'));
  addRefusedFlags(addSettingFlags(command, MOVE_SETTINGS)).option('--json', 'print the result as JSON').action(run);
}

async function run(flags: SettingFlags & { json?: boolean }): Promise<void> {
  const settings = settingsIn(flags);
  const result = await withProgress(
    (show, signal) =>
      exact(settings, { signal, onProgress: ({ share, states }) => show(share, `${grouped(states)} positions`) }),
    { withNotes: true },
  );
  if (flags.json) printJson(result);
  else print(describe(result, settings));
}

function describe({ expectedScore, winProbability = 0, states }: Exact, settings: ExactSettings): string {
  const { size, goal, spawn = usualOf('spawn', {}), newTiles = 1 } = settings;
  const rules = `spawn odds ${spawn}${newTiles === 1 ? '' : `, ${newTiles} new tiles a move`}`;
  // Six decimals would show a slim chance as none.
  const chance =
    winProbability > 0 && winProbability < 1e-4 ? winProbability.toExponential(5) : winProbability.toFixed(6);
  const value = goal ? `Chance to reach ${goal}: ${chance}` : `Expected score: ${expectedScore?.toFixed(6)}`;
  return `Perfect play on ${size}, ${rules}, over ${grouped(states)} positions up to symmetry\n${value}\n`;
}
