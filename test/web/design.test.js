import { expect } from 'vitest';
import { design } from '../../src/entries/2048.js';
import { tilelab } from '../command.js';
import { alertOn, browserTests, downloaded, eventually, isOnScreen, openPage, press, spokenField } from './browser.js';
import { limitShards, playedShards, watchShards } from './shards.js';

const test = browserTests();
const SMALL = '#/design?want=random+win=0.3-0.7&sizes=3x4&goals=64-128&new-tiles=2&seed=1';
const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true };
const savedJson = async (page) => JSON.parse(await downloaded(page, 'Save JSON'));
const recommendation = (page) => page.getByRole('region', { name: 'Recommendation' });

test("the form gives the command's design, and a button plays it", async () => {
  const wants = '--want human:novice,win=7%-100%,minutes=0-1.5 --want human:2500';
  const flags = '--sizes 2x3 --goals 8-16 --new-tiles 2 --pace 60 --seed 7';
  const expected = JSON.parse(tilelab(`2048 design ${wants} ${flags} --json`).stdout);
  const page = await openPage('#/design');
  await press(page, 'Add a kind of player');
  await press(page, 'Add a kind of player');
  await press(page, 'Remove player 1');
  await page.getByLabel('Who plays').last().selectOption('By average score…');
  await page.getByText('More settings').click();
  const form = {
    'Lowest share': '7%',
    'Most minutes': '1,5',
    'Average score': '2,500',
    'Field sizes': '2x3',
    'Goal tiles': '8-16',
    'New tiles': '2',
    Pace: '60',
    Seed: '7',
  };
  for (const [name, text] of Object.entries(form)) await page.getByRole('textbox', { name }).first().fill(text);
  await press(page, 'Find the rules');
  expect(await savedJson(page)).toEqual(expected);
  expect(await downloaded(page, 'Save HTML')).toContain(`<code>${page.url().split('#')[0]}#/2048?size=2x3`);

  await press(page, 'Play no. 2');
  await eventually(async () => (await spokenField(page)).map((row) => row.length)).toEqual([3, 3]);
  expect(page.url()).toMatch(new RegExp(`new-tiles=2&goal=${expected.designs[1].goal}&`));
});

test('the form shows the goals and odds that Fibonacci tiles get, and its walls are drawn by tapping', async () => {
  const settings = { sizes: '3,3x4', newTiles: '3', merge: 'fibonacci', walls: '1:1,2:4', seed: 1 };
  const expected = await design({ ...settings, want: 'random win=0-1', goals: '13' });
  const page = await openPage('#/design?want=random+win=0-1&sizes=2&goals=8&new-tiles=3&seed=1', PHONE);
  const input = (name) => page.getByRole('textbox', { name, exact: true });
  await recommendation(page).waitFor();
  await page.getByText('More settings').tap();
  await input('Goal tiles').fill('256-16384');
  await page.getByLabel('Merge').selectOption('fibonacci');
  await eventually(() => input('Goal tiles').inputValue()).toBe('144-6765');
  expect(await input('Spawn odds').inputValue()).toBe('1:0.9,2:0.1');

  await input('Goal tiles').fill('256-16384');
  await press(page, 'Find the rules');
  expect(await alertOn(page)).toMatch(/^Each goal must be a Fibonacci number/);
  for (const part of [input('Goal tiles'), page.getByRole('alert')]) expect(await isOnScreen(part)).toBe(true);

  // The typed wall lies outside the cells that both sizes have, and outlasts the tap.
  for (const [name, text] of Object.entries({ 'Goal tiles': '13', 'Field sizes': '3,3x4', 'Fixed walls': '2:4' }))
    await input(name).fill(text);
  await page.getByRole('button', { name: 'Row 1, column 1' }).tap();
  await press(page, 'Find the rules');
  await page.waitForURL(/&goals=13&new-tiles=3&walls=1:1,2:4&merge=fibonacci&seed=1$/);
  await eventually(() => page.locator('.design .wall').count()).toBe(2);
  expect(await savedJson(page)).toEqual(expected);

  await page.goto(`${page.url()}&move-limits=false`);
  await eventually(() => alertOn(page)).toContain('move-limits must be yes or no');
});

