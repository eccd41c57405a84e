import { expect } from 'vitest';
import { BOTS } from '../../src/2048/bots/table.js';
import { Playthrough } from '../../src/entries/2048.js';
import { tilelab } from '../command.js';
import {
  alertOn,
  browserTests,
  downloaded,
  eventually,
  figure,
  openPage,
  press,
  pressKeys,
  spokenField,
} from './browser.js';

const test = browserTests();

async function replayOfSaved(page) {
  return JSON.parse(tilelab('2048 replay --json', { input: await downloaded(page, 'Save session') }).stdout);
}

test('a game played by keys, saved and replayed by the command line has the score on the page', async () => {
  const page = await openPage('#/2048?size=4x5&spawn=2:0.5,8:0.5&seed=7');
  await pressKeys(page, ['ArrowLeft', 'ArrowDown', 'ArrowRight', 'w', 'a', 'z', 'ArrowUp'], 6);
  const { score, moves, board } = await replayOfSaved(page);
  expect(score).toBeGreaterThan(100);
  expect([await figure(page, 'Score'), await figure(page, 'Moves')]).toEqual([score, moves]);
  expect(await spokenField(page)).toEqual(board);
});

test('the form starts a game whose address gives another browser the same one', async () => {
  const page = await openPage('');
  await page.getByLabel('Size').fill('1');
  await press(page, 'Start with these');
  expect(await alertOn(page)).toMatch(/^Each side of the field must be from 2/);
  await page.getByLabel('Size').fill('3x6');
  await page.getByLabel('Starting tiles').fill('9');
  await page.keyboard.press('Enter');
  await page.waitForURL(/size=3x6.*seed=\d+$/);
  const other = await openPage(new URL(page.url()).hash);
  expect(await spokenField(other)).toEqual(await spokenField(page));
  await pressKeys(page, ['ArrowLeft', 'ArrowUp']);
  await eventually(() => figure(page, 'Moves')).toBeGreaterThan(0);
});

