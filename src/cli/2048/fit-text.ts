import type { PlaytestSettings } from '../../2048/bots/people/likeness.js';
import { MOVE_SETTINGS, SETTINGS, settingsExcept } from '../../2048/rules/settings.js';
import { makeSize } from '../../2048/rules/size.js';
import { aligned, joinParagraphs, wrapped } from '../../core/report/text.js';
import { counted, grouped, printable } from '../../core/wording.js';
import { share, shortShares } from '../../study/design/report/phrases.js';
import type { Check } from '../../study/fit/check.js';
import type { FitCheck, PlayerFit } from '../../study/fit/fit.js';

const FEW_GAMES = 10;
const LONGEST_NAME = 40;
const MISSES = {
  better: 'the people did better',
  worse: 'the people did worse',
  spread: "the people's results are spread in another way",
};

export function drawFit(fit: PlayerFit, path: string | undefined): string {
  const { games, finishedGames, moves, checks, playerScoreMean, movesPerMinute } = fit;
  const where = checks.length > 1 ? `under ${checks.length} sets of rules` : `on ${makeSize(fit)}`;
  const scored = checks.length > 1 ? `on ${rulesText(fit)}` : 'under these rules';
  const lines = {
    games: `${grouped(games)} ${where}, ${grouped(finishedGames)} finished, with ${grouped(moves)} moves`,
    'people score': peopleScore(fit) + (checks.length > 1 && fit.scoreMean !== null ? `, ${scored}` : ''),
    'player scores': playerScoreMean === null ? 'unknown' : `${grouped(playerScoreMean)} ${scored}`,
    'classic score': classicText(fit),
    agreement: agreementText(fit),
    pace: movesPerMinute === null ? 'unknown: no move is timed' : `${grouped(movesPerMinute)} moves a minute`,
  };
  const done = path === undefined ? 'No player was written. It was fitted' : `Wrote ${printable(path)},`;
  return joinParagraphs([
    Object.entries(lines).map(([name, text]) => `${name.padEnd(15)}${text}`),
    peopleTable(fit),
    ...checks.map(checkLines),
    [`${done} with seed ${fit.seed}.`],
  ]);
}

export function drawCheck({ checks, holds, seed }: FitCheck, bot: string): string {
  const verdict = `The forecast of ${printable(bot)} ${holds ? 'holds' : 'does not hold'}, with seed ${seed}.`;
  return joinParagraphs([...checks.map(checkLines), [verdict]]);
}

function peopleTable({ people }: PlayerFit): string[] {
  if (people.length === 1 && people[0].name === null) return [];
  const kinds = people.filter(({ name }) => name === null);
  const rows = people.map((person) => [
    person.name === null
      ? `(kind ${kinds.indexOf(person) + 1})`
      : printable(person.name.length > LONGEST_NAME ? `${person.name.slice(0, LONGEST_NAME)}…` : person.name),
    ...[person.games, person.classicScore, person.movesPerMinute].map((value) =>
      value === null ? '-' : grouped(value),
    ),
  ]);
  return aligned({ headings: ['who', 'games', 'classic score', 'moves a minute'], rows, labels: 1 }, String);
}

function rulesText({ rows, columns, newTiles, spawn }: PlaytestSettings): string {
  return `${makeSize({ rows, columns })}, ${counted(newTiles, 'new tile')} a move, odds ${spawn}`;
}

function checkLines({ games, tiles, wins, holds: _, miss, ...rules }: Check): string[] {
  const unusual = settingsExcept('size', ...MOVE_SETTINGS).flatMap((name) =>
    name in rules ? `, ${SETTINGS[name].flag} ${rules[name] ?? 'none'}` : [],
  );
  const heading = `${counted(games, 'game')} on ${rulesText(rules)}${unusual.join('')}:`;
  if (tiles.length === 0) return [heading, 'They show no result that could be checked.'];
  // Of the tiles that everybody reaches, only the largest is shown.
  const sure = tiles.findLastIndex(({ observed, predicted }) => observed.value === 1 && predicted >= 0.995);
  const shown = tiles
    .slice(Math.max(0, sure))
    .filter(({ observed, predicted }, at) => at === 0 || observed.value > 0 || predicted >= 0.005);
  const table = {
    headings: ['tile', 'reached', '95% interval', 'forecast'],
    rows: [...shown, ...(wins ? [{ ...wins, tile: 'won' }] : [])].map(({ tile, observed, predicted }) => [
      String(tile),
      share(observed.value),
      `${shortShares(observed)}%`,
      share(predicted),
    ]),
    labels: 0,
  };
  const verdict = miss
    ? `The forecast misses these games by more than chance explains: ${MISSES[miss]}.`
    : `The forecast agrees with these games, within chance.${games < FEW_GAMES ? ' So few would show only a gross miss.' : ''}`;
  return [heading, ...aligned(table, String), wrapped(verdict)];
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
