// Fits simulated testers whose truth is known, and follows the audience into checks and designs.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { membersUnder } from '../../src/2048/bots/people/audience.js';
import { parsePlayerFile } from '../../src/2048/bots/people/player-file.js';
import { checkBot } from '../../src/2048/bots/table.js';
import { checkSettings } from '../../src/2048/rules/settings.js';
import {
  design,
  fit,
  makeCsvReport,
  makeTextReport,
  parsePlayer,
  parseReport,
  record,
  replay,
  study,
} from '../../src/entries/2048.js';
import { forecastOf, knowledgeOf, morePlaytests } from '../../src/study/design/forecast.js';
import { expectedLosses, shareReaching } from '../../src/study/fit/survival.js';
import { refusal } from '../command.js';

const [WEAK, STRONG] = ['human:2000', 'human:25000'];
const SMALL = { size: '3x4', goal: null };
const STORED = 'test/stored/player-format-2.json';

function games(count, bot, settings = {}, tester) {
  return Array.from({ length: count }, (_, game) => ({
    ...record({ ...SMALL, bot, seed: count, game, ...settings }),
    tester,
  }));
}

async function winRate(bot, goal, settings = {}) {
  return (await study({ ...SMALL, ...settings, goal, bots: [bot], games: 400, seed: 3 })).results[0].winRate.value;
}

describe('weak and strong players without names', async () => {
  const played = [...games(21, WEAK), ...games(9, STRONG)];
  const fitted = await fit(played, { seed: 1 });
  const bot = parsePlayer(fitted.playerFile, 'testers.json');

  test('are told apart by their moves', () => {
    expect(fitted.people).toMatchObject([
      { name: null, games: 21 },
      { name: null, games: 9 },
    ]);
    expect(fitted.people[0].classicScore / 2000).toBeCloseTo(1, 0);
    expect(fitted.people[1].classicScore / 25_000).toBeCloseTo(1, 0);
    expect(fitted.agreement).toBeGreaterThan(fitted.agreementByChance + 0.1);
  });

  test.each([
    [256, SMALL],
    [512, { size: 4 }],
  ])('reach %i on %j as often as the real ones', async (goal, settings) => {
    const truth = 0.7 * (await winRate(WEAK, goal, settings)) + 0.3 * (await winRate(STRONG, goal, settings));
    expect(Math.abs((await winRate(bot, goal, settings)) - truth)).toBeLessThan(0.1);
  });

  test('pass the check, which their average player fails', async () => {
    const reached = played.filter((game) =>
      replay(game)
        .board.flat()
        .some((tile) => tile >= 256),
    ).length;
    expect(fitted).toMatchObject({ holds: true, checks: [{ rows: 3, columns: 4, newTiles: 1, games: 30 }] });
    expect(fitted.checks[0].tiles.find(({ tile }) => tile === 256).observed.value).toBeCloseTo(reached / 30);
    expect(await fit(played, { check: bot, seed: 2 })).toMatchObject({ holds: true });
    expect(await fit(played, { check: `human:${fitted.classicScore}`, seed: 2 })).toMatchObject({ holds: false });
  });

  test('get a forecast in a design, with thirds and advice', async () => {
    const settings = { sizes: '3x3', goals: 128, newTiles: 1, seed: 1, maxSeconds: Infinity };
    const found = await design({ want: [{ bot, win: '0-100%' }, 'greedy'], ...settings });
    const [{ winRate: rate, band, forecast, thirds, morePlaytests: more }, other] = found.designs[0].players;
    expect(other.forecast).toBeNull();
    expect([forecast.low < Math.min(rate.low, band.low), forecast.high > Math.max(rate.high, band.high)]).toEqual([
      true,
      true,
    ]);
    expect(thirds[2].low).toBeGreaterThan(thirds[0].high);
    expect(more.high - more.low).toBeLessThan(0.7 * (forecast.high - forecast.low));
    const text = makeTextReport(parseReport(JSON.stringify(found))).replace(/\s+/g, ' ');
    expect(text).toMatch(/^Use .* A fitted audience \(testers\) wins .* Its weakest third wins \d/);
    expect(text).toContain(`${more.games} more playtest games under these rules`);
    expect(makeCsvReport(found)).toContain(`,${forecast.low},${forecast.high},${thirds[0].value},`);

    const win = [Math.min(rate.low, band.low), Math.max(rate.high, band.high)];
    const tighter = parseReport(
      JSON.stringify({ ...found, wanted: found.wanted.with(0, { ...found.wanted[0], win }) }),
    );
    expect(tighter.designs[0].match).toBe('borderline');
  });
});

