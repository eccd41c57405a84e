// The commands that repeat a study or one of its games, for reports and error messages.
import { USUAL_SPAWN } from '../2048/odds.js';
import { makeSizes, type Plan } from './plan.js';
import { DEFAULT_RULES, type Setup } from './setup.js';

export function studyCommand({ setups, games, seed, wishes }: Plan): string {
  const distinct = (key: 'bot' | 'spawn'): string[] => [...new Set(setups.map((setup) => setup[key]))];
  return command('study', [
    ['--sizes', makeSizes(setups)],
    ['--bots', distinct('bot').join(',')],
    ['--games', games],
    ['--seed', seed],
    ...ruleFlags(setups[0], distinct('spawn')),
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
    ...ruleFlags(setup, [setup.spawn]),
  ]);
}

/** A flag without a value is left out. */
type Flag = [name: string, value: string | number | undefined];

function ruleFlags({ goal, maxMoves, startTiles }: Setup, spawns: string[]): Flag[] {
  const unlessDefault = (value: number | null, usual: number): Flag[1] =>
    value === usual ? undefined : (value ?? 'none');
  return [
    ['--goal', unlessDefault(goal, DEFAULT_RULES.goal)],
    ['--max-moves', unlessDefault(maxMoves, DEFAULT_RULES.maxMoves)],
    ['--start-tiles', unlessDefault(startTiles, DEFAULT_RULES.startTiles)],
    ...(spawns.join() === USUAL_SPAWN ? [] : spawns.map((spawn): Flag => ['--spawn', spawn])),
  ];
}

function command(verb: string, flags: Flag[]): string {
  const words = flags.flatMap(([name, value]) => (value === undefined ? [] : [name, shellWord(String(value))]));
  return ['tilelab', '2048', verb, ...words].join(' ');
}

function shellWord(text: string): string {
  return /^[\w./][\w./:,~-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
