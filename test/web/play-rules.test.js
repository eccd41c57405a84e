// Walls, Fibonacci tiles, move limits, score goals and undos in the play view, and in all that it leads to.
import { expect } from 'vitest';
import {
  createBot,
  createRandom,
  makeHtmlReport,
  makeSession,
  Playthrough,
  replay,
  review,
  timeline,
} from '../../src/entries/2048.js';
import { colourOf } from '../../src/study/review/report/field.js';
import {
  alertOn,
  browserTests,
  downloaded,
  eventually,
  figure,
  isOnScreen,
  openPage,
  press,
  pressKeys,
  spokenField,
} from './browser.js';

const test = browserTests();
const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true };
const input = (page, name) => page.getByRole('textbox', { name, exact: true });
const isOff = async (page, name) =>
  (await page.getByRole('button', { name, exact: true }).getAttribute('aria-disabled')) === 'true';
const figures = (page, ...names) => Promise.all(names.map((name) => figure(page, name)));
const goTo = (page, query) => page.goto(page.url().replace(/#.*/, `#/2048?${query}`));
const shows = (page, { position }) => eventually(() => spokenField(page)).toEqual(position.board);

test('on a phone, a designer draws walls and sets every rule, and plays with all of them in view', async () => {
  const page = await openPage('#/2048?seed=7', PHONE);
  expect(await input(page, 'Walls').isVisible()).toBe(false);
  await page.getByText('More rules').click();
  await input(page, 'Size').fill('4x5');
  for (const cell of ['3, column 5', '1, column 1', '2, column 2', '1, column 1'])
    await page.getByRole('button', { name: `Row ${cell}` }).tap();
  await pressKeys(page, ['ArrowRight', 'ArrowDown']);
  expect(await figure(page, 'Moves')).toBe(0);
  expect(await input(page, 'Walls').inputValue()).toBe('2:2,3:5');
  await page.getByLabel('Merge').selectOption('fibonacci');
  await eventually(() => input(page, 'Goal').inputValue()).toBe('2584');
  for (const [name, text] of Object.entries({
    'Move limit': '1200',
    'Points to win': '15000',
    Undos: '3x2',
    Seed: '7',
  }))
    await input(page, name).fill(text);
  await press(page, 'Start with these');
  await page.waitForURL(/\?size=4x5&walls=2:2,3:5&merge=fibonacci&move-limit=1200&goal-score=15000&undos=3x2&seed=7$/);

  await pressKeys(page, [...'asdwzs']);
  const settings = {
    size: '4x5',
    walls: '2:2,3:5',
    merge: 'fibonacci',
    moveLimit: 1200,
    goalScore: 15000,
    undos: '3x2',
    seed: 7,
  };
  const game = Playthrough.start(settings, 'LDRUZD');
  await shows(page, game);
  await page.reload();
  await shows(page, game);
  expect(await figures(page, 'Moves left', 'Undos left', 'Goal score')).toEqual([1197, 2, 15000]);
  for (const part of ['.stats', '.stage .field']) expect(await isOnScreen(page.locator(part))).toBe(true);
  expect(await page.locator('.stage .wall').count()).toBe(2);
  expect(await downloaded(page, 'Save session')).toBe(makeSession(game.session()));
  await press(page, 'New game');
  await page.getByText(/^Your last game is kept: .*3 moves/).waitFor();
});

test('an address names only what differs from the defaults under its rules, and bad rules show their cause', async () => {
  const page = await openPage('#/2048?merge=Fibonacci&goal=2584&spawn=1:0.9,2:0.1&undos=0&seed=7');
  await page.waitForURL(/\?merge=fibonacci&seed=7$/);
  expect(await figure(page, 'Goal')).toBe(2584);
  for (const [query, cause] of [
    ['merge=fibonacci&goal=2048', 'the goal must be a Fibonacci number'],
    ['goal=2048&goal-score=500', 'a goal tile or a goal score, not both'],
    ['walls=5:1', 'the wall 5:1 is off the 4x4 field'],
    ['size=2&walls=1:1,1:2,2:1', 'the walls leave room for 1 of the 2 starting tiles'],
    ['size=2&walls=1:1&board=1100', 'the wall 1:1 is on a cell that holds a 2'],
    ['size=2&board=1100&undos=1&undos-left=2', 'the number of undos left must be'],
    ['size=2&board=1100&moves-left=2', 'without a move limit'],
  ]) {
    await goTo(page, query);
    await eventually(() => alertOn(page)).toContain(cause);
  }

  await goTo(page, 'walls=4:4&seed=1');
  await eventually(() => page.locator('.wall').count()).toBe(1);
  await input(page, 'Size').fill('3');
  await press(page, 'Start with these');
  expect(await alertOn(page)).toContain('The wall 4:4 is off the 3x3 field');
});

test('under the rule, an undo is counted, draws chance afresh and is not given back by a reload', async () => {
  const page = await openPage('#/2048?undos=1&seed=7');
  await pressKeys(page, [...'zaz']);
  expect(await figures(page, 'Moves', 'Undos left')).toEqual([0, 0]);
  expect(await isOff(page, 'Redo')).toBe(true);
  await page.reload();
  await pressKeys(page, [...'az']);
  const [game, first] = ['LZL', 'L'].map((keys) => Playthrough.start({ undos: 1, seed: 7 }, keys));
  expect(game.position.board).not.toEqual(first.position.board);
  await shows(page, game);
  expect(await isOff(page, 'Undo')).toBe(true);
});

test('the ending says why the game ended, and offers an undo only if one is left', async () => {
  const page = await openPage('#/2048?move-limit=2&undos=1&seed=7');
  await pressKeys(page, [...'asd']);
  expect(await alertOn(page)).toMatch(/^Move limit reached\s+The goal of 2048 was missed\. \d+ points in 2 moves/);
  await press(page, 'Take it back');
  await page.keyboard.press('s');
  expect(await page.locator('.banner button').allInnerTexts()).toEqual(['Review', 'Play again', '']);

  await goTo(page, 'size=2&spawn=2:1&start-tiles=4&goal-score=8&move-limit=1');
  await eventually(() => figure(page, 'Goal score')).toBe(8);
  await page.keyboard.press('a');
  expect(await alertOn(page)).toMatch(/^8 points reached/);
  await pressKeys(page, [...'sh']);
  await page.getByText(/^Hint: move/).waitFor();

  await goTo(page, 'size=2&walls=1:2,2:1');
  await eventually(() => alertOn(page)).toMatch(/^No move left\s+No tile can slide or merge/);
});

test('the bot takes a win that its taste would pass over, and spends the undos when it is stuck', async () => {
  const board = [
    [0, 8, 0],
    [0, 8, 0],
    [0, 0, 0],
  ];
  expect(createBot('ordered', { goal: 16 })({ board, score: 0, moves: 0 }, createRandom(1))).toBe('L');
  const page = await openPage('#/2048?size=3&goal=16&board=030030000&seed=1');
  await page.getByLabel('Player').selectOption('ordered');
  await page.getByLabel('Pace').selectOption('fastest');
  await press(page, 'Let the bot play');
  expect(await alertOn(page)).toMatch(/^16 reached\s+It took 1 move\./);

  await goTo(page, 'size=2x3&walls=1:1&merge=fibonacci&undos=2x2&seed=1');
  await eventually(() => figure(page, 'Undos left')).toBe(2);
  await press(page, 'Let the bot play');
  expect(await alertOn(page)).toMatch(/^No move left/);
  expect(await figure(page, 'Undos left')).toBe(0);
});

test('a saved report colours tiles by its merge rule, even those that both rules have', async () => {
  const board = [
    [2, 8],
    [8, 0],
  ];
  const reviewed = await review({ board, moves: [], rules: { merge: 'fibonacci' } }, { seed: 1 });
  const mistake = { move: 1, played: 'R', best: 'D', risk: 1, bestRisk: 0.5, points: null, board };
  const html = await makeHtmlReport({ ...reviewed, mistakes: [mistake] });
  expect(html).toContain(colourOf(8, 'fibonacci'));
  expect(html).not.toContain(colourOf(8, 'doubling'));
});

test('a review and its replay keep the rules, and playing on keeps the moves and undos that were left', async () => {
  const rules = 'walls=2:2&merge=fibonacci&move-limit=4&goal-score=900&undos=2';
  const page = await openPage(`#/2048?size=3&${rules}&seed=7&board=220000005&score=100`);
  const from = {
    board: [
      [2, 2, 0],
      [0, 0, 0],
      [0, 0, 8],
    ],
    score: 100,
  };
  const settings = { size: 3, walls: '2:2', merge: 'fibonacci', moveLimit: 4, goalScore: 900, undos: 2, seed: 7, from };
  const game = Playthrough.start(settings, 'LRZDRU');
  const colourOfEight = () =>
    page
      .locator('.tile:visible', { hasText: /^8$/ })
      .first()
      .evaluate(({ style }) => style.getPropertyValue('--colour'));
  expect(await colourOfEight()).toBe(colourOf(8, 'fibonacci'));
  await pressKeys(page, [...'adzsdw']);
  await shows(page, game);
  const session = await downloaded(page, 'Save session');
  expect(session).toMatch(/^# rules merge=fibonacci move-limit=4 goal-score=800 undos=2\n/);
  expect(replay(session).score).toBe(game.position.score - 100);

  await press(page, 'Review');
  expect(await downloaded(page, 'Save HTML')).toContain('lost at its move limit');
  expect(await colourOfEight()).toBe(colourOf(8, 'fibonacci'));
  await page.getByText(/^Note: .* a player with no undo left\.$/).waitFor();
  await page.keyboard.press('End');
  await eventually(() => isOff(page, 'Play on from here')).toBe(true);
  await page.keyboard.press('Home');
  await page.getByText(/with Fibonacci tiles, a limit of 4 moves, 2 undos, and a goal of 900 points/).waitFor();
  await page.keyboard.press('ArrowRight');
  await page.getByText(/^Move 1 of 4/).waitFor();
  await press(page, 'Play on from here');
  await page.waitForURL(
    new RegExp(`\\?size=3x3&${rules}&seed=\\d+&board=\\w{9}&score=\\d+&moves-left=3&undos-left=1$`),
  );
  await shows(page, timeline(session).stepAt(1));
  expect(await figures(page, 'Moves left', 'Undos left')).toEqual([3, 1]);
  await press(page, 'New game');
  await eventually(() => figures(page, 'Moves left', 'Undos left')).toEqual([4, 2]);
});