test('each tester gets a skill and a pace, and one with few moves is drawn toward the others', async () => {
  const timed = (played, ms) => played.map((game) => ({ ...game, moves: game.moves.map((move) => ({ ...move, ms })) }));
  const [brief] = games(1, WEAK, { maxMoves: 5 }, 'brief');
  const played = [
    ...timed(games(7, STRONG, {}, 'quick'), 300),
    ...timed(games(8, WEAK, {}, 'slow'), 1000),
    ...timed([brief], 5000),
  ];
  const { people, movesPerMinute } = await fit(played, { seed: 1 });
  expect(people.map(({ name, games }) => `${name} ${games}`)).toEqual(['quick 7', 'slow 8', 'brief 1']);
  expect(people[0].classicScore).toBeGreaterThan(3 * people[1].classicScore);
  expect([people[0].movesPerMinute > 180, people[1].movesPerMinute < 65]).toEqual([true, true]);
  expect(people[2].movesPerMinute).toBeGreaterThan(movesPerMinute / 2);
});

test('games under several sets of rules each govern the rules like them', async () => {
  const other = { size: 4, newTiles: 2, spawn: '2:0.5,4:0.5' };
  const fitted = await fit([...games(32, WEAK, {}, 'a'), ...games(30, STRONG, other, 'a')], { seed: 1 });
  expect(fitted).toMatchObject({
    holds: true,
    games: 62,
    people: [{ games: 62 }],
    checks: [{ rows: 3 }, { rows: 4, newTiles: 2 }],
  });
  const bot = parsePlayer(fitted.playerFile);
  expect(Math.abs((await winRate(bot, 128)) - (await winRate(WEAK, 128)))).toBeLessThan(0.15);
  expect(Math.abs((await winRate(bot, 256, other)) - (await winRate(STRONG, 256, other)))).toBeLessThan(0.15);
});

test('odds, walls and merge rules also set games apart', async () => {
  const variants = [{}, { spawn: '2:0.2,4:0.8' }, { walls: '1:1' }, { merge: 'fibonacci' }];
  const { checks } = await fit(
    variants.flatMap((rules) => games(3, 'greedy', rules)),
    { check: 'greedy', seed: 1 },
  );
  expect(checks).toMatchObject([{ games: 3 }, { games: 3 }, { walls: '1:1' }, { merge: 'fibonacci' }]);
  expect(checks[3].tiles.slice(0, 3).map(({ tile }) => tile)).toEqual([3, 5, 8]);
});

test('a player who searches and slips is followed to other rules', async () => {
  const [bot, other] = ['expectimax:2~0.3', { size: 4, newTiles: 2 }];
  const { playerFile } = await fit(games(20, bot), { seed: 1 });
  expect(JSON.parse(playerFile).people[0].mistakes).toBeCloseTo(0.3, 1);
  expect(
    Math.abs((await winRate(parsePlayer(playerFile), 256, other)) - (await winRate(bot, 256, other))),
  ).toBeLessThan(0.12);
});

test.each([
  ['ordered~0.1', true],
  [WEAK, false],
])('whether the moves of %s are known to miss something is %s', async (bot, isMisfit) => {
  const { playerFile } = await fit(games(20, bot), { seed: 1 });
  expect(JSON.parse(playerFile).ruleSets[0].misfit === 1).toBe(isMisfit);
});

