// The campaigns here have small fields and short levels, so each takes about a second.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../../src/core/random.js';
import * as twenty48 from '../../src/entries/2048.js';
import { drawWalledFields } from '../../src/study/campaign/fields.js';
import { parseLevelSizes } from '../../src/study/campaign/plan.js';
import { INTERRUPTED, refusal, scratchFolder, tilelab } from '../command.js';

const { campaign, createShardPlayer, makeHtmlReport, makeTextReport, parsePlayer, parseReport, study } = twenty48;
const TINY = { levels: 3, bot: 'greedy', sizes: '3,3x4', minutes: '0.1-1', seed: 1 };
const TINY_FLAGS = '--levels 3 --bot greedy --minutes 0.1-1 --sizes 3,3x4';
const STORED = 'test/stored/campaign-format-1.json';
const ELEMENTS = ['walls', 'goalScore', 'moveLimit'];

/** Rows of `#` and `.`. */
function gridOf({ size, walls = '' }) {
  const [rows, columns] = size.split('x').map(Number);
  const isWall = (row, column) => walls.split(',').includes(`${row + 1}:${column + 1}`);
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, at) => (isWall(row, at) ? '#' : '.')),
  );
}

/** The field turned and mirrored in all eight ways. */
function orientationsOf(settings) {
  const grids = [gridOf(settings)];
  while (grids.length < 4)
    grids.push(
      grids.at(-1)[0].map((_, at) =>
        grids
          .at(-1)
          .map((row) => row[at])
          .reverse(),
      ),
    );
  return [...grids, ...grids.map((grid) => grid.toReversed())].map((grid) => grid.join('/'));
}

function shutOffCells(settings) {
  const grid = gridOf(settings);
  const flood = (row, column) => {
    if (grid[row]?.[column] !== '.') return;
    grid[row][column] = 'o';
    for (const step of [-1, 1])
      for (const [down, right] of [
        [step, 0],
        [0, step],
      ])
        flood(row + down, column + right);
  };
  const row = grid.findIndex((cells) => cells.includes('.'));
  flood(row, grid[row].indexOf('.'));
  return grid.flat().filter((cell) => cell === '.').length;
}

describe.each([
  ['a person', { levels: 10, sizes: '3-4', minutes: '0.3-1.5' }],
  ['a simple bot', { levels: 16, bot: 'greedy', sizes: '3-4,4x3', minutes: '0.2-2', winRate: '10%-95%' }],
  [
    'an audience',
    { levels: 7, bot: 'human:2000-6000', sizes: '3,3x4', minutes: '0.2-1', merge: 'fibonacci', undos: 1 },
  ],
])('a campaign for %s', (_, settings) => {
  let made;
  const once = () => {
    made ??= campaign({ ...settings, seed: 1 });
    return made;
  };

  test('has the win rates and lengths asked for, in a study of other games', async () => {
    const { levels, wanted } = await once();
    const [low, high] = wanted.win;
    expect(levels.map(({ level }) => level)).toEqual(Array.from({ length: settings.levels }, (_, at) => at + 1));
    for (const [at, level] of levels.entries()) {
      const [fresh] = (await study({ ...level.settings, bot: wanted.bot, games: 2000, seed: at })).results;
      const minutes = (fresh.movesPlayedToGoal ?? fresh.movesToGoal).mean / 100;
      expect(Math.abs(fresh.winRate.value - (high - ((high - low) * at) / (levels.length - 1)))).toBeLessThan(0.06);
      expect(Math.abs(fresh.winRate.value - level.winRate.value)).toBeLessThan(0.06);
      expect(minutes).toBeGreaterThan(wanted.minutes[0]);
      expect(minutes).toBeLessThan(wanted.minutes[1]);
      expect(minutes / level.minutes.mean).toBeCloseTo(1, 1);
      expect(level.settings).toMatchObject(settings.merge ? { merge: 'fibonacci', undos: 1 } : {});
      if (wanted.classicScore === null) expect(level.forecast).toBe(null);
      else
        expect([level.forecast.low <= level.winRate.low, level.forecast.high >= level.winRate.high]).toEqual([
          true,
          true,
        ]);
    }
  });

  test('reads as if a designer made it', async () => {
    const all = (await once()).levels.map((level) => level.settings);
    const firsts = ELEMENTS.map((element) => all.findIndex((level) => level[element]));
    expect(new Set(firsts).size).toBe(3);
    expect(Math.min(...firsts)).toBeGreaterThan(0);
    expect(Math.max(...firsts)).toBeLessThan(all.length / 2);
    const ideas = all.map((level) => `${orientationsOf(level).sort()[0]} ${!level.goal} ${!level.moveLimit}`);
    expect(ideas.filter((idea, at) => idea === ideas[at - 1])).toEqual([]);
    const wholes = all.map(({ goal, goalScore, moveLimit }, at) => `${ideas[at]} ${goal} ${goalScore} ${moveLimit}`);
    expect(new Set(wholes).size).toBe(all.length);
    for (const { goalScore = 0, moveLimit = 0 } of all) {
      expect(goalScore % (goalScore < 200 ? 10 : goalScore < 1000 ? 50 : 100)).toBe(0);
      expect(moveLimit % (moveLimit < 50 ? 5 : 10)).toBe(0);
    }
  });

  test('is won more often by a stronger player, and is read back whole', async () => {
    const whole = await once();
    const harder = whole.levels.slice(whole.levels.length >> 1);
    const lead = harder.reduce((sum, level) => sum + level.referenceWinRate.value - level.winRate.value, 0);
    expect(lead / harder.length).toBeGreaterThan(0.1);
    expect(parseReport(JSON.stringify(whole))).toEqual(whole);
  });
});

