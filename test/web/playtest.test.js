import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { createBot, createRandom, design, fit, legalMoves, parseGames, parsePlayer } from '../../src/entries/2048.js';
import { scratchFolder, startTilelab } from '../command.js';
import { needProgram } from '../skip.js';
import {
  alertOn,
  browserTests,
  downloaded,
  eventually,
  figure,
  isOnScreen,
  openPage,
  press,
  secondTab,
  spokenField,
} from './browser.js';

const test = browserTests();
const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
const KEYS = { L: 'ArrowLeft', R: 'ArrowRight', U: 'ArrowUp', D: 'ArrowDown' };
const button = (page, name) => page.getByRole('button', { name, exact: true });
const keysOf = (file) => [...parseGames(file)].map(({ moves }) => moves.map(({ key }) => key).join(''));

/** Opens a testers' link on a phone whose clock the test moves, and goes as far as the first game. */
async function joinAs(link, name, options) {
  const page = await openPage(new URL(link).hash, { ...PHONE, base: link.split('#')[0], ...options });
  await page.context().addInitScript(stopClock);
  await page.evaluate(stopClock);
  await page.getByLabel('Your name').fill(name);
  await press(page, 'Start');
  await press(page, 'Play');
  return page;
}

function stopClock() {
  globalThis.clock = 0;
  performance.now = () => globalThis.clock;
}

/** Plays as a simulated tester who takes `ms` for each move, and returns the keys. */
async function play(page, { moves = Infinity, ms = 500 } = {}) {
  const [bot, random] = [createBot('greedy'), createRandom(1)];
  let keys = '';
  while (keys.length < moves) {
    const position = { board: await spokenField(page), score: 0, moves: 0 };
    if (legalMoves(position).length === 0) break;
    const key = bot(position, random);
    await page.evaluate(
      ([key, ms]) => {
        globalThis.clock += ms;
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
      },
      [KEYS[key], ms],
    );
    keys += key;
  }
  return keys;
}

async function startCollector(out, port = 0) {
  const running = startTilelab(['2048', 'playtest', '--size', '5', '--port', `${port}`, '--out', out]);
  await once(running.child.stdout, 'data');
  return { ...running, link: running.output.stdout.trim() };
}

