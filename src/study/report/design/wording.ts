// A design in words that need no knowledge of bots. The terminal, the HTML report and the page share them.

import { checkSettings, SETTINGS } from '../../../2048/settings.js';
import { makeSize, parseSize } from '../../../2048/size.js';
import type { Table } from '../../../core/report/html.js';
import type { Range } from '../../../core/text/ranges.js';
import { counted, grouped, percent, printable } from '../../../core/wording.js';
import type { Design, DesignedPlayer, DesignedRules } from '../../design/design.js';
import type { Wanted } from '../../design/plan.js';

/** Where `tilelab serve` puts the page. */
const USUAL_PAGE = 'http://127.0.0.1:2048/';

/** A band that leaves the wanted range by less than this may do so by chance. */
const NOTABLE = 0.05;
const NO_LENGTH = 'no win to time';
const VERDICTS = { yes: 'Fits', borderline: 'Probably fits', nearest: 'Misses' };

/** The answer in one sentence. */
export function recommendation({ designs: [best] }: Design): string {
  if (!best) return 'No rules can be recommended, since play stopped before every player had finished a game.';
  if (best.match !== 'nearest') return `Use ${rulesText(best)}.`;
  return `None of the rules tried meets every wish. The nearest is ${rulesText(best)}.`;
}

/** What backs it: what each player does, what is missed, and how sure that is. */
export function reasons({ designs: [best], wanted, partial }: Design): string[] {
  if (!best) return [];
  const outcomes = best.players.map((player, at) => {
    const length = player.minutes ? `, and a win takes about ${lengthText(player, wanted[at])}` : '';
    const misses = missesOf(player, wanted[at]).filter((miss) => miss !== NO_LENGTH);
    const missed = misses.length > 0 ? ` That is ${misses.join(', and ')}.` : '';
    return `${capitalised(withArticle(wanted[at].label))} wins ${winText(player, wanted[at])} of games${length || ', so there is no win to time'}.${missed}`;
  });
  const doubts = best.players.flatMap(({ band, winRate }, at) => {
    const { win, label } = wanted[at];
    if (!band || !win) return [];
    const [low, high] = [Math.min(win[0], winRate.value), Math.max(win[1], winRate.value)];
    if (band.low >= low - NOTABLE && band.high <= high + NOTABLE) return [];
    return `Style matters: people as good as ${withArticle(label)} who play in other ways win ${shares([band.low, band.high])}.`;
  });
  const remedy = partial
    ? 'A search with more time may find better.'
    : 'More fields to choose among, or other odds for the new tiles, give finer steps.';
  const isUnwon = best.players.every(({ winRate }) => winRate.value === 0);
  const isClose = best.match === 'borderline' && best.confirmed && !isUnwon;
  return [
    ...outcomes,
    ...(isUnwon ? ['Nobody won a single game, so this goal may be out of reach. Try smaller goals.'] : []),
    ...(isClose ? ['A figure is so near the end of its wanted range that it may lie just outside.'] : []),
    ...doubts,
    ...(best.match === 'nearest' ? [remedy] : []),
  ];
}

export function partialWarning({ partial, designs }: Design): string | undefined {
  if (!partial) return undefined;
  const flattered = designs.some(({ confirmed }) => !confirmed)
    ? ' Unconfirmed figures come from the search, which flatters its picks.'
    : '';
  return `The search was stopped early, so this is only the best so far.${flattered}`;
}

export function rulesText({ rows, columns, goal, newTiles, spawn }: DesignedRules): string {
  const odds = spawn === SETTINGS.spawn.usual ? '' : ` (${oddsText(spawn)})`;
  return `${withArticle(`${rows}x${columns} field`)} with the goal ${goal} and ${counted(newTiles, 'new tile')} a move${odds}`;
}

export function verdictOf({ match, confirmed }: DesignedRules): string {
  return VERDICTS[match] + (confirmed ? '' : ', unconfirmed');
}

export function wishText({ win, minutes, moves }: Wanted): string {
  const length = minutes ? `${span(minutes)} minutes` : moves && `${span(moves)} moves`;
  return [win && `${shares(win)} won`, length].filter(Boolean).join(', in ') || 'anything';
}

/** Each wanted range that the player's estimate lies outside, and by how much. */
export function missesOf({ winRate, minutes, movesToGoal }: DesignedPlayer, wanted: Wanted): string[] {
  const off = (value: number, [low, high]: Range): number => (value < low ? value - low : Math.max(0, value - high));
  const misses: string[] = [];
  const points = wanted.win ? 100 * off(winRate.value, wanted.win) : 0;
  if (points !== 0)
    misses.push(`${amount(points, 'percentage point')} ${points > 0 ? 'above' : 'below'} the wanted win rate`);
  const [unit, length, range] = wanted.minutes
    ? ['minute', minutes, wanted.minutes]
    : ['move', movesToGoal, wanted.moves];
  if (range && !length) misses.push(NO_LENGTH);
  const extra = range && length ? off(length.mean, range) : 0;
  if (extra !== 0) misses.push(`${amount(extra, unit)} ${extra > 0 ? 'longer' : 'shorter'} than wanted`);
  return misses;
}

