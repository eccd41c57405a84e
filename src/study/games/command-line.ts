// The commands that repeat a study or one of its games, for reports and error messages.
import { type GivenSettings, SETTINGS, type SettingName, settingsExcept, usualOf } from '../../2048/rules/settings.js';
import { makeSizes } from './ranges.js';
import type { Setup } from './setup.js';

const ESCAPES: Record<string, string> = { "'": "\\'", '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };

export function compareCommand([a, b]: Setup[], games: number, seed: number): string {
  const flags: Flag[] = [
    ['--size', makeSizes([a])],
    ['--games', games],
    ['--seed', seed],
    ['--goal', a.goal ?? undefined],
  ];
  return command(`compare ${shellWord(a.bot)} ${shellWord(b.bot)}`, [...flags, ...settingFlags([a], 'goal')]);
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

/** A flag without a value is left out, and one that is `true` stands alone. */
export type Flag = [name: string, value: string | number | true | undefined];

/** The flags for the values that the setups give each setting. A setting that is always at its default has none. */
export function settingFlags(setups: Setup[], ...except: SettingName[]): Flag[] {
  return settingsExcept('size', ...except).flatMap((name) => {
    const { flag } = SETTINGS[name];
    const usual = usualOf(name, setups[0]);
    const values = new Set(setups.map((setup: GivenSettings) => (name in setup ? setup[name] : usual)));
    if (values.size === 1 && values.has(usual)) return [];
    if (name === 'newTiles') return [[`--${flag}`, [...values].join(',')] satisfies Flag];
    return [...values].map((value): Flag => [`--${flag}`, value ?? 'none']);
  });
}

export function command(verb: string, flags: Flag[]): string {
  const words = flags.flatMap(([name, value]) => {
    if (value === undefined) return [];
    return value === true ? name : [name, shellWord(String(value))];
  });
  return ['tilelab', '2048', verb, ...words].join(' ');
}

export function shellWord(text: string): string {
  // A command may hold a whole script, whose line ends must survive on one line.
  if (/[\t\n\r]/.test(text)) return `$'${text.replace(/['\\\t\n\r]/g, (character) => ESCAPES[character])}'`;
  return /^[\w./][\w./:,~-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