test('walls shut off no cell, form a symmetric pattern, and never repeat when turned or mirrored', () => {
  const drawn = drawWalledFields(parseLevelSizes('2-6,5x4,3x12'), createRandom(1));
  const fields = Array.from({ length: 400 }, () => drawn.next().value);
  expect(new Set(fields.map((field) => orientationsOf(field).sort()[0])).size).toBe(400);
  for (const field of fields) {
    expect(shutOffCells(field)).toBe(0);
    expect(new Set(orientationsOf(field)).size).toBeLessThan(field.walls.includes(',') ? 8 : 9);
  }
  expect([...drawWalledFields(parseLevelSizes('2'), createRandom(1))]).toEqual([]);
});

test('the figures come from games that began after the last choice, and progress only rises', async () => {
  const play = createShardPlayer();
  const [shards, shares] = [[], []];
  let measuredFrom;
  const onProgress = ({ stage, share }) => {
    if (stage === 'measuring') measuredFrom ??= shards.length - 1;
    shares.push(share);
  };
  const listing = async (shard) => {
    const result = await play(shard);
    shards.push({ ...shard, won: result.tally.movesToGoal.count });
    return result;
  };
  const { levels, games } = await campaign(TINY, { runner: { capacity: 1, play: listing }, onProgress });
  const [choosing, measuring] = [shards.slice(0, measuredFrom), shards.slice(measuredFrom)];
  expect(measuring.filter(({ seed }) => choosing.some((shard) => shard.seed === seed))).toEqual([]);
  expect(measuring.filter(({ setup }) => setup.bot === 'greedy').map(({ won, count }) => won / count)).toEqual(
    levels.map(({ winRate }) => winRate.value),
  );
  expect(games).toBe(shards.reduce((sum, { count }) => sum + count, 0));
  expect(shares).toEqual(shares.toSorted((one, other) => one - other));
  expect(shares.at(-1)).toBeCloseTo(1);
});

test('one level lies in the middle of the range, and two at its ends', async () => {
  for (const targets of [[0.575], [0.95, 0.2]]) {
    const { levels } = await campaign({ ...TINY, levels: targets.length });
    expect(levels.map(({ target }) => target)).toEqual(targets);
    for (const { winRate, target } of levels) expect(Math.abs(winRate.value - target)).toBeLessThan(0.06);
  }
});

test('a first level that cannot be plain is owned up to', async () => {
  const made = await campaign({ ...TINY, levels: 2, sizes: 5, minutes: '0.5-1', winRate: '40%-60%' });
  expect(made.levels[0].settings.walls ?? made.levels[0].settings.moveLimit).toBeDefined();
  expect(makeTextReport(made)).toContain('The first level is not plain');
});

test("a fitted player's own pace makes the minutes", async () => {
  const file = { ...JSON.parse(readFileSync('test/stored/player-format-1.json')), movesPerMinute: 20 };
  const bot = parsePlayer(JSON.stringify(file), 'slow');
  const { levels } = await campaign({ ...TINY, levels: 1, minutes: '1-3', bot });
  const [fresh] = (await study({ ...levels[0].settings, bots: [bot], games: 500, seed: 1 })).results;
  expect(fresh.movesToGoal.mean / 20 / levels[0].minutes.mean).toBeCloseTo(1, 1);
});