/** One player's figures under some rules, and what they miss. */
export function outcomeText(player: DesignedPlayer, wanted: Wanted): string {
  const { winRate, band, minutes } = player;
  const styles = band ? `; other styles ${shortShares(band)}%` : '';
  const length = minutes ? ` in ${lengthText(player, wanted)}` : '';
  const misses = missesOf(player, wanted).map((miss) => ` ${capitalised(miss)}.`);
  return `${winText(player, wanted)} won${length} (95% sure: ${shortShares(winRate)}%${styles}).${misses.join('')}`;
}

/** A line for each player of each design. */
export function designsTable({ designs, wanted }: Design): Table {
  const hasOdds = designs.some(({ spawn }) => spawn !== SETTINGS.spawn.usual);
  const hasBands = wanted.some(({ classicScore }) => classicScore !== null);
  const labels = ['#', 'field', 'goal', 'new tiles', ...(hasOdds ? ['odds'] : []), 'verdict', 'player'];
  const rows = designs.flatMap((rules, place) =>
    rules.players.map((player, at) => {
      const own = [
        place + 1,
        makeSize(rules),
        rules.goal,
        rules.newTiles,
        ...(hasOdds ? [oddsText(rules.spawn)] : []),
        verdictOf(rules),
      ];
      const { winRate, band, minutes, movesToGoal } = player;
      return [
        ...own.map((cell) => (at === 0 ? String(cell) : '')),
        printable(wanted[at].label),
        `${winText(player, wanted[at])} (${shortShares(winRate)})`,
        ...(hasBands ? [band ? `${shortShares(band)}%` : '-'] : []),
        minutes ? tenths(minutes.mean) : '-',
        movesToGoal ? grouped(movesToGoal.mean) : '-',
      ];
    }),
  );
  const figures = ['wins', ...(hasBands ? ['other styles'] : []), 'minutes', 'moves'];
  return { headings: [...labels, ...figures], rows, labels: labels.length };
}

/** For each of the runners-up that misses a wish, a sentence on which. */
export function runnersUpMisses({ designs, wanted }: Design): string[] {
  return designs.slice(1).flatMap(({ players }, place) => {
    const misses = players.flatMap((player, at) =>
      missesOf(player, wanted[at]).map((miss) => `for the ${printable(wanted[at].label)}, ${miss}`),
    );
    return misses.length > 0 ? `No. ${place + 2}: ${misses.join('; ')}.` : [];
  });
}

/** Under the best rules. Undefined if they were not confirmed. */
export function scoresTable({ designs: [best], wanted }: Design): Table | undefined {
  if (!best?.confirmed) return undefined;
  const rows = best.players.map(({ score, scoreAtGoal }, at) => [
    printable(wanted[at].label),
    ...[score?.p10, score?.median, score?.p90, scoreAtGoal?.median].map((value) =>
      value === undefined ? '-' : rough(value),
    ),
  ]);
  return { headings: ['player', 'a poor game', 'a usual game', 'a good game', 'a usual win'], rows, labels: 1 };
}

export const TABLE_NOTE =
  'Ranges in brackets are 95% intervals. "Other styles" are people of the same skill who play in other ways. Minutes and moves are those of a win.';
export const SCORES_NOTE =
  'A game stops at the goal or when it is lost. One game in ten scores less than a poor one, and one in ten more than a good one.';

const BUILT_IN_PEOPLE =
  'The players are simulated. Their style was measured on a few people, on 4x4 with one new tile a move, and is assumed to carry over to other rules. Try the result on your own players.';
/** Fewer finished games tell a mean score to no better than about 20%. */
const ENOUGH_PLAYTESTS = 25;

function skillText({ label, classicScore }: Wanted): string {
  if (classicScore === null) return "is a program, whose results say little about people's";
  const average = `${rough(classicScore)} points on the classic 4x4 game`;
  if (label.endsWith('random moves')) return `would average ${average} without those moves`;
  return label.includes(grouped(classicScore)) ? 'does so on average on the classic 4x4 game' : `averages ${average}`;
}

function fittedText(label: string, finished: number | null): string {
  const style = `The ${printable(label)} is simulated from playtests, and its style is assumed to carry over to other rules.`;
  if (finished === null) return style;
  if (finished === 0) return `${style} None of those games was finished, so its skill is a guess.`;
  return `${style} Its skill rests on ${counted(finished, 'finished game')}${finished < ENOUGH_PLAYTESTS ? ', too few to be sure of it' : ''}.`;
}

