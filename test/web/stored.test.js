// test/stored/page-a4cf66a/ is all that a tab of that release had stored, after it had used every view.
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { createShardPlayer, design, Playthrough, study } from '../../src/entries/2048.js';
import {
  BLANK,
  browserTests,
  downloaded,
  eventually,
  figure,
  openPage,
  press,
  spokenBlobs,
  spokenField,
} from './browser.js';
import { playedShards, watchShards } from './shards.js';

const test = browserTests();
const readStored = (name) => JSON.parse(readFileSync(`test/stored/page-a4cf66a/${name}.json`, 'utf8'));
const [LOCAL, SESSION, DATABASE] = ['local-storage', 'session-storage', 'database'].map(readStored);
const DESIGNS = JSON.parse(LOCAL['tilelab-designs']).results;
const savedJson = async (page) => JSON.parse(await downloaded(page, 'Save JSON'));
const listed = (page, title, role) => page.getByRole('region', { name: title }).getByRole(role);

/** Runs in the page. In the JSON of the database, a `Map` or a `Uint8Array` is an object with that one key. */
async function restore({ local, session, database }) {
  Object.assign(localStorage, local);
  Object.assign(sessionStorage, session);
  const { version, stores } = JSON.parse(database, (_, value) =>
    value?.Map ? new Map(value.Map) : value?.Uint8Array ? Uint8Array.from(value.Uint8Array) : value,
  );
  const request = indexedDB.open('tilelab', version);
  request.onupgradeneeded = () => {
    for (const [name, entries] of Object.entries(stores)) {
      const store = request.result.createObjectStore(name, { keyPath: 'key' });
      store.createIndex('time', 'time');
      for (const entry of entries) store.put(entry);
    }
  };
  await new Promise((resolve) => request.addEventListener('success', resolve));
  request.result.close();
}

/** Opens an address in a tab that has the release's storage. A blank page of the same origin fills it first. */
async function openStored(address, { local = LOCAL, database = DATABASE } = {}) {
  const page = await openPage(BLANK);
  await page.evaluate(restore, { local, session: SESSION, database: JSON.stringify(database) });
  await watchShards(page);
  await page.goto(new URL(`./${address}`, page.url()).href);
  return page;
}

