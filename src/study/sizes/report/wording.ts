// The words and number forms that the terminal table and the HTML report share.

import { isPersonName } from '../../../2048/bots/table.js';
import { hasGoal } from '../../../2048/rules/ending.js';
import { makeSize } from '../../../2048/rules/size.js';
import { goalText, variantPhrases } from '../../../2048/rules/wording.js';
import type { Table } from '../../../core/report/html.js';
import { counted, grouped, percent, printable, withDecimals } from '../../../core/wording.js';
import { FEWEST_FIRM_GAMES, type Mean } from '../../games/statistics/moments.js';
import type { Fit } from '../matches.js';
import type { Result } from '../results.js';
import type { Study } from '../study.js';

const PEOPLE_NOTE =
  'The intervals allow only for the luck of these games. Real people of the same skill may do quite differently.';

const UNDOS_NOTE = 'A bot spends an undo only when it is stuck. The moves that it takes back do not count.';

type Column<Item> = [heading: string, cell: (item: Item) => string];

export function headline({ results, seed }: Pick<Study, 'results' | 'seed'>): string {
  const [{ spawn, newTiles }] = results;
  const goal = goalText(results[0]);
  const variants = variantPhrases(results[0]).map((phrase) => `, ${phrase}`);
  const odds = varies(results, 'spawn') ? '' : `, spawn odds ${spawn}`;
  const count = newTiles > 1 && !varies(results, 'newTiles') ? `, ${counted(newTiles, 'new tile')} a move` : '';
  const guessed = new Set(results.filter(({ skillKnown }) => skillKnown === false).map(({ bot }) => printable(bot)));
  const doubt =
    guessed.size > 0 ? `. The skill of ${[...guessed].join(', ')} is unknown, so its figures are a guess` : '';
  return `${goal ? `Goal ${goal}` : 'Played to the end'}${variants.join('')}${odds}${count}, seed ${seed}${doubt}`;
}

export function resultsTable({ results }: Pick<Study, 'results'>): Table {
  const goal = goalText(results[0]);
  const played: Column<Result> = [
    'with those undone',
    (result) => atLeast(result, meanText(result.movesPlayedToGoal ?? null)),
  ];
  const withGoal: Column<Result>[] = [
    ['won', winText],
    [`moves to ${goal}`, (result) => atLeast(result, meanText(result.movesToGoal))],
    ...(results[0].undos ? [played] : []),
  ];
  const capped: Column<Result> = ['capped', (result) => grouped(result.capped)];
  return tableOf(results, labelColumns(results), [
    ['games', (result) => grouped(result.games)],
    ...(results.some((result) => result.capped > 0) ? [capped] : []),
    ...(goal ? withGoal : []),
    ['moves', (result) => atLeast(result, meanText(result.moves))],
    [scoreName(results[0]), (result) => atLeast(result, meanText(result.score))],
    ['usual tile', usualTileText],
  ]);
}

/** The rows with the study's own goal come first. */
export function fitsTable({ fits = [], results }: Study): Table {
  const isSmaller = (fit: Fit): number => Number(fit.goal !== results[0].goal);
  const inOrder = fits.toSorted((a, b) => isSmaller(a) - isSmaller(b));
  return tableOf<Fit>(inOrder, labelColumns(results), [
    ['goal', (fit) => String(fit.goal ?? goalText(results[0]))],
    ['won', winText],
    ['moves to the goal', (fit) => atLeast(fit, meanText(fit.movesToGoal))],
    ['match', (fit) => fit.match],
  ]);
}

export function fitsVerdict({ fits = [], wanted = {}, results }: Study): string {
  const win = wanted.win?.map((end) => `${Number((100 * end).toPrecision(12))}%`).join(' to ');
  const moves = wanted.moves?.map(grouped).join(' to ');
  const wish = [win && `a win rate of ${win}`, moves && `${moves} moves to the goal`].filter(Boolean).join(' and ');
  const [{ goal }] = results;
  if (results.every(({ games }) => games === 0)) return `No game was finished, so it is not known what gives ${wish}.`;
  const isOpen = results.some(({ games, lowerBound }) => lowerBound || games < FEWEST_FIRM_GAMES);
  const nothing = `Nothing here ${isOpen ? 'is known to give' : 'gives'} ${wish}`;
  if (fits.length === 0) return `${nothing}: no game has reached a tile that could be a goal.`;
  const smaller = fits.filter((fit) => goal !== null && fit.goal !== goal).length;
  if (fits[0].match === 'nearest')
    return `${nothing}. This comes nearest${smaller > 0 ? `, with a smaller goal than ${goal}` : ''}:`;
  if (smaller === fits.length) return `${nothing} with the goal ${goal}. These do with a smaller goal${doubts(fits)}:`;
  return `These give ${wish}${smaller > 0 ? `, first with the goal ${goal} and then with smaller goals` : ''}${doubts(fits)}:`;
}

