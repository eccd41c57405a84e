import { expect } from 'vitest';
import { study } from '../../src/entries/2048.js';
import { tilelab } from '../command.js';
import { alertOn, browserTests, downloaded, eventually, figure, openPage, press, secondTab } from './browser.js';
import { limitShards, playedShards, watchShards } from './shards.js';

const test = browserTests();

test('a study in the page gives the results of the command line, and so does its link', async () => {
  const flags = '--sizes 3,4x5 --bots random,greedy~0.1,expectimax:1 --games 60 --goal 128 --seed 7 --want-win 20%-60%';
  const expected = JSON.parse(
    tilelab(`2048 study ${flags} --spawn 2:1 --spawn 2:0.5,4:0.5 --new-tiles 1-2 --json`).stdout,
  );
  const page = await openPage('#/study');
  const form = {
    Sizes: '3,4x5',
    Bots: 'random, greedy~0.1, expectimax:1',
    Games: '60',
    Goal: '128',
    Seed: '7',
    'Wanted wins': '20%-60%',
    'Spawn odds': '2:1; 2:0.5,4:0.5',
    'New tiles': '1-2',
  };
  for (const [label, text] of Object.entries(form)) await page.getByLabel(label, { exact: true }).fill(text);
  await press(page, 'Run the study');
  const { results, fits } = JSON.parse(await downloaded(page, 'Save JSON'));
  expect(JSON.stringify({ results, fits })).toBe(JSON.stringify({ results: expected.results, fits: expected.fits }));
  await eventually(() => page.locator('.chart svg').count()).toBe(4);
  expect(await page.getByText('says nothing of skill. For').innerText()).toContain('set the goal to "none".');
  expect(await downloaded(page, 'Save CSV')).toContain('score.mean');
  expect(await downloaded(page, 'Save HTML')).toContain('<svg');

  const shared = await openPage(new URL(page.url()).hash);
  expect(JSON.parse(await downloaded(shared, 'Save JSON')).results).toEqual(results);
});

test('the odds and the goal follow the merge rule and the goal score, in the form and in an address', async () => {
  const rules = { merge: 'fibonacci', walls: '2:2', goalScore: 300, moveLimit: 80, undos: '2x2' };
  const expected = await study({ ...rules, sizes: '4', games: 40, seed: 7 });
  const page = await openPage('#/study');
  const input = (label) => page.getByLabel(label, { exact: true });
  await page.getByText('More rules').click();
  await input('Merge').selectOption('fibonacci');
  await eventually(() => input('Goal').inputValue()).toBe('2584');
  const form = {
    Sizes: '4',
    Games: '40',
    Seed: '7',
    'Points to win': '300',
    'Move limit': '80',
    Undos: '2x2',
  };
  for (const [label, text] of Object.entries(form)) await input(label).fill(text);
  await press(page, 'Row 2, column 2: open');
  await press(page, 'Run the study');
  expect(JSON.parse(await downloaded(page, 'Save JSON')).results).toEqual(expected.results);

  const { hash } = new URL(page.url());
  expect(hash).toBe('#/study?sizes=4&games=40&walls=2:2&merge=fibonacci&move-limit=80&goal-score=300&undos=2x2&seed=7');
  const linked = await openPage(hash.replace('fibonacci', 'FIBONACCI'));
  expect(JSON.parse(await downloaded(linked, 'Save JSON')).results).toEqual(expected.results);
  expect(await linked.getByText('More rules').innerText()).toContain('Merge: Fibonacci · Undos: 2x2 · Move limit: 80');
});

test('a long study shows progress, lets a game be played, and can be cancelled', async () => {
  const page = await openPage('#/study?sizes=4&bots=random&games=1000000000&seed=1', { cores: 2 });
  await page.getByText(/^[1-9][\d,]* of 1,000,000,000 games/).waitFor();
  await page.getByRole('link', { name: '2048' }).click();
  await press(page, 'Move left');
  await press(page, 'Move right');
  await eventually(() => figure(page, 'Moves')).toBeGreaterThan(0);
  await page.getByRole('link', { name: 'Study' }).click();
  await press(page, 'Cancel');
  const { partial, results } = JSON.parse(await downloaded(page, 'Save JSON'));
  expect(partial).toBe(true);
  expect(results[0].games).toBeGreaterThan(0);
  await eventually(() => page.workers().length).toBe(0);
});

test('an address cannot run a program', async () => {
  const page = await openPage('#/study?bots=exec:true');
  expect(await alertOn(page)).toMatch(/^This address cannot be used: "exec:true" is a program/);
});

test('bad settings are refused in words, from an address or from the form, and cost no results', async () => {
  const page = await openPage('#/study?bots=<b>mine</b>');
  expect(await alertOn(page)).toMatch(/^This address cannot be used: .*"<b>mine<\/b>"/);
  await page.getByText('What the bots do').click();
  await page.getByText('greedy Takes the move that scores most now').waitFor();
  await page.getByLabel('Sizes').fill('3');
  await press(page, 'Run the study');
  await page.getByRole('table', { name: 'Results by' }).waitFor();
  await page.getByLabel('Goal').fill('100');
  await press(page, 'Run the study');
  expect(await alertOn(page)).toMatch(/^The goal must be a power of two/);
  expect(await page.getByRole('table').count()).toBe(1);
});