test.each([
  ['human:4000', null],
  ['human:2000', 'better'],
  ['human:9000', 'worse'],
])('games that stop at the goal are checked against %s', async (check, miss) => {
  const { checks } = await fit(games(40, 'human:4000', { size: 4, goal: 512 }), { check, seed: 1 });
  expect([checks[0].miss, checks[0].tiles.at(-1).tile]).toEqual([miss, 512]);
});

describe('a game that stopped unfinished', () => {
  const [lost, stopped] = [true, false].map((isFinished) => (score, topTile) => ({ score, topTile, isFinished }));

  test('counts as the games that got further', () => {
    const endings = [lost(10, 4), stopped(20, 8), lost(30, 8), lost(90, 32)];
    expect(shareReaching(32, endings)).toBe(1.5 / 4);
    expect(shareReaching(64, [lost(10, 4), stopped(90, 32)])).toBeNaN();
  });

  test('is exposed only to the losses on its way', () => {
    expect(expectedLosses([stopped(25)], [lost(10), stopped(15), lost(20), lost(30)])).toBeCloseTo(
      (1 / 4 + 1 / 2) * 1.25,
    );
  });
});

describe('a forecast', () => {
  const [rate, styles] = [{ value: 0.5, low: 0.48, high: 0.52 }, [0.3, 0.5, 0.7]];
  const rules = checkSettings({ size: 5, newTiles: 2 });
  const under = (size, newTiles, finishedGames, misfit = 0.1) => ({
    rules: checkSettings({ size, newTiles }),
    finishedGames,
    stoppedAt: {},
    misfit,
  });
  const widthAfter = (...playtests) => {
    const { low, high } = forecastOf(rate, styles, knowledgeOf({ playtests }, rules));
    return high - low;
  };

  test('narrows with more games, with games under its own rules, and where the moves explain the results', () => {
    const widths = [
      widthAfter(under(4, 1, 5, 1)),
      widthAfter(under(4, 1, 30, 1)),
      widthAfter(under(4, 1, 30)),
      widthAfter(under(5, 2, 30)),
      widthAfter(under(4, 1, 30), under(5, 2, 200)),
    ];
    expect(widths).toEqual(widths.toSorted((a, b) => b - a));
    expect(widths.at(-1)).toBeLessThan(0.12);
  });

  test('is what its advice said, once those playtests are in', () => {
    const more = morePlaytests(rate, styles, knowledgeOf({ playtests: [under(4, 1, 30)] }, rules), [0.42, 0.58]);
    expect([more.low >= 0.42, more.high <= 0.58]).toEqual([true, true]);
    expect(widthAfter(under(4, 1, 30), under(5, 2, more.games))).toBeCloseTo(more.high - more.low);
  });
});

describe('a player file of format 2', () => {
  const text = readFileSync(STORED, 'utf8');
  const changed = (change) => {
    const file = JSON.parse(text);
    change(file);
    return JSON.stringify(file);
  };

  test('keeps its seeded games', async () => {
    const { results } = await study({ sizes: '3,4', bots: [parsePlayer(text)], goal: null, games: 20, seed: 1 });
    expect(results.map(({ score }) => score.mean)).toEqual([287.6, 3506.8]);
  });

  test('lets shares be changed, and a lone game under some rules does not decide who plays them', () => {
    const weakShare = (file, size) =>
      membersUnder(parsePlayerFile(file), checkSettings({ size }))
        .filter(({ classicScore }) => classicScore < 5000)
        .reduce((total, { share }) => total + share, 0);
    expect(weakShare(text, 4)).toBeCloseTo(JSON.parse(text).people[0].share, 1);
    expect(weakShare(text, 3)).toBeCloseTo(JSON.parse(text).people[0].share, 1);
    expect(
      weakShare(
        changed(({ people }) => (people[1].share = 100)),
        4,
      ),
    ).toBeLessThan(0.02);
  });

  test.each([
    [(file) => (file.people = []), /"people" must be a list/],
    [(file) => (file.format = 1), /"format" must be 2, not 1/],
    [(file) => (file.people[1].share = -1), /in people\[1\], "share" must be a number/],
    [(file) => (file.people[0].ruleSet = 2), /"ruleSet" must be a number from 0 to 1, not 2/],
    [
      (file) => (file.people[0].otherRules[0].style = null),
      /in people\[0\], in otherRules\[0\], "style" must be an object/,
    ],
    [(file) => (file.ruleSets[0].rows = 0), /in ruleSets\[0\], /],
  ])('is refused when damaged, %#', (change, cause) => {
    expect(refusal(() => parsePlayer(changed(change)))).toMatch(cause);
  });
});

