import type { StudySettings } from '../../entries/2048.js';
import { goalField, wholeField } from '../browser/address.js';

/** Named as the command's flags are. */
export const DEFAULTS = {
  sizes: '3-6',
  bots: 'random,greedy',
  games: '1000',
  goal: '2048',
  spawn: '2:0.9,4:0.1',
  'start-tiles': '2',
  'max-moves': '1000000',
  'want-win': '',
  'want-moves': '',
  seed: '',
};
export type StudyFields = typeof DEFAULTS;

export const LOOKS = {
  sizes: { label: 'Sizes', help: 'Such as 3-6,8,4x5' },
  games: { label: 'Games', help: 'Per size and bot', numeric: true },
  bots: { label: 'Bots', help: 'random, greedy, ordered, expectimax:2; add ~0.1 for mistakes', wide: true },
  goal: { label: 'Goal', help: 'A tile, or none' },
  'start-tiles': { label: 'Starting tiles', numeric: true },
  spawn: { label: 'New tiles', help: 'Put ; between odds to compare them', wide: true },
  'want-win': { label: 'Wanted wins', placeholder: 'any', help: 'Such as 20%-60%' },
  'want-moves': { label: 'Wanted moves', placeholder: 'any', help: 'Such as 200-500' },
  'max-moves': { label: 'Most moves', help: 'Caps a game', numeric: true },
  seed: { label: 'Seed', placeholder: 'random', numeric: true },
};

export function settingsOf(fields: StudyFields): StudySettings {
  const parts = (text: string, separator: string): string[] => text.split(separator).map((part) => part.trim());
  return {
    sizes: fields.sizes,
    bots: parts(fields.bots, ','),
    spawns: parts(fields.spawn, ';'),
    games: wholeField(fields.games, 'the number of games'),
    goal: goalField(fields.goal),
    startTiles: wholeField(fields['start-tiles'], 'the number of starting tiles'),
    maxMoves: wholeField(fields['max-moves'], 'the cap on moves'),
    wantWin: fields['want-win'] || undefined,
    wantMoves: fields['want-moves'] || undefined,
    seed: wholeField(fields.seed, 'the seed'),
  };
}
