// Files that released builds wrote must open whole. a4cf66a/ was written by that commit, with the settings below.
// own-bot/ and the checkpoint and the study beside this file were written by 13d68c1.
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ALL_SETTINGS, SETTINGS } from '../../src/2048/rules/settings.js';
import * as twenty48 from '../../src/entries/2048.js';
import { campaign } from '../../src/entries/drops.js';
import { makeGameLines, makeGamesHeading } from '../../src/study/sizes/report/csv.js';
import { projectFolder, tilelab } from '../command.js';

const { compare, makeCsvReport, makeTextReport, parseNetwork, parsePlayer, parseReport, study } = twenty48;
const bytesOf = (name) => readFileSync(`test/stored/${name}`);
const jsonOf = (name) => JSON.parse(bytesOf(name));

/** A scratch copy of a stored checkpoint's folder, and a study that runs in it. */
function copyOf(folder, flags) {
  const cwd = projectFolder();
  cpSync(`test/stored/${folder}`, cwd, { recursive: true });
  const start = (more) => tilelab(`2048 study ${flags} --threads 1 --json --games-out out.csv ${more}`, { cwd });
  const run = (more) => {
    const { stdout, stderr, status } = start(more);
    expect(status, stderr).toBe(0);
    const { results, timing } = JSON.parse(stdout);
    return { results, games: readFileSync(join(cwd, 'out.csv'), 'utf8'), played: timing.movesPerSecond > 0 };
  };
  return { cwd, start, run };
}

const CHECKPOINTS = {
  '13d68c1': ['.', 'checkpoint-format-1.jsonl', '--sizes 3,4 --goal 128 --seed 7', 20],
  "13d68c1, with a user's bot": ['own-bot', 'checkpoint.jsonl', '--size 3 --bot ./bot.mjs --seed 1', 4],
  a4cf66a: ['a4cf66a', 'checkpoint.jsonl', '--size 3 --bots random,./bot.mjs --new-tiles 1-2 --goal 32 --seed 1', 4],
};