test('a range of scores is an audience, whose thirds are shown', async () => {
  const page = await openPage('#/design?want=human:3000-9000+win=0-1&sizes=2x3&goals=32&new-tiles=1&seed=1');
  await page.getByText('By thirds, weakest first').waitFor();
  await page.getByLabel('The weakest average').fill('12,000');
  await press(page, 'Find the rules');
  expect(await alertOn(page)).toBe('Put the lower score first: 9,000 to 12,000.');
  await page.getByLabel('The strongest average').fill('14000');
  await press(page, 'Find the rules');
  await eventually(() => recommendation(page).textContent()).toContain('An audience that scores 12,000 to 14,000 wins');
});

test('a result outlasts Enter, a game and Back, and a reload, without being searched for again', async () => {
  const page = await openPage(SMALL);
  const found = await savedJson(page);
  let workers = 0;
  page.on('worker', () => workers++);
  await page.getByLabel('Most minutes').press('Enter');
  await press(page, 'Play these rules');
  await page.getByRole('table', { name: 'The field' }).waitFor();
  await page.goBack();
  expect(await savedJson(page)).toEqual(found);
  await page.reload();
  expect(await savedJson(page)).toEqual(found);
  await page.goto(page.url().replace(/\?.*/, ''));
  await page.getByRole('link', { name: 'Random bot: 30% to 70% won' }).click();
  expect(await savedJson(page)).toEqual(found);
  expect(workers).toBe(0);
});

test('a search stays in sight at another address, and Stop keeps the best so far', async () => {
  // On the larger field no game ever ends.
  const endless = `sizes=3,30&new-tiles=1&goals=64,${2 ** 40}&max-seconds=9999`;
  const page = await openPage(`#/design?want=random+win=0-1&${endless}&seed=1`, PHONE);
  await page.getByText(/^Trying out rules: [1-9]/).waitFor();
  await page.evaluate(() => location.assign('#/design'));
  const elsewhere = page.getByRole('region', { name: 'A search is still running' });
  await eventually(() => isOnScreen(elsewhere)).toBe(true);
  await elsewhere.getByRole('link').click();
  await page.getByRole('region', { name: 'Searching' }).waitFor();
  await press(page, 'Stop');
  await page.getByText(/^The search ended early/).waitFor();
  await eventually(() => page.evaluate(() => document.activeElement.className)).toContain('answer');
  const { partial, designs } = await savedJson(page);
  expect([partial, designs.length > 0]).toEqual([true, true]);
  await eventually(() => page.workers().length).toBe(0);

  await press(page, 'Carry on');
  await page.evaluate(() => location.assign('#/design'));
  await elsewhere.getByRole('button', { name: 'Stop' }).click();
  await elsewhere.waitFor({ state: 'detached' });
  await eventually(() => page.evaluate(() => document.activeElement.className)).toContain('answer');
});

test('a running search shows its best rules so far as unconfirmed, and Stop keeps them', async () => {
  const page = await openPage('#/design', PHONE);
  await watchShards(page);
  await page.reload();
  await limitShards(page, 1, 'hang');
  await page.evaluate((address) => location.assign(address), SMALL);
  const best = page.getByRole('region', { name: 'Best so far' });
  await best.getByText('Unconfirmed').waitFor();
  const shown = await best.innerText();
  expect(shown).toMatch(/Unconfirmed.*flatters its picks/s);
  expect(await isOnScreen(best.getByText('A 3x4 field'))).toBe(true);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(PHONE.viewport.width);
  await press(page, 'Stop');
  const [{ goal, confirmed, players }] = (await savedJson(page)).designs;
  expect(confirmed).toBe(false);
  expect(shown).toContain(`A 3x4 field with the goal ${goal} and 2 new tiles`);
  expect(shown).toMatch(`${Math.round(100 * players[0].winRate.value)}% of ${players[0].games} games`);
  expect(await best.count()).toBe(0);
});

test('a wrong input is named and takes the focus, and costs no result', async () => {
  const page = await openPage(SMALL);
  await recommendation(page).waitFor();
  const focused = () => page.locator('[aria-invalid="true"]:focus').inputValue();
  await page.getByLabel('Lowest share').fill('80');
  await press(page, 'Find the rules');
  expect([await alertOn(page), await focused()]).toEqual(['Put the lower share of wins first: 70 to 80.', '80']);
  await page.getByLabel('Lowest share').fill('70');
  await press(page, 'Find the rules');
  expect(await alertOn(page)).toMatch(/^No rules can be shown to give exactly 70% wins/);
  await page.getByLabel('Lowest share').fill('30');
  await page.getByText('More settings').click();
  await page.getByLabel('Goal tiles').fill('<b>100</b>');
  await page.getByText('More settings').click();
  await press(page, 'Find the rules');
  expect(await alertOn(page)).toMatch(/^Each goal must be a power of two.*"<b>100<\/b>"/);
  expect(await focused()).toBe('<b>100</b>');
  expect(await recommendation(page).count()).toBe(1);

  await page.goto(page.url().replace('win=', 'wins='));
  await eventually(() => alertOn(page)).toMatch(/^This address cannot be used: .*not "wins"/);
});