test("from a design to two testers' phones, and on to a design for them at their pace", async () => {
  const search = 'sizes=2x3&goals=16-32&new-tiles=1&seed=1';
  const designer = await openPage(`#/design?want=human:novice+win=0.1-0.9&${search}`, { cores: 2 });
  await button(designer, 'Playtest this').first().click();
  const link = await designer.getByRole('link', { name: /#\/playtest\?size=2x3/ }).getAttribute('href');

  const files = [];
  for (const [name, ms] of Object.entries({ '<b>Ann</b>': 1500, '=Bob': 1000 })) {
    const phone = await joinAs(link, name);
    for (const _ of [1, 2, 3]) {
      await play(phone, { ms });
      await press(phone, 'Play again');
    }
    const buffer = Buffer.from(await downloaded(phone, 'Send my games'));
    files.push({ name: `${files.length}.jsonl`, mimeType: 'text/plain', buffer });
  }
  const expected = await fit(
    files.map(({ buffer }) => buffer),
    { seed: 1 },
  );
  expect(expected.people.map(({ name }) => name)).toEqual(['<b>Ann</b>', '=Bob']);
  expect(expected.movesPerMinute).toSatisfy((pace) => pace > 40 && pace < 60);

  // The files come one by one, and outlast a reload.
  const people = designer.getByRole('table', { name: 'The testers' });
  await designer.locator('.view-design input[type=file]').setInputFiles(files[0]);
  await people.getByText('<b>Ann</b>').waitFor();
  await designer.reload();
  await designer.locator('.view-design input[type=file]').setInputFiles(files[1]);
  await people.getByText('=Bob').waitFor();
  await designer.getByRole('table', { name: /^6 games on 2x3/ }).waitFor();
  expect(await downloaded(designer, 'Save the audience')).toBe(expected.playerFile);

  await press(designer, 'Search again for this audience');
  await designer
    .getByRole('region', { name: 'Recommendation' })
    .getByText(/fitted audience/)
    .first()
    .waitFor();
  await designer.reload();
  const found = JSON.parse(await downloaded(designer, 'Save JSON'));
  const bot = parsePlayer(expected.playerFile, found.wanted[0].bot);
  expect(found).toEqual(
    await design({ want: { bot, win: [0.1, 0.9] }, sizes: '2x3', goals: '16-32', newTiles: '1', seed: 1 }),
  );
  expect(found.wanted[0].pace).toBe(expected.movesPerMinute);

  // Another browser lacks the audience, until it opens its file.
  const other = await openPage(new URL(designer.url()).hash, { cores: 1 });
  expect(await alertOn(other)).toContain(`does not have the audience "${bot.name}"`);
  await other.locator('input[type=file]').setInputFiles({ ...files[0], buffer: Buffer.from(expected.playerFile) });
  expect(JSON.parse(await downloaded(other, 'Save JSON'))).toEqual(found);
});

test('a tester gets only the game, and a hidden tab, a reload and a second tab cost no move and add no time', async () => {
  const page = await joinAs(`${(await openPage('')).url().split('#')[0]}#/playtest?size=5&goal=512`, 'Ann');
  const names = await page
    .locator('a:visible, button:visible')
    .evaluateAll((all) => all.map((one) => one.ariaLabel ?? one.textContent));
  expect(names).toEqual(['Move left', 'Move up', 'Move down', 'Move right', 'Give up']);
  for (const part of [page.locator('.field'), button(page, 'Move down')]) expect(await isOnScreen(part)).toBe(true);

  let keys = await play(page, { moves: 2, ms: 300 });
  await page.keyboard.press('z');
  await page.evaluate(() => {
    for (const [hidden, ms] of [
      [true, 100],
      [false, 20_000],
    ]) {
      globalThis.clock += ms;
      Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }
  });
  keys += await play(page, { moves: 1, ms: 400 });
  await page.reload();
  keys += await play(page, { moves: 1, ms: 600 });
  const tab = await secondTab(page);
  keys += await play(tab, { moves: 1, ms: 700 });
  await eventually(() => figure(page, 'Moves')).toBe(5);
  await press(page, 'Give up');
  await press(page, 'Yes, give up');
  await eventually(() => figure(tab, 'Moves')).toBe(0);

  const file = await downloaded(page, 'Send my games');
  expect(Object.keys(JSON.parse(file)).join()).toBe('format,kind,game,tester,rules,seed,from,keys,ms,score,ending');
  expect(JSON.parse(file)).toMatchObject({ tester: 'Ann', keys, ms: [300, 300, 500, 600, 700], ending: 'unfinished' });
});

test('a tester may undo as the rules allow, and a bad link or name is explained', async () => {
  const lost = await openPage('#/playtest?size=4&hint=yes');
  expect(await alertOn(lost)).toMatch(/^This link cannot be used: there is no setting "hint"/);
  await lost.goto(lost.url().replace('hint=yes', 'undos=1'));
  await press(lost, 'Start');
  expect(await alertOn(lost)).toBe('A name must have 1 to 40 characters.');

  const page = await joinAs(lost.url(), 'Ann');
  const keys = await play(page, { moves: 3 });
  await press(page, 'Undo');
  await page.keyboard.press('z');
  expect(JSON.parse(await downloaded(page, 'Send my games')).keys).toBe(`${keys}Z`);
});

test('the page catches up by itself after its collector was killed, and after its disk was full', async (context) => {
  needProgram('prlimit', context);
  const out = join(scratchFolder(), 'games.jsonl');
  const first = await startCollector(out);
  const page = await joinAs(first.link, 'Ann', { failing: true });
  const allSent = (keys) => page.getByText(`${keys.length} of ${keys.length} moves sent`).waitFor();
  let keys = await play(page, { moves: 10 });
  await allSent(keys);
  const acknowledged = keys;
  keys += await play(page, { moves: 5 });
  first.child.kill('SIGKILL');
  await first.ended;
  keys += await play(page, { moves: 5 });
  await page.getByText('there is no connection').waitFor();
  expect(keysOf(readFileSync(out))).toEqual([expect.stringMatching(`^${acknowledged}`)]);
  expect(keysOf(await downloaded(page, 'Send my games'))).toEqual([keys]);

  const { child, link } = await startCollector(out, new URL(first.link).port);
  expect(link).toBe(first.link);
  await allSent(keys);
  expect(keysOf(readFileSync(out))).toEqual([keys]);

  const limit = (bytes) => execFileSync('prlimit', ['--pid', `${child.pid}`, `--fsize=${bytes}:`]);
  limit(readFileSync(out).length + 10);
  const more = await play(page, { moves: 5 });
  await page.getByText('it cannot store games just now').waitFor();
  expect(keysOf(readFileSync(out))).toEqual([keys]);
  await page.reload();
  limit('unlimited');
  await allSent(keys + more);
  const lines = readFileSync(out, 'utf8').trim().split('\n').map(JSON.parse);
  expect(lines.map((line) => line.keys).join('')).toBe(keys + more);
});

test('a game whose last moves the browser failed to store is not played on after a reload', async () => {
  const out = join(scratchFolder(), 'games.jsonl');
  const page = await joinAs((await startCollector(out)).link, 'Ann');
  let keys = await play(page, { moves: 3 });
  await page.evaluate(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, value) {
      if (key.includes(':game-')) throw new Error('full');
      setItem.call(this, key, value);
    };
  });
  keys += await play(page, { moves: 3 });
  await page.getByText('6 of 6 moves sent').waitFor();
  expect(await alertOn(page)).toContain('not keeping your games');
  await page.reload();
  const next = await play(page, { moves: 8 });
  await eventually(() => keysOf(readFileSync(out))).toEqual([keys, next]);
});
