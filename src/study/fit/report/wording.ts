// A fit and its check in words and tables. The terminal and the page share them.
import type { PlaytestSettings } from '../../../2048/bots/people/likeness.js';
import { MOVE_SETTINGS, SETTINGS, settingsExcept } from '../../../2048/rules/settings.js';
import { makeSize } from '../../../2048/rules/size.js';
import type { Table } from '../../../core/report/html.js';
import { counted, grouped, printableName } from '../../../core/wording.js';
import { inWords, share, shortShares } from '../../design/report/phrases.js';
import type { Check, Wins } from '../check.js';
import type { FitCheck, PlayerFit } from '../fit.js';

/** A heading, a table if there is anything to put in one, and a verdict. */
export interface CheckSection {
  heading: string;
  table?: Table;
  verdict: string;
  holds: boolean;
}

const FEW_GAMES = 10;
const TOO_FEW = 'So few would show only a gross miss.';
const LONGEST_NAME = 40;
const MISSES = {
  better: 'the people did better',
  worse: 'the people did worse',
  spread: "the people's results are spread in another way",
};
const LEVEL_MISSES = { better: 'easier', worse: 'harder', spread: 'other scores' };

export function fitFigures(fit: PlayerFit): Record<string, string> {
  const { games, finishedGames, moves, checks, playerScoreMean, movesPerMinute } = fit;
  const where = checks.length > 1 ? `under ${checks.length} sets of rules` : `on ${makeSize(fit)}`;
  const scored = checks.length > 1 ? `on ${rulesText(fit)}` : 'under these rules';
  return {
    games: `${grouped(games)} ${where}, ${grouped(finishedGames)} finished, with ${grouped(moves)} moves`,
    'people score': peopleScore(fit) + (checks.length > 1 && fit.scoreMean !== null ? `, ${scored}` : ''),
    'player scores': playerScoreMean === null ? 'unknown' : `${grouped(playerScoreMean)} ${scored}`,
    'classic score': classicText(fit),
    agreement: agreementText(fit),
    pace: movesPerMinute === null ? 'unknown: no move is timed' : `${grouped(movesPerMinute)} moves a minute`,
  };
}

/** Undefined if all the games are one nameless player's. */
export function peopleTable({ people }: PlayerFit): Table | undefined {
  if (people.length === 1 && people[0].name === null) return undefined;
  const kinds = people.filter(({ name }) => name === null);
  const rows = people.map((person) => [
    person.name === null ? `(kind ${kinds.indexOf(person) + 1})` : shortName(person.name),
    ...[person.games, person.classicScore, person.movesPerMinute].map((value) =>
      value === null ? '-' : grouped(value),
    ),
  ]);
  return { headings: ['who', 'games', 'classic score', 'moves a minute'], rows, labels: 1 };
}

/** One for each set of rules, but the levels of a campaign share one. */
export function checkSections({ checks, allLevels }: FitCheck): CheckSection[] {
  const levels = checks.filter(({ level }) => level).sort((a, b) => Number(a.level) - Number(b.level));
  const others = checks.filter(({ level }) => !level).map(rulesSection);
  return allLevels ? [...others, levelsSection(levels, allLevels)] : others;
}

function rulesSection({ games, tiles, wins, holds, miss, ...rules }: Check): CheckSection {
  const unusual = settingsExcept('size', ...MOVE_SETTINGS).flatMap((name) =>
    name in rules ? `, ${SETTINGS[name].flag} ${rules[name] ?? 'none'}` : [],
  );
  const heading = `${counted(games, 'game')} on ${rulesText(rules)}${unusual.join('')}`;
  if (tiles.length === 0) return { heading, verdict: 'They show no result that could be checked.', holds };
  // Of the tiles that everybody reaches, only the largest is shown.
  const sure = tiles.findLastIndex(({ observed, predicted }) => observed.value === 1 && predicted >= 0.995);
  const shown = tiles
    .slice(Math.max(0, sure))
    .filter(({ observed, predicted }, at) => at === 0 || observed.value > 0 || predicted >= 0.005);
  const rows = [...shown, ...(wins ? [{ ...wins, tile: 'won' }] : [])].map((row) => [
    String(row.tile),
    ...rateCells(row),
  ]);
  const verdict = miss
    ? `The forecast misses these games by more than chance explains: ${MISSES[miss]}.`
    : `The forecast agrees with these games, within chance.${games < FEW_GAMES ? ` ${TOO_FEW}` : ''}`;
  return {
    heading,
    table: { headings: ['tile', 'reached', '95% interval', 'forecast'], rows, labels: 0 },
    verdict,
    holds,
  };
}

function levelsSection(levels: Check[], all: NonNullable<FitCheck['allLevels']>): CheckSection {
  const rowOf = (name: string, { games, wins, miss }: typeof all): string[] => [
    name,
    grouped(games),
    ...rateCells(wins),
    miss ? LEVEL_MISSES[miss] : '-',
  ];
  const table = {
    headings: ['level', 'games', 'won', '95% interval', 'forecast', 'people found'],
    rows: [...levels.map((check) => rowOf(String(check.level), check)), rowOf('all', all)],
    labels: 0,
  };
  const off = levels.filter(({ holds }) => !holds).map(({ level }) => String(level));
  const few = levels.filter(({ games }) => games < FEW_GAMES).length;
  const sentences = [
    off.length === 0
      ? 'No level is off by more than chance explains.'
      : `${off.length > 1 ? `Levels ${inWords(off)} are` : `Level ${off} is`} off by more than chance explains.`,
    all.miss && `Over all levels together, ${MISSES[all.miss]} than forecast.`,
    few > 0 && `${counted(few, 'level')} had under ${FEW_GAMES} games. ${TOO_FEW}`,
  ];
  const heading = `${counted(all.games, 'game')} on ${counted(levels.length, 'level')} of a campaign`;
  return { heading, table, verdict: sentences.filter(Boolean).join(' '), holds: off.length === 0 && !all.miss };
}

function rateCells(rates: Wins | undefined): string[] {
  return rates
    ? [share(rates.observed.value), `${shortShares(rates.observed)}%`, share(rates.predicted)]
    : ['-', '-', '-'];
}

function shortName(name: string): string {
  const characters = [...name];
  return printableName(characters.length > LONGEST_NAME ? `${characters.slice(0, LONGEST_NAME).join('')}…` : name);
}

function rulesText({ rows, columns, newTiles, spawn }: PlaytestSettings): string {
  return `${makeSize({ rows, columns })}, ${counted(newTiles, 'new tile')} a move, odds ${spawn}`;
}

function agreementText({ agreement, agreementBaseline, agreementByChance }: PlayerFit): string {
  if (agreement === null) return 'unknown: it takes two games';
  const [own, baseline, chance] = [agreement, agreementBaseline, agreementByChance].map((rate) =>
    (100 * (rate as number)).toFixed(1),
  );
  return `${own}% of unseen choices; human:casual ${baseline}%, chance ${chance}%`;
}

function classicText({ classicScore, classicRange }: PlayerFit): string {
  if (classicScore === null || classicRange === null) return 'unknown: these games cannot tell it';
  return `${grouped(classicRange.low)} to ${grouped(classicRange.high)} on 4x4; the player scores ${grouped(classicScore)}`;
}

function peopleScore({ scoreMean, scoreEstimate }: PlayerFit): string {
  if (scoreMean === null || scoreEstimate === null) return 'unknown: no game is finished';
  if (scoreMean === scoreEstimate.mean) return `${grouped(scoreMean)} on average`;
  return `${grouped(scoreMean)} in the finished games, and about ${grouped(scoreEstimate.mean)} with the others played out`;
}
