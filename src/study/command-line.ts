// The commands that repeat a study or one of its games, for reports and error messages.
import { type GivenSettings, SETTINGS, settingsFrom } from '../2048/settings.js';
import type { Plan } from './plan.js';
import { makeSizes } from './ranges.js';
import type { Setup } from './setup.js';

export function studyCommand({ rows, games, seed, wishes }: Plan): string {
  const setups = rows.map(({ setup }) => setup);
  return command('study', [
    ['--sizes', makeSizes(setups)],
    ['--bots', [...new Set(setups.map(({ bot }) => bot))].join(',')],
    ['--games', games],
    ['--seed', seed],
    ...settingFlags(setups),
    ['--want-win', wishes.win?.join('-')],
    ['--want-moves', wishes.moves?.join('-')],
  ]);
}

export function recordCommand(setup: Setup, seed: number, game: number): string {
  return command('record', [
    ['--size', makeSizes([setup])],
    ['--bot', setup.bot],
    ['--seed', seed],
    ['--game', game],
    ...settingFlags([setup]),
  ]);
}

/** A flag without a value is left out. */
type Flag = [name: string, value: string | number | undefined];

/** The flags for the values that each setting takes, unless that is only its default. */
function settingFlags(setups: Setup[]): Flag[] {
  return settingsFrom(['goal', 'maxMoves', 'startTiles'], 'size').flatMap((name) => {
    const { flag, usual } = SETTINGS[name];
    const values = new Set(setups.map((setup: GivenSettings) => (name in setup ? setup[name] : usual)));
    if (values.size === 1 && values.has(usual)) return [];
    if (name === 'newTiles') return [[`--${flag}`, [...values].join(',')] satisfies Flag];
    return [...values].map((value): Flag => [`--${flag}`, value ?? 'none']);
  });
}

export function command(verb: string, flags: Flag[]): string {
  const words = flags.flatMap(([name, value]) => (value === undefined ? [] : [name, shellWord(String(value))]));
  return ['tilelab', '2048', verb, ...words].join(' ');
}

function shellWord(text: string): string {
  return /^[\w./][\w./:,~-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