test('a search that a reload or a failure cuts off keeps its games, and ends as if it had not been', async () => {
  const page = await openPage('#/design');
  await watchShards(page);
  await page.reload();
  await limitShards(page, 1, 'fail');
  await page.evaluate((address) => location.assign(address), SMALL);
  expect(await alertOn(page)).toMatch(/^The search failed: a web worker failed/);
  expect((await savedJson(page)).designs.length).toBeGreaterThan(0);

  await limitShards(page, 1, 'hang');
  await press(page, 'Find the rules');
  await eventually(() => page.evaluate(keptSearch)).toEqual({ underWay: true, shards: 2 });
  const before = await playedShards(page);
  await page.reload();
  await eventually(async () => (await savedJson(page)).partial).toBe(false);
  const found = await design({ want: 'random win=0.3-0.7', sizes: '3x4', goals: '64-128', newTiles: 2, seed: 1 });
  expect(await savedJson(page)).toEqual(found);
  for (const shard of before) expect(await playedShards(page)).not.toContainEqual(shard);
});

test('a search that its time limit ends says so, and carries on under any limit, also after newer searches', async () => {
  const page = await openPage('#/design');
  await watchShards(page);
  await page.clock.install();
  await page.reload();
  const playOneShardUntilTimeIsUp = async (start, shards) => {
    await limitShards(page, 1, 'hang');
    await start();
    await eventually(() => page.evaluate(keptSearch).catch(() => {})).toEqual({ underWay: true, shards });
    const ended = page.getByRole('button', { name: 'Carry on' });
    await eventually(() => page.clock.fastForward(900_000).then(() => ended.count())).toBe(1);
  };
  await playOneShardUntilTimeIsUp(() => page.evaluate((to) => location.assign(to), `${SMALL}&max-seconds=900`), 1);
  await page.getByText(/^The search reached its time limit of 900 seconds/).waitFor();
  await playOneShardUntilTimeIsUp(() => press(page, 'Carry on'), 2);

  await limitShards(page, 1e9, 'hang');
  const others = page.getByRole('region', { name: 'Your other searches' }).getByRole('link');
  for (let seed = 1; seed <= 6; seed++) {
    await page.evaluate(
      (to) => location.assign(to),
      `#/design?want=random+win=0-1&sizes=2&goals=8&new-tiles=1&seed=${seed}`,
    );
    await eventually(() => others.count()).toBe(seed);
    await recommendation(page).waitFor();
  }
  await others.last().click();
  await page.getByRole('button', { name: 'Carry on' }).waitFor();
  await page.getByText('More settings').click();
  await page.getByLabel('Time limit').fill('2000');
  await press(page, 'Find the rules');
  await eventually(async () => (await savedJson(page)).partial).toBe(false);
  const shards = (await playedShards(page)).map((shard) => JSON.stringify(shard));
  expect(new Set(shards).size).toBe(shards.length);
  expect(await others.count()).toBe(6);
});

test("advice names the form's inputs, and says that an exact wish cannot be met", async () => {
  const page = await openPage('#/design?want=random+win=0.9-0.99&sizes=3&goals=128&new-tiles=1&seed=1');
  const advice = await recommendation(page).innerText();
  expect(advice).toMatch(/\(Field sizes: 3x4\).*\(Goal tiles: 64\).*wish to \d+%–99% won/s);
  expect(advice).not.toMatch(/--|=/);
  await page.goto(page.url().replace('0.9-', '0.99-'));
  await page.getByText('wish is for one exact figure').waitFor();
});

/** In the page. */
async function keptSearch() {
  const resultOf = (request) =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  const database = await resultOf(indexedDB.open('tilelab'));
  const [{ underWay, tallies }] = await resultOf(database.transaction('searches').objectStore('searches').getAll());
  return { underWay, shards: tallies.size };
}