test.each([
  [{ minutes: '5-9' }, /loses within about [\d.]+ minutes.*larger --sizes/],
  [{ sizes: 3, minutes: '0.4-1' }, /wins in 95% of games, as the easiest is won in about \d+%/],
  [{ minutes: '0.001-0.002' }, /no goal that takes a greedy bot/],
  [{ levels: 200, minutes: '0.1-0.2' }, /too few different levels.*fewer --levels/],
  [{ minutes: '2-2' }, /must span a range/],
  [{ minutes: '1-51' }, /up to 5,000 moves, which is 50 minutes/],
  [{ sizes: '4,3x13' }, /go up to 12, not 3x13/],
  [{ size: 4 }, /no "size"; give "sizes"/],
  [{ walls: '2:2' }, /no "walls"/],
  [{ levels: 0 }, /number of levels/],
  [{ winRate: [0.9, 0.2] }, /low end first/],
  [{ bot: 'casual' }, /did you mean human:casual/],
])('%j is refused with its cause', async (settings, cause) => {
  const error = await campaign({ ...TINY, ...settings }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(twenty48.InputError);
  expect(error.message).toMatch(cause);
});

test('an abort rejects with its reason', async () => {
  const stop = new AbortController();
  const onProgress = () => stop.abort('enough');
  await expect(campaign(TINY, { signal: stop.signal, onProgress })).rejects.toBe('enough');
});

test('the HTML has each field with its walls, a forecast for each level, and no markup from the file', async () => {
  const stored = parseReport(readFileSync(STORED));
  const html = await makeHtmlReport({ ...stored, wanted: { ...stored.wanted, label: '<b>' }, command: '<b>' });
  const fields = [...html.matchAll(/aria-label="([^"]*)"/g)].map(([, spoken]) => spoken);
  const spoken = (grid) => grid.map((row) => row.map((cell) => (cell === '#' ? 'wall' : 'empty')).join(' ')).join('; ');
  expect(fields).toEqual(stored.levels.map(({ settings }) => spoken(gridOf(settings))));
  expect(html.match(/<rect [^>]*opacity=".2"/g)).toHaveLength(stored.levels.length);
  expect(html.match(/New: /g)).toHaveLength(3);
  expect(html).not.toContain('<b>');
});

test.each([
  [(saved) => saved.levels.splice(0), /levels is empty/],
  [(saved) => Object.assign(saved, { format: 2 }), /has format 2/],
  [(saved) => Object.assign(saved.levels[1].settings, { walls: '9:9' }), /levels\[1\]: the wall 9:9 is off/],
  [(saved) => Object.assign(saved.levels[0].settings, { goal: null }), /levels\[0\] has no goal/],
  [(saved) => Object.assign(saved.levels[0].settings, { size: '999' }), /more than 400 cells/],
  [(saved) => Object.assign(saved.levels[0].settings, { movelimit: 50 }), /"movelimit", which is no rule/],
  [(saved) => Object.assign(saved.rules, { undos: 3 }), /levels\[0\] is not played with the undos/],
  [(saved) => Object.assign(saved.levels[2], { winRate: 0.5 }), /levels\[2\].winRate must be an object/],
  [(saved) => Object.assign(saved.levels[2], { target: 50 }), /win rate above 1/],
])('a damaged file is refused: %#', (damage, cause) => {
  const saved = JSON.parse(readFileSync(STORED));
  damage(saved);
  expect(refusal(() => parseReport(JSON.stringify(saved)))).toMatch(cause);
});

test('levels that were moved by hand are numbered anew, and a campaign of Ten Drops is refused', () => {
  const saved = JSON.parse(readFileSync(STORED));
  const { levels } = parseReport(JSON.stringify({ ...saved, levels: [saved.levels[4], saved.levels[0]] }));
  expect(levels).toEqual([
    { ...saved.levels[4], level: 1 },
    { ...saved.levels[0], level: 2 },
  ]);
  expect(refusal(() => parseReport(readFileSync('test/stored/a4cf66a/campaign.json')))).toMatch(/campaign of 2048/);
});

describe('the command', () => {
  test('gives the same campaign on any number of threads, and report shows it again', async () => {
    const cwd = scratchFolder();
    const made = await campaign(TINY);
    const first = tilelab(`2048 campaign ${TINY_FLAGS} --seed 1 --threads 3 --json --out c.json --out c.csv`, { cwd });
    expect(first).toMatchObject({ status: 0, stderr: '' });
    expect(first.stdout).toBe(made.levels.map((level) => `${JSON.stringify(level)}\n`).join(''));
    expect(JSON.parse(readFileSync(join(cwd, 'c.json')))).toEqual(made);
    expect(readFileSync(join(cwd, 'c.csv'), 'utf8')).toMatch(/^level,size,walls,.*\n1,3x\d,,\d+,,,,,0.95,2000,/);
    const repeat = made.command.replace('tilelab ', '');
    expect(tilelab(`${repeat} --threads 1 --out c.json --out c.csv`, { cwd }).stdout).toBe(makeTextReport(made));
    expect(tilelab('2048 report c.json --json --out c.html', { cwd }).stdout).toBe(first.stdout);
    expect(readFileSync(join(cwd, 'c.html'), 'utf8')).toBe(await makeHtmlReport(made));
  });

  test('at Ctrl-C tells its seed and writes nothing, and it replaces no file of another kind', () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'c.json'), readFileSync(STORED));
    const stopped = tilelab('2048 campaign --json --out c.json', { cwd, ...INTERRUPTED });
    expect(stopped).toMatchObject({ status: 130, stdout: '', stderr: expect.stringMatching(/^seed \d+\ninterrupted/) });
    expect(readFileSync(join(cwd, 'c.json'))).toEqual(readFileSync(STORED));
    writeFileSync(join(cwd, 'c.json'), readFileSync('test/stored/a4cf66a/campaign.json'));
    expect(tilelab('2048 campaign --out c.json', { cwd }).stderr).toContain('left as it is');
  });
});
