import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { agreementIn, ofSource, parts, readGames, sourcesOf, styleOfPeople } from '../../scripts/people.js';
import { alternate, baseline, CACHE, report, TILELAB, timed } from '../measure.js';

const PEOPLE = '../shared/cases/2048/people';
/** The named levels, both ends, and scores between the calibrated ones. */
const SCORES = [2000, 3000, 5000, 8000, 11_000, 14_000, 20_000, 33_000, 50_000];
const STYLES = ['planner', 'grabber', 'keeper'];
/** scripts/fit-people.js uses another. */
const SEED = 1;
/** Rules, and for each bot its games and its target N: it is to reach 1/N of the rate of `playouts 4 random`. */
const RACES = [
  { size: 4, newTiles: 1, 'human:casual': [12_000, 16], 'human:expert': [1200, 90] },
  { size: 5, newTiles: 2, 'human:casual': [8000, 23], 'human:expert': [600, 185] },
  { size: 6, newTiles: 4, 'human:casual': [8000, 37], 'human:expert': [600, 310] },
];

function study(flags) {
  const words = `2048 study ${flags} --seed ${SEED} --json`.split(' ');
  return JSON.parse(timed([...TILELAB, ...words]).stdout);
}

function reportScore(name, flags, wanted, tolerance) {
  const { mean, high } = study(`--size 4 --goal none ${flags}`).results[0].score;
  report(name, mean / wanted, {
    atLeast: 1 - tolerance,
    atMost: 1 + tolerance,
    detail: `${mean.toFixed(0)} ± ${(high - mean).toFixed(0)} against ${wanted.toFixed(0)}`,
  });
}

function measureScores() {
  const bots = [
    ...SCORES.map((score) => [`human:${score}`, score]),
    ...STYLES.flatMap((style) => [8000, 50_000].map((score) => [`human:${score}:${style}`, score])),
  ];
  for (const [bot, score] of bots)
    reportScore(`${bot}: mean score over SCORE`, `--bot ${bot} --games ${score > 15_000 ? 500 : 1500}`, score, 0.1);
}

async function raceRandomPlay({ size, newTiles, ...bots }) {
  const rules = `--size ${size} --new-tiles ${newTiles} --threads 1`;
  const [native, ...rates] = await alternate(
    3,
    () => JSON.parse(timed([baseline('playouts'), '4', 'random', '200000', '1000000']).stdout).movesPerSecond,
    ...Object.entries(bots).map(
      ([bot, [games]]) =>
        () =>
          study(`${rules} --bot ${bot} --games ${games}`).timing.movesPerSecond,
    ),
  );
  for (const [at, [bot, [, target]]] of Object.entries(bots).entries()) {
    report(`${size}x${size}, ${newTiles} new, ${bot}: N, where its share is 1/N`, native / rates[at], {
      atMost: target,
      detail: `${rates[at]} against ${native} moves/s`,
    });
  }
}

async function compareSpeed(size, games) {
  const rateOf = (bot, count) => () =>
    study(`--size ${size} --bot ${bot} --games ${count} --threads 1`).timing.movesPerSecond;
  const [casual, expert, search] = await alternate(
    3,
    rateOf('human:casual', 20 * games),
    rateOf('human:expert', 2 * games),
    rateOf('expectimax:2', games),
  );
  for (const [bot, rate] of Object.entries({ 'human:casual': casual, 'human:expert': expert })) {
    report(`${size}x${size}: the rate of ${bot} over expectimax:2's`, rate / search, {
      atLeast: 0.4,
      detail: `${rate} against ${search} moves/s`,
    });
  }
}

/** The shipped style has seen every game, so each group of games is judged by a style fitted to the others. */
async function stylesWithout(games, groups) {
  const styles = new Map();
  for (const group of groups) {
    const style = await styleOfPeople(games.filter((game) => !group.includes(game)));
    for (const game of group) styles.set(game, style);
  }
  return styles;
}

async function percentAgreed(games, styles, score) {
  const { skill } = parts.modelScoring(score, 'recorded');
  let [agreed, choices] = [0, 0];
  for (const game of games) {
    const part = await agreementIn(game, { style: styles.get(game), skill });
    agreed += part.agreed;
    choices += part.choices;
  }
  return (100 * agreed) / choices;
}

async function measureAgreement() {
  const games = await readGames(PEOPLE);
  const byGame = await stylesWithout(
    games,
    games.map((game) => [game]),
  );
  for (const score of [8000, 14_000, 20_000, 33_000, 50_000]) {
    const percent = await percentAgreed(games, byGame, score);
    report(`human:${score}: % of choices named in games left out`, percent, { atLeast: 68 });
  }
  const sources = sourcesOf(games).map((source) => ofSource(games, source));
  const bySource = await stylesWithout(games, sources);
  for (const own of sources) {
    report(`human:8000: % named in ${own[0].source}, all of it left out`, await percentAgreed(own, bySource, 8000), {
      detail: `${own.reduce((sum, { choices }) => sum + choices.length, 0)} choices`,
    });
  }
}

/** The built-in players have seen none of these games. */
async function measureSmallFields() {
  for (const name of readdirSync(`${PEOPLE}/small-fields`).sort()) {
    const session = { ...parts.parseSession(readFileSync(`${PEOPLE}/small-fields/${name}`)), name };
    const game = { ...session, shownRules: parts.rulesOf([session], {}) };
    for (const score of [8000, 50_000]) {
      const { agreed, choices } = await agreementIn(game, parts.modelScoring(score, 'recorded'));
      report(`human:${score}: % named in ${name}`, (100 * agreed) / choices, { detail: `${choices} choices` });
    }
  }
}

function measureFit() {
  const files = readdirSync(PEOPLE).flatMap((name) => (/^jongsh-.*\.in$/.test(name) ? [`${PEOPLE}/${name}`] : []));
  const player = relative('.', `${CACHE}/jongsh.json`);
  const { stdout, seconds } = timed([...TILELAB, '2048', 'fit', ...files, '--out', player, '--seed', '2', '--json']);
  const { scoreMean, spawn, agreement } = JSON.parse(stdout);
  const flags = `--bot ${player} --spawn ${spawn} --games 1500`;
  reportScore("a fit to jongsh: mean score over the games'", flags, scoreMean, 0.15);
  report('a fit to jongsh: % of choices named in games left out', 100 * agreement, { atLeast: 68 });
  report('a fit to jongsh: seconds', seconds);
}

export default async function peopleSuite() {
  for (const race of RACES) await raceRandomPlay(race);
  measureScores();
  await compareSpeed(4, 100);
  await compareSpeed(5, 40);
  await compareSpeed(8, 20);
  if (!existsSync(PEOPLE)) {
    console.log(`  Agreement and the fit are not measured: people's games are not in ${PEOPLE}.`);
    return;
  }
  await measureAgreement();
  await measureSmallFields();
  measureFit();
}
