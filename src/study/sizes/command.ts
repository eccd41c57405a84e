import { isProgramName } from '../../2048/bots/program.js';
import { command, type Flag, settingFlags } from '../games/command-line.js';
import { makeSizes } from '../games/ranges.js';
import type { Plan } from './plan.js';

/** The command that repeats a study. */
export function studyCommand({ rows, games, seed, wishes }: Plan): string {
  const setups = rows.map(({ setup }) => setup);
  return command('study', [
    ['--sizes', makeSizes(setups)],
    ...botFlags([...new Set(setups.map(({ bot }) => bot))]),
    ['--games', games],
    ['--seed', seed],
    ...settingFlags(setups),
    ['--want-win', wishes.win?.join('-')],
    ['--want-moves', wishes.moves?.join('-')],
  ]);
}

/** A program's command may hold commas, so with one each bot gets its own flag. */
function botFlags(bots: string[]): Flag[] {
  return bots.some(isProgramName) ? bots.map((bot) => ['--bot', bot]) : [['--bots', bots.join(',')]];
}