test('several new tiles appear, are spoken and are saved, and only then does the address name them', async () => {
  const page = await openPage('#/2048?seed=7');
  await page.waitForURL(/#\/2048\?seed=7$/);
  await page.getByLabel('New tiles').fill('3');
  await page.getByLabel('Seed').fill('7');
  await page.keyboard.press('Enter');
  await page.waitForURL(/new-tiles=3&seed=7$/);
  await pressKeys(page, [...'as']);
  await page.getByText(/^Moved down\..* New \d on row \d, column \d(, and \d on row \d, column \d){2}\.$/).waitFor();
  expect(await page.locator('.tile.appearing').count()).toBe(3);
  const { position } = Playthrough.start({ seed: 7, newTiles: 3 }, 'LD');
  expect(await replayOfSaved(page)).toMatchObject(position);
  await page.reload();
  expect(await spokenField(page)).toEqual(position.board);
});

test('a reload keeps the game, and so does going back to it from a new one', async () => {
  const page = await openPage('#/2048?seed=7');
  await pressKeys(page, [...'asdw']);
  const { board } = Playthrough.start({ seed: 7 }, 'LDRU').position;
  await eventually(() => spokenField(page)).toEqual(board);
  await page.reload();
  expect(await spokenField(page)).toEqual(board);
  await press(page, 'New game');
  await eventually(() => figure(page, 'Moves')).toBe(0);
  await page.goBack();
  await eventually(() => spokenField(page)).toEqual(board);
});

test('a swipe on a phone makes one move', async () => {
  const page = await openPage('#/2048?seed=7', { viewport: { width: 360, height: 700 }, hasTouch: true });
  await page.locator('.field').waitFor();
  const touch = await page.context().newCDPSession(page);
  for (const [type, y] of [['touchStart', 220], ...[260, 320, 400].map((to) => ['touchMove', to]), ['touchEnd']]) {
    await touch.send('Input.dispatchTouchEvent', { type, touchPoints: y ? [{ x: 180, y }] : [] });
  }
  await eventually(() => spokenField(page)).toEqual(Playthrough.start({ seed: 7 }, 'D').position.board);
});

test('a win stays announced through more moves, and one on the last move is still a win', async () => {
  const page = await openPage('#/2048?size=2&goal=4&spawn=2:1&start-tiles=4&seed=1');
  await pressKeys(page, [...'as']);
  expect(await figure(page, 'Moves')).toBe(2);
  expect(await alertOn(page)).toMatch(/4 reached\s+It took 1 move\./);
  await press(page, 'Keep going');
  expect(await figure(page, 'Goal reached')).toBe(4);

  await page.goto(page.url().replace(/\?.*/, '?size=3x3&goal=64&seed=640'));
  await eventually(() => figure(page, 'Moves')).toBe(0);
  await pressKeys(page, [...'asdw'], 9);
  expect(await alertOn(page)).toMatch(/64 reached\s+No move left\. 312 points/);
  const [field, banner] = await Promise.all(['.field', '.banner.titled'].map((one) => page.locator(one).boundingBox()));
  expect(banner.y).toBeGreaterThan(field.y + field.height);
  await page.keyboard.press('Escape');
  expect(await page.getByRole('alert').count()).toBe(0);

  await page.goto(page.url().replace(/\?.*/, '?size=2&seed=1'));
  await eventually(() => figure(page, 'Moves')).toBe(0);
  await pressKeys(page, [...'asdw'], 6);
  expect(await alertOn(page)).toMatch(/^No move left/);
});

test('the keys play after a menu is used and on a Cyrillic layout, but a menu reached by Tab keeps them', async () => {
  const page = await openPage('#/2048?seed=7');
  await page.getByText('Player', { exact: true }).click();
  await page.getByLabel('Player').selectOption('greedy');
  await page.getByText('Takes the move that scores most now').waitFor();
  await page.keyboard.press('ArrowLeft');
  const keyboard = await page.context().newCDPSession(page);
  await keyboard.send('Input.dispatchKeyEvent', { type: 'keyDown', key: 'ы', code: 'KeyS' });
  await pressKeys(page, ['Tab', 'ArrowDown']);
  expect(await page.getByLabel('Pace').inputValue()).toBe('fastest');
  expect(await page.getByLabel('Player').inputValue()).toBe('greedy');
  expect(await spokenField(page)).toEqual(Playthrough.start({ seed: 7 }, 'LD').position.board);
});

test.each([
  ['no-preference', ['grow', 'pop', 'slide']],
  ['reduce', []],
])('with a motion preference of %s, a merge animates with %j', async (reducedMotion, expected) => {
  const page = await openPage('#/2048?size=2&spawn=2:1&start-tiles=4&seed=1', { reducedMotion });
  await press(page, 'Move left');
  await page.locator('.merged').first().waitFor();
  const names = await page
    .locator('.tile, .tile span')
    .evaluateAll((all) => all.map((element) => getComputedStyle(element).animationName).join());
  expect(['grow', 'pop', 'slide'].filter((name) => names.includes(name))).toEqual(expected);
});

test('a bot plays to the goal and waits there, and a hint names the best move', async () => {
  const page = await openPage('#/2048?goal=64&seed=7');
  await page.getByLabel('Pace').selectOption('fastest');
  await press(page, 'Let the bot play');
  expect(await alertOn(page)).toContain('64 reached');
  await press(page, 'Stop the bot');
  await press(page, 'Keep going');
  const position = await replayOfSaved(page);
  expect(position).toMatchObject({ topTile: 64, score: await figure(page, 'Score') });
  await page.keyboard.press('h');
  const best = JSON.parse(tilelab('2048 hint --json', { input: JSON.stringify(position.board) }).stdout).move;
  await page.getByText(`Hint: move ${{ L: 'left', R: 'right', U: 'up', D: 'down' }[best]}.`).waitFor();
});

test("every bot of the page's menu has a description", () => {
  for (const { menu, descriptions = {} } of BOTS) expect(Object.keys(descriptions)).toEqual(Object.keys(menu));
});