test.each([
  { cores: 2, sizes: '3-42', bots: 'random,greedy,expectimax:1', games: 8 },
  { cores: 16, sizes: '3-8', bots: 'random,greedy,human:expert', games: 40 },
])('sizes $sizes on $cores cores give the results of the command', async ({ cores, sizes, bots, games }) => {
  const page = await openPage('#/study', { cores });
  let workers = 0;
  page.on('worker', () => workers++);
  await page.evaluate(
    (hash) => location.assign(hash),
    `#/study?sizes=${sizes}&bots=${bots}&games=${games}&goal=32&seed=1`,
  );
  const { command, results } = JSON.parse(await downloaded(page, 'Save JSON'));
  expect(results).toEqual(JSON.parse(tilelab(`${command.replace('tilelab ', '')} --json`).stdout).results);
  expect(workers).toBe(cores);
});

const ENDLESS = '#/study?sizes=3&bots=random&games=1000000000&seed=1';
const savedJson = async (page) => JSON.parse(await downloaded(page, 'Save JSON'));
const soFar = (page) => page.getByRole('table', { name: 'Results so far' });

test('partial figures outlast Enter, another study and Back, and a reload, and the link is theirs', async () => {
  const page = await openPage(ENDLESS, { cores: 1, permissions: ['clipboard-read', 'clipboard-write'] });
  await soFar(page).waitFor();
  const address = page.url();
  let workers = 0;
  page.on('worker', () => workers++);
  await page.getByLabel('Games', { exact: true }).press('Enter');
  await press(page, 'Cancel');
  const partial = await savedJson(page);
  expect([partial.partial, partial.results[0].games > 0, workers]).toEqual([true, true, 0]);
  await page.getByText('The command and the link give the whole study').waitFor();

  await page.getByLabel('Games', { exact: true }).fill('5');
  await page.getByLabel('Games', { exact: true }).press('Enter');
  await eventually(async () => (await savedJson(page)).results[0].games).toBe(5);
  await page.goBack();
  await eventually(() => savedJson(page)).toEqual(partial);
  await press(page, 'Copy link');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(address);
  await page.reload();
  expect(await savedJson(page)).toEqual(partial);
  await page.getByRole('link', { name: '--games 5 ' }).click();
  await eventually(async () => (await savedJson(page)).results[0].games).toBe(5);
});

test.each(['hang', 'fail'])('a study whose workers %s keeps its figures, and carries on from them', async (then) => {
  const page = await openPage('#/study');
  await watchShards(page);
  await page.reload();
  await limitShards(page, 2, then);
  await page.evaluate(() => location.assign('#/study?sizes=3&bots=random&games=50000&seed=1'));
  if (then === 'fail') expect(await alertOn(page)).toMatch(/^The study failed: a web worker failed/);
  await page
    .getByRole('table')
    .getByRole('cell', { name: /^[1-9]\d*$/ })
    .first()
    .waitFor();
  await page.reload();
  if (then === 'fail') await press(page, 'Carry on');
  await page.getByRole('heading', { name: 'Results', exact: true }).waitFor();
  expect((await playedShards(page))[0].first).toBeGreaterThan(0);
  expect((await savedJson(page)).results).toEqual(
    (await study({ sizes: '3', bots: ['random'], games: 50000, seed: 1 })).results,
  );
});

test('a study that another tab has finished is taken whole, with its timing', async () => {
  const page = await openPage('#/study');
  const tab = await secondTab(page);
  const saved = [];
  for (const one of [tab, page]) {
    await one.evaluate(() => location.assign('#/study?sizes=3&games=20&seed=1'));
    saved.push(await savedJson(one));
  }
  expect(saved[1]).toEqual(saved[0]);
});

test('a phone sees the wrong input, and the whole of each chart, on the page and in the report', async () => {
  const page = await openPage('#/study?sizes=3-5&games=50&seed=1', { viewport: { width: 390, height: 720 } });
  const report = await downloaded(page, 'Save HTML');
  const expectWholeCharts = async (charts) => {
    await eventually(() => charts.count()).toBeGreaterThan(2);
    for (const chart of await charts.all()) {
      const { x, width } = await chart.boundingBox();
      expect(x + width).toBeLessThan(390);
      expect(width / Number(await chart.getAttribute('width'))).toBeGreaterThan(0.9);
    }
  };
  await expectWholeCharts(page.locator('.chart svg'));
  await page.getByLabel('Sizes').fill('3-x');
  await press(page, 'Run the study');
  expect(await page.locator('[aria-invalid="true"]:focus').inputValue()).toBe('3-x');
  const { y, height } = await page.getByRole('alert').boundingBox();
  expect([y >= 0, y + height <= 720]).toEqual([true, true]);
  await page.goto('about:blank');
  await page.setContent(report);
  await expectWholeCharts(page.locator('svg:visible'));
});