function doubts(fits: Fit[]): string {
  const unsure = fits.filter(({ match }) => match === 'borderline');
  const remedies = new Set(
    unsure.flatMap(({ lowerBound, person }) => (lowerBound ? 'a higher cap on moves' : person ? [] : 'more games')),
  );
  const reasons = [
    remedies.size > 0 && `"borderline" needs ${[...remedies].join(' or ')} to be sure`,
    unsure.some(({ person }) => person) &&
      'a simulated person is "borderline" at best, since people of the same skill play in other ways too; design tries those',
  ].filter(Boolean);
  return reasons.length > 0 ? ` (${reasons.join('; ')})` : '';
}

export function partialWarning({ partial }: Study): string | undefined {
  return partial ? 'PARTIAL: the study was interrupted. Each row counts its unbroken run of games from 0.' : undefined;
}

export function notes({ results, scoreNote }: Study): string[] {
  const cap = `≥ marks a lower bound: some games were capped at move ${grouped(results[0].maxMoves)} and would have gone on.`;
  return [
    'Ranges and ± are 95% intervals. The usual tile is the largest that half of the games reached.',
    ...(results.some(({ bot }) => isPersonName(bot)) ? [PEOPLE_NOTE] : []),
    ...(results[0].undos ? [UNDOS_NOTE] : []),
    ...(scoreNote ? [scoreNote] : []),
    ...(results.some(({ lowerBound }) => lowerBound) ? [cap] : []),
  ];
}

export function scoreName(result: Result): string {
  return hasGoal(result) ? 'score at stop' : 'final score';
}

/** A row's bot, with its spawn odds and its number of new tiles where the study has several. */
export function playerName(result: Result, results: readonly Result[]): string {
  const rules = [
    varies(results, 'spawn') ? [result.spawn] : [],
    varies(results, 'newTiles') ? [counted(result.newTiles, 'new tile')] : [],
  ].flat();
  return printable(result.bot) + (rules.length > 0 ? ` (${rules.join(', ')})` : '');
}

function atLeast({ lowerBound }: Fit | Result, figure: string): string {
  return lowerBound && figure !== '-' ? `≥ ${figure}` : figure;
}

/** A lower bound is shown without its interval, whose upper end would mean nothing. */
function winText({ winRate, lowerBound }: Fit | Result): string {
  if (!winRate) return '-';
  const { value, low, high } = winRate;
  return lowerBound ? `≥ ${percent(value)}%` : `${percent(value)}% (${percent(low)}-${percent(high)})`;
}

function usualTileText(result: Result): string {
  const usual = result.tiles.findLast(({ rate }) => rate.value >= 0.5);
  if (usual) return atLeast(result, String(usual.tile));
  return result.games === 0 || result.lowerBound ? '-' : '< 8';
}

/** A mean and its margin, with enough decimals to show two digits of the margin. */
function meanText(mean: Mean | null): string {
  if (!mean || !Number.isFinite(mean.mean)) return '-';
  if (mean.high === null) return grouped(mean.mean);
  const margin = mean.high - mean.mean;
  const decimals = margin === 0 ? 0 : Math.min(6, Math.max(0, 1 - Math.floor(Math.log10(margin))));
  return `${withDecimals(mean.mean, decimals)} ± ${withDecimals(margin, decimals)}`;
}

function varies(results: readonly Result[], setting: 'spawn' | 'newTiles'): boolean {
  return results.some((result) => result[setting] !== results[0][setting]);
}

function labelColumns(results: readonly Result[]): Column<Fit | Result>[] {
  const spawn: Column<Fit | Result> = ['spawn odds', (item) => item.spawn];
  const count: Column<Fit | Result> = ['new tiles', (item) => String(item.newTiles)];
  // The page shows no headline, so one number of new tiles has its column too, unless it is the usual one.
  const hasCount = results.some((result) => result.newTiles > 1);
  return [
    ['size', makeSize],
    ...(varies(results, 'spawn') ? [spawn] : []),
    ...(hasCount ? [count] : []),
    ['bot', (item) => printable(item.bot)],
  ];
}

function tableOf<Item>(items: readonly Item[], labels: Column<Item>[], numbers: Column<Item>[]): Table {
  const columns = [...labels, ...numbers];
  return {
    headings: columns.map(([heading]) => heading),
    rows: items.map((item) => columns.map(([, cell]) => cell(item))),
    labels: labels.length,
  };
}