test('the links of the release lead to its saved games, with the moves taken back and the theme', async () => {
  const page = await openStored('#/2048?size=3x4&goal=256&spawn=2:0.5,4:0.5&start-tiles=3&new-tiles=2&seed=7');
  const settings = { size: '3x4', goal: 256, spawn: '2:0.5,4:0.5', startTiles: 3, newTiles: 2, seed: 7 };
  const shows = (game) => eventually(() => spokenField(page)).toEqual(game.position.board);
  await shows(Playthrough.start(settings, 'LDRULDR'));
  await press(page, 'Redo');
  await shows(Playthrough.start(settings, 'LDRULDRU'));
  expect(await page.evaluate(() => document.documentElement.style.colorScheme)).toBe('dark');

  await page.goto(page.url().replace(/\?.*/, '?size=4&goal=2048&spawn=2:0.9,4:0.1&start-tiles=2&seed=8'));
  await shows(Playthrough.start({ seed: 8 }, 'LDRU'));
  await page.waitForURL(/#\/2048\?seed=8$/);
  expect(await listed(page, 'Earlier games', 'button').count()).toBe(1);
});

test('the editor is still open on its draft, over the level in play', async () => {
  const page = await openStored('#/drops?rules=arcade&size=4&burst=5&levels=2&seed=7');
  expect(await page.getByLabel("The board's text").inputValue()).toBe(JSON.parse(SESSION['tilelab-board-draft']).text);
  await press(page, 'Cancel');
  await eventually(() => figure(page, 'Clicks')).toBe(1);
  expect([await figure(page, 'Tank'), (await spokenBlobs(page)).flat().join('')]).toEqual([4, '4230034324014223']);
});

test('the recordings and the review of the one in view are there', async () => {
  const page = await openStored('#/replay');
  await page.getByText('2048-7.in holds a 2048 game of 7 moves').waitFor();
  await page.getByRole('img', { name: 'Risk over the game' }).waitFor();
  await press(page, 'Play on from here');
  await page.waitForURL(/size=3x4&spawn=2:0.5,4:0.5&new-tiles=2&/);
  await page.goBack();
  await listed(page, 'Your other recordings', 'button').click();
  await page.getByText('drops.in holds 1 Ten Drops case').waitFor();
});

test('a finished study is shown without play, and an unfinished one resumes', async () => {
  const [finished, unfinished] = DATABASE.stores.studies;
  const page = await openStored(`#/study?${finished.query}`);
  const rules = { goal: 64, spawns: ['2:1', '2:0.5,4:0.5'], startTiles: 3, newTiles: 2, maxMoves: 500 };
  const expected = await study({ ...rules, sizes: '3', bots: ['greedy'], games: 40, seed: 1 });
  expect(await savedJson(page)).toEqual({ ...expected, timing: finished.timing });
  expect(await playedShards(page)).toEqual([]);

  await listed(page, 'Your other studies', 'link').click();
  await page.getByText('--games 40 ').and(page.getByRole('link')).waitFor();
  await eventually(async () => (await savedJson(page)).results[0].games).toBe(50000);
  const whole = await study({ sizes: '3', bots: ['random'], games: 50000, goal: 128, startTiles: 3, seed: 1 });
  expect((await savedJson(page)).results).toEqual(whole.results);
  expect((await playedShards(page))[0].first).toBe(unfinished.tallies[0].games);
  expect(await listed(page, 'Your other studies', 'link').count()).toBe(1);
});

test('a finished design is shown without play, and an unfinished search plays only the shards that it lacks', async () => {
  const finished = DESIGNS.find((result) => !result.design.partial);
  const page = await openStored(`#/design?${finished.query}`);
  expect(await savedJson(page)).toMatchObject(finished.design);
  await eventually(() => page.evaluate(() => localStorage.getItem('tilelab-designs'))).toBeNull();
  await page.reload();
  expect(await savedJson(page)).toMatchObject(finished.design);
  expect(await playedShards(page)).toEqual([]);

  const needed = [];
  const playShard = createShardPlayer();
  const play = async (shard, options) => {
    needed.push(shard);
    return playShard(shard, options);
  };
  const settings = { want: 'random win=0.3-0.7', sizes: '3x4', goals: '64-128', newTiles: 2, seed: 2 };
  const expected = await design(settings, { runner: { capacity: 1, play } });
  await page.getByRole('listitem').filter({ hasText: 'unfinished' }).getByRole('link').click();
  await eventually(() => savedJson(page)).toEqual(expected);
  expect(await playedShards(page)).toHaveLength(needed.length - DATABASE.stores.searches[0].tallies.Map.length);
});

test('searches that differ only in their time limit become one, with the games of both', async () => {
  const [search] = DATABASE.stores.searches;
  const half = (at) => ({ Map: search.tallies.Map.filter((_, place) => place % 2 === at) });
  const withLimit = (seconds) => search.key.replace('&seed', `&max-seconds=${seconds}&seed`);
  const searches = [5, 7].map((seconds, at) => ({ ...search, key: withLimit(seconds), tallies: half(at) }));
  const page = await openStored(`#/design?${withLimit(900)}`, {
    local: {},
    database: { version: 1, stores: { ...DATABASE.stores, searches } },
  });
  expect((await savedJson(page)).partial).toBe(false);
  const played = (await playedShards(page)).map((shard) => JSON.stringify(shard));
  expect(search.tallies.Map.length).toBeGreaterThan(1);
  expect(search.tallies.Map.filter(([shard]) => played.includes(shard))).toEqual([]);
});

test('damaged entries do not hold up the upgrade of the others', async () => {
  const results = [null, { query: 'seed=5' }, { query: 'seed=6', design: { engine: 1 } }, ...DESIGNS];
  const studies = [{ key: 'a', time: 1, query: 'sizes=x' }, ...DATABASE.stores.studies];
  const page = await openStored('#/design', {
    local: { 'tilelab-designs': JSON.stringify({ format: 1, results }) },
    database: { version: 1, stores: { ...DATABASE.stores, studies } },
  });
  await eventually(() => listed(page, 'Your other searches', 'link').count()).toBe(2);
  await page.getByRole('link', { name: 'Study', exact: true }).click();
  await eventually(() => listed(page, 'Your other studies', 'link').count()).toBe(2);
});

test("a later version's database is left alone, and a design says that it is not saved", async () => {
  const page = await openStored(`#/design?${DESIGNS[0].query}`, { database: { ...DATABASE, version: 99 } });
  await page.getByText('This browser is not keeping the result').waitFor();
  expect((await savedJson(page)).partial).toBe(false);
  expect(await page.evaluate(() => indexedDB.databases())).toEqual([{ name: 'tilelab', version: 99 }]);
});