describe('games against a move limit', async () => {
  const rules = { size: 4, goal: 64, moveLimit: 42 };
  const played = games(60, 'human:novice', rules);
  const won = played.filter((game) => replay(game).topTile >= 64).length;

  test('are lost at the limit, and checked by their wins', async () => {
    const { checks, finishedGames, holds } = await fit(played, { check: 'human:novice', seed: 1 });
    expect([finishedGames, holds]).toEqual([60, true]);
    expect(checks).toMatchObject([{ goal: 64, moveLimit: 42, wins: { observed: { value: won / 60 } } }]);
    expect((await fit(played, { check: 'random', seed: 1 })).checks[0].miss).toBe('better');
  });

  test('make a set of their own, whose wins the fit forecasts', async () => {
    const { checks, playerFile } = await fit([...played, ...games(4, 'human:novice', { size: 4 })], { seed: 1 });
    expect(checks.map(({ moveLimit }) => moveLimit)).toEqual([42, undefined]);
    expect(Math.abs((await winRate(parsePlayer(playerFile, 'p.json'), 64, rules)) - won / 60)).toBeLessThan(0.15);
  });

  test('are far from games without one', () => {
    const playtests = [{ rules: checkSettings({ goal: null }), finishedGames: 30, stoppedAt: {}, misfit: 0 }];
    const near = (settings) => knowledgeOf({ playtests }, checkSettings(settings)).near;
    expect(near({ goal: 64 })).toBe(60);
    expect(near(rules)).toBeLessThan(2);
  });
});

test('games that were given up just before their end make nobody stronger', async () => {
  const played = games(40, 'human:4000');
  const givenUp = played.map((game, at) => (at % 2 ? { ...game, moves: game.moves.slice(0, -1) } : game));
  const [whole, cut] = [await fit(played, { seed: 1 }), await fit(givenUp, { seed: 1 })];
  expect([cut.finishedGames, cut.notes[0]]).toEqual([20, expect.stringMatching(/stopped on a nearly full field/)]);
  expect(cut.scoreEstimate.mean / whole.scoreEstimate.mean).toBeLessThan(1.2);
});

test('a win takes the time of those who win, and a share of 0 leaves a person out', async () => {
  const file = JSON.parse(readFileSync(STORED, 'utf8'));
  const people = file.people.toSorted((a, b) => a.classicScore - b.classicScore);
  const [weak, strong] = [people[0], people.at(-1)];
  const paced = (weakShare) => {
    const both = [
      { ...weak, share: weakShare, movesPerMinute: 40 },
      { ...strong, share: 1, movesPerMinute: 200 },
    ];
    return parsePlayer(JSON.stringify({ ...file, people: both }), 'p.json');
  };
  const paceOfWins = async (bot, goals) => {
    const { designs } = await design({
      want: { bot, minutes: [0, 60] },
      sizes: '3x4',
      goals,
      newTiles: 1,
      seed: 1,
    });
    const [{ movesToGoal, minutes }] = designs[0].players;
    return movesToGoal.mean / minutes.mean;
  };
  expect(await paceOfWins(paced(1), 16)).toBeCloseTo(2 / (1 / 40 + 1 / 200), -1);
  expect(await paceOfWins(paced(1), 512)).toBeGreaterThan(100);
  expect(checkBot(paced(0)).person.classicScore).toBe(strong.classicScore);
});
