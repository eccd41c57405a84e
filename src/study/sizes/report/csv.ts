import { ALL_SETTINGS, type GivenSettings, SETTINGS, type SettingName } from '../../../2048/rules/settings.js';
import { csvCell, csvLines, csvTable } from '../../../core/report/csv.js';
import type { PlayedGame } from '../../games/dispatcher.js';
import type { Setup } from '../../games/setup.js';
import type { Study } from '../study.js';

const SUMMARY = ['mean', 'low', 'high', 'sd', 'min', 'p10', 'median', 'p90', 'max'];
const VARIANTS = ['walls', 'merge', 'moveLimit', 'goalScore', 'undos'] as const;
const COLUMNS = [
  ...['rows', 'columns', 'bot', 'botHash', 'spawn', 'startTiles', 'goal', 'maxMoves'],
  ...['games', 'won', 'lost', 'capped', 'winRate.value', 'winRate.low', 'winRate.high'],
  ...['score', 'moves'].flatMap((name) => SUMMARY.map((part) => `${name}.${part}`)),
  'lowerBound',
  ...['movesToGoal', 'scoreAtGoal'].flatMap((name) => SUMMARY.map((part) => `${name}.${part}`)),
  ...['seed', 'partial', 'scoreNote', 'newTiles', 'botVersion'],
  ...VARIANTS,
  ...['mean', 'low', 'high'].map((part) => `movesPlayedToGoal.${part}`),
];

/** The settings whose place among the columns is fixed. A setting that is added to the table goes last in both files. */
const PLACED: readonly SettingName[] = ['size', 'spawn', 'startTiles', 'newTiles', 'goal', 'maxMoves', ...VARIANTS];

/** A line for each result. */
export function makeStudyCsv({ results, seed, partial, scoreNote }: Study): string {
  const lines = results.map((result) => ({ ...result, ...gameSettingsOf(result), seed, partial, scoreNote }));
  return csvTable([...COLUMNS, ...laterSettings()], lines);
}

export function makeGamesHeading(): string {
  return csvLines([['rows', 'columns', 'bot', 'game', 'score', 'moves', 'topTile', 'ending', ...gameSettings()]]);
}

/** A line for each game, with only the columns in which the games of one setup differ. */
export function makeGameValues(games: readonly PlayedGame[]): string {
  return games
    .map(({ game, score, moves, topTile, ending }) => `${game},${score},${moves},${topTile},${ending}\n`)
    .join('');
}

/** Adds the setup's columns to the lines of `makeGameValues`. */
export function makeGameLines(setup: Setup, values: string): string {
  const before = `${setup.rows},${setup.columns},${csvCell(setup.bot)},`;
  const after = `,${csvLines([Object.values(gameSettingsOf(setup))])}`;
  const lines = values.trimEnd().split('\n');
  return before + lines.join(after + before) + after;
}

function laterSettings(): SettingName[] {
  return ALL_SETTINGS.filter((name) => !PLACED.includes(name));
}

function gameSettings(): SettingName[] {
  return ['spawn', 'newTiles', ...VARIANTS, ...laterSettings()];
}

/** A setup may leave out a setting that has its default. */
function gameSettingsOf(setup: GivenSettings) {
  return Object.fromEntries(gameSettings().map((name) => [name, setup[name] ?? SETTINGS[name].usual]));
}