export function assumptions({ wanted, searched, designs, games }: Design): string[] {
  const players = wanted.map(
    (wish) => `The ${printable(wish.label)} ${skillText(wish)}, and makes ${grouped(wish.pace)} moves a minute.`,
  );
  const people = wanted.flatMap(({ label, classicScore, finishedGames }) => {
    if (finishedGames !== undefined) return fittedText(label, finishedGames);
    return classicScore === null ? [] : BUILT_IN_PEOPLE;
  });
  const sides = searched.sizes.flatMap((size) => Object.values(parseSize(size)));
  const tried = [
    searched.sizes.length > 1
      ? `${grouped(searched.sizes.length)} fields with sides of ${extent(sides)}`
      : `the field ${searched.sizes[0]}`,
    `${searched.goals.length > 1 ? 'goals' : 'the goal'} ${extent(searched.goals)}`,
    `${extent(searched.newTiles)} new ${String(searched.newTiles) === '1' ? 'tile' : 'tiles'} a move`,
  ];
  const fresh = designs[0]?.confirmed
    ? ` The best rules were then measured anew, on ${extent(
        designs[0].players.map((one) => one.games),
        grouped,
      )} fresh games for each player.`
    : '';
  return [
    ...new Set([...players, ...people]),
    `A game starts with two tiles, and nobody undoes a move. New tiles are ${searched.spawns.map(oddsText).join('; or ')}.`,
    `The search covered ${tried.join(', ').replace(/, (?=[^,]*$)/, ' and ')}, over ${grouped(games)} games in all.${fresh}`,
  ];
}

/** The address at which the page plays these rules. */
export function playAddress({ rows, columns, goal, newTiles, spawn }: DesignedRules, page = USUAL_PAGE): string {
  const fields = { size: `${rows}x${columns}`, goal: `${goal}`, spawn, [SETTINGS.newTiles.flag]: `${newTiles}` };
  return `${page.split('#')[0]}#/2048?${String(new URLSearchParams(fields)).replace(/%(3A|2C)/g, decodeURIComponent)}`;
}

/** With a decimal where a whole number would seem to meet a wish that it misses. */
export function winText({ winRate: { value } }: DesignedPlayer, { win }: Wanted): string {
  const justMisses = win && (value < win[0] || value > win[1]) && win.some((end) => share(end) === share(value));
  return justMisses ? `${percent(value)}%` : share(value);
}

/** The length of a win, in the unit of the wish. */
export function lengthText({ minutes, movesToGoal }: DesignedPlayer, wanted: Wanted): string {
  if (!minutes || !movesToGoal) return '-';
  return wanted.moves ? `${grouped(movesToGoal.mean)} moves` : amount(minutes.mean, 'minute');
}

/** In whole percent, unless that would round to 0 or 100 what is not. */
export function share(rate: number): string {
  return `${rate < 0.01 || rate > 0.99 ? percent(rate) : Math.round(100 * rate)}%`;
}

export function shares([low, high]: Range): string {
  return share(low) === share(high) ? share(low) : `${share(low)} to ${share(high)}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function shortShares({ low, high }: { low: number; high: number }): string {
  const ends = share(low) === share(high) ? [percent(low), percent(high)] : [share(low), share(high)];
  return [...new Set(ends)].join('-').replaceAll('%', '');
}

function oddsText(spawn: string): string {
  const odds = checkSettings({ spawn }, ['spawn']).spawn;
  return odds.map(({ tile, probability }) => `${Number((100 * probability).toPrecision(3))}% ${tile}s`).join(', ');
}

function withArticle(noun: string): string {
  return `${/^([aeiou]|8|1[18]x)/i.test(noun) ? 'an' : 'a'} ${printable(noun)}`;
}

/** The size of a difference, with its unit. */
function amount(value: number, unit: string): string {
  const size = Math.abs(value) < 0.1 ? String(Number(Math.abs(value).toPrecision(1))) : tenths(Math.abs(value));
  return `${size.replace(/\.0$/, '')} ${unit}${size === '1.0' ? '' : 's'}`;
}

function tenths(value: number): string {
  return value < 20 ? value.toFixed(1) : grouped(value);
}

function rough(value: number): string {
  return grouped(Number(value.toPrecision(3)));
}

function span(range: Range): string {
  return range.map((end) => end.toLocaleString('en-US')).join(' to ');
}

function extent(values: number[], write: (value: number) => string = String): string {
  return [...new Set([Math.min(...values), Math.max(...values)])].map((value) => write(value)).join(' to ');
}