describe('a stored checkpoint', () => {
  test.each(Object.keys(CHECKPOINTS))('of %s opens with its games, and can be extended', (release) => {
    const [folder, name, flags, games] = CHECKPOINTS[release];
    const { run } = copyOf(folder, flags);
    const fresh = run(`--games ${games}`);
    expect(fresh.played).toBe(true);
    // The second run reads what the first has migrated.
    for (const _ of [1, 2]) expect(run(`--games ${games} --checkpoint ${name}`)).toEqual({ ...fresh, played: false });
    expect(run(`--games ${games + 3} --checkpoint ${name}`)).toEqual(run(`--games ${games + 3}`));
  });

  test('gives the stored list of games, even if its spool is damaged', () => {
    const [folder, name, flags, games] = CHECKPOINTS.a4cf66a;
    const { cwd, run } = copyOf(folder, flags);
    const spool = bytesOf(`${folder}/${name}.games`);
    spool.write('9', spool.indexOf(',24,16,lost') + 1);
    writeFileSync(join(cwd, `${name}.games`), spool);
    const opened = run(`--games ${games} --checkpoint ${name}`);
    expect(opened).toMatchObject({ played: true, results: jsonOf('a4cf66a/study.json').results });
    expectSameColumns(opened.games, String(bytesOf('a4cf66a/games.csv')));
  });

  test.each([
    ["13d68c1, with a user's bot", 'bot.mjs', 'another version of the bot'],
    ['a4cf66a', 'pick.mjs', 'a file that the bot imports'],
  ])('of %s is refused once %s has changed', (release, file, cause) => {
    const [folder, name, flags] = CHECKPOINTS[release];
    const { cwd, start } = copyOf(folder, flags);
    appendFileSync(join(cwd, file), '\n');
    expect(start(`--checkpoint ${name}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });
});

/** Each stored line must begin today's, which may have more columns. */
function expectSameColumns(csv, stored) {
  const lines = stored.split('\n').map((line) => `${line},`);
  expect(csv.split('\n').map((line, at) => `${line},`.slice(0, lines[at]?.length))).toEqual(lines);
}

test('a study of 13d68c1 is read with one new tile a move', () => {
  const stored = jsonOf('study-format-1.json');
  const opened = parseReport(bytesOf('study-format-1.json'));
  expect(opened).toMatchObject(stored);
  expect([...new Set([...opened.results, ...opened.fits].map(({ newTiles }) => newTiles))]).toEqual([1]);
});

test('a study of a4cf66a opens whole, and gives the stored CSV', () => {
  const opened = parseReport(bytesOf('a4cf66a/study.json'));
  expect(opened).toMatchObject(jsonOf('a4cf66a/study.json'));
  expectSameColumns(makeCsvReport(opened), String(bytesOf('a4cf66a/study.csv')));
});

test('a design opens whole, and its verdicts are judged again', () => {
  const stored = jsonOf('a4cf66a/design.json');
  const opened = parseReport(bytesOf('a4cf66a/design.json'));
  expect(stored.designs[0].match).toBe('yes');
  expect(opened).toMatchObject(stored);
  expect(makeTextReport(opened)).toContain('a 3x3 field with the goal 64');
  stored.designs[0].players[0].band.low = 0.1;
  expect(parseReport(JSON.stringify(stored)).designs[0].match).toBe('borderline');
});

test('a campaign of 2048 opens whole, and a study takes its levels', async () => {
  const opened = parseReport(bytesOf('campaign-format-1.json'));
  expect(opened).toEqual(jsonOf('campaign-format-1.json'));
  const { settings, winRate } = opened.levels.at(-1);
  const { results } = await study({ ...settings, bot: opened.wanted.bot, games: 1000, seed: 1 });
  expect(results[0].winRate.value).toBeCloseTo(winRate.value, 1);
});

test.each([
  ['player.json', parsePlayer, 4, 2188.6],
  ['network.net', parseNetwork, 2, 58.2],
])('%s plays as it did in a4cf66a', async (name, parse, size, score) => {
  const bots = [parse(bytesOf(`a4cf66a/${name}`))];
  const { results } = await study({ sizes: [size], bots, games: 20, seed: 1 });
  expect(results[0].score.mean).toBe(score);
});

// Nothing reads these two back, so users' programs need only that the same settings give the same fields.
test('a comparison has every stored field', async () => {
  const { timing, ...stored } = jsonOf('a4cf66a/comparison.json');
  const today = await compare({ a: 'greedy', b: 'random', size: 3, games: 40, seed: 1 });
  expect(today).toMatchObject(stored);
  expect(Object.keys(today.timing)).toEqual(expect.arrayContaining(Object.keys(timing)));
});

test('a campaign is made again from its stored settings', async () => {
  const stored = jsonOf('a4cf66a/campaign.json');
  expect(await campaign(stored.settings)).toMatchObject(stored);
});

test('a setting that is added to the table becomes the last column of both CSV files', () => {
  const opened = parseReport(bytesOf('a4cf66a/study.json'));
  const [first] = opened.results;
  const files = () => [
    makeCsvReport({ ...opened, results: [first, { ...first, later: 5 }] }),
    makeGamesHeading() + [first, { ...first, later: 5 }].map((row) => makeGameLines(row, '0,8,3,4,lost\n')).join(''),
  ];
  const expected = files().map((csv) =>
    csv
      .trimEnd()
      .split('\n')
      .map((line, at) => `${line},${['later', 0, 5][at]}\n`)
      .join(''),
  );
  ALL_SETTINGS.unshift('later');
  SETTINGS.later = { usual: 0 };
  try {
    expect(files()).toEqual(expected);
  } finally {
    ALL_SETTINGS.shift();
    delete SETTINGS.later;
  }
});

test("a playtest's file of format 1 opens with its games, rules and times", () => {
  const file = bytesOf('playtest-format-1.jsonl');
  const rules = { goal: 16, moveLimit: 40, undos: 2 };
  expect([...twenty48.replayGames(file)]).toMatchObject(
    [72, 52, 44].map((score) => ({ score, rules, tester: 'simulated', ending: 'won' })),
  );
  const { moves } = twenty48.parseSession(file, { game: 1 });
  expect(moves.slice(3, 5)).toMatchObject([
    { key: 'U', ms: 18 },
    { key: 'L', ms: 167 },
  ]);
});
