import { ALL_SETTINGS, SETTINGS } from '../../2048/settings.js';
import type { PlayedGame } from '../scheduler.js';
import type { Setup } from '../setup.js';
import type { Study } from '../study.js';

type Cell = string | number | boolean | null | undefined;

const RATE = ['value', 'low', 'high'];
const SUMMARY = ['mean', 'low', 'high', 'sd', 'min', 'p10', 'median', 'p90', 'max'];
/** Each value of a result, with its parts if it has any. */
const PATHS = [
  ...'rows columns bot botHash spawn startTiles goal maxMoves games won lost capped'.split(' ').map((name) => [name]),
  ...RATE.map((part) => ['winRate', part]),
  ...['score', 'moves'].flatMap((name) => SUMMARY.map((part) => [name, part])),
  ['lowerBound'],
  ...['movesToGoal', 'scoreAtGoal'].flatMap((name) => SUMMARY.map((part) => [name, part])),
];

export const GAMES_HEADING = 'rows,columns,bot,game,score,moves,topTile,ending,spawn,newTiles\n';

/** A line for each result, and a column for each value, named by its path. */
export function makeStudyCsv({ results, seed, partial, scoreNote }: Study): string {
  // Released columns keep their places, so a later setting goes last.
  const later = ALL_SETTINGS.filter((name) => name !== 'size' && !PATHS.flat().includes(name));
  const lines = [
    [...PATHS.map((path) => path.join('.')), 'seed', 'partial', 'scoreNote', ...later, 'botVersion'],
    ...results.map((result) => [
      ...PATHS.map((path) => valueAt(result, path)),
      ...[seed, partial, scoreNote],
      ...later.map((name) => valueAt(result, [name]) ?? SETTINGS[name].usual),
      result.botVersion,
    ]),
  ];
  return csvLines(lines);
}

export function valueAt(item: object, [name, part]: string[]): Cell {
  const value = (item as Record<string, unknown>)[name];
  return (part ? (value as Record<string, Cell> | null)?.[part] : value) as Cell;
}

export function csvLines(lines: Cell[][]): string {
  return lines.map((cells) => `${cells.map(csvCell).join(',')}\n`).join('');
}

/** The lines that go under GAMES_HEADING. */
export function makeGameLines(
  { rows, columns, bot, spawn, newTiles = 1 }: Setup,
  games: readonly PlayedGame[],
): string {
  const before = `${rows},${columns},${csvCell(bot)}`;
  const after = `${csvCell(spawn)},${newTiles}`;
  return games
    .map(
      ({ game, score, moves, topTile, ending }) =>
        `${before},${game},${score},${moves},${topTile},${ending},${after}\n`,
    )
    .join('');
}

/** Completes lines that were written before there was a column for `newTiles`. */
export function withNewTilesColumn(lines: string, { spawn }: Setup): string {
  return lines.replaceAll(`,${csvCell(spawn)}\n`, `,${csvCell(spawn)},1\n`);
}

function csvCell(value: Cell): string {
  if (typeof value !== 'string') return String(value ?? '');
  // A spreadsheet would run text that begins like a formula. The apostrophe keeps it text.
  const inert = /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
