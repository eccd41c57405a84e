import { expect } from 'vitest';
import { campaignLevel, click, solve } from '../../src/entries/drops.js';
import { tilelab } from '../command.js';
import { alertOn, browserTests, downloaded, eventually, figure, openPage, press, spokenBlobs } from './browser.js';

const test = browserTests();
const cell = (page, row, column) => page.getByRole('button', { name: `Row ${row + 1}, column ${column + 1}:` });

test("the solver's clicks clear a pasted board", async () => {
  const board = 'tank 6\n[[4,0,3],[0,2,0],[4,4,1]]';
  const { clicks, tank } = JSON.parse(tilelab('drops solve --json', { input: board }).stdout);
  const page = await openPage('#/drops');
  await press(page, 'Edit board');
  await page.getByLabel("The board's text").fill('1 2\n3 <b>');
  expect(await alertOn(page)).toMatch(/^Line 2: .*"<b>"/);
  await page.getByLabel("The board's text").fill(board);
  await press(page, 'Solve it');
  await page.getByRole('heading', { name: 'Cleared' }).waitFor();
  expect((await spokenBlobs(page)).flat()).toEqual(Array(9).fill(0));
  expect([await figure(page, 'Clicks'), await figure(page, 'Tank')]).toEqual([clicks.length, tank]);
  const saved = await downloaded(page, 'Save case');
  expect(tilelab('drops replay', { input: saved }).stdout).toBe(`${tank}\n000\n000\n000\n`);
});

test('hints lead to the next level, which gets the tank and outlasts a reload', async () => {
  const settings = { seed: 7, rules: 'arcade', size: 4, burst: 5, tank: 10 };
  const { clicks, tank } = await solve(campaignLevel(settings, 1));
  const page = await openPage('#/drops?size=4&seed=7');
  for (const _ of clicks) {
    await press(page, 'Hint');
    await page.getByRole('button', { name: /suggested/ }).click();
  }
  await press(page, 'Next level');
  await page.reload();
  expect([await figure(page, 'Level'), await figure(page, 'Tank')]).toEqual([2, tank]);
  expect(await spokenBlobs(page)).toEqual(campaignLevel(settings, 2).board);
});

test.each(['arcade', 'judge'])('the keyboard alone plays and undoes under %s rules', async (rules) => {
  const start = {
    board: [
      [0, 4],
      [2, 4],
    ],
    tank: 5,
    burst: 5,
    rules,
  };
  const page = await openPage(`#/drops?rules=${rules}&tank=5&board=04-24`);
  await page.getByRole('button', { name: 'Switch between' }).focus();
  for (const key of ['Tab', 'Enter', 'ArrowUp', 'ArrowDown', 'Space', 'z', 'ArrowRight', 'Enter']) {
    await page.keyboard.press(key);
  }
  const { board, tank } = click(click(start, 0, 0).state, 1, 1).state;
  await eventually(async () => [await spokenBlobs(page), await figure(page, 'Tank')]).toEqual([board, tank]);
});

test('drops fly tick by tick', async () => {
  const page = await openPage('#/drops?board=404-000-004', { reducedMotion: 'no-preference' });
  await page.locator('.pond').evaluate((pond) => {
    window.dropCounts = [];
    const note = () => window.dropCounts.push(pond.querySelectorAll('.drop').length);
    new MutationObserver(note).observe(pond, { childList: true, subtree: true });
  });
  await cell(page, 0, 0).click();
  await page.getByRole('heading', { name: 'Cleared' }).waitFor();
  const { ticks } = click(
    {
      board: [
        [4, 0, 4],
        [0, 0, 0],
        [0, 0, 4],
      ],
      tank: 10,
      burst: 5,
      rules: 'arcade',
    },
    0,
    0,
  );
  expect(await page.evaluate(() => window.dropCounts)).toEqual([
    ...ticks.slice(1).map(({ drops }) => drops.length),
    0,
    0,
  ]);
});

test('a board drawn by clicks that cannot be cleared says so, and runs dry', async () => {
  const page = await openPage('#/drops?tank=1&board=44-44');
  await press(page, 'Edit board');
  await press(page, 'Empty it');
  await cell(page, 1, 0).dblclick();
  await press(page, 'Solve it');
  await page.getByText('A tank of 1 cannot clear this field.').waitFor();
  expect(page.url()).toContain('board=00-20');
  await cell(page, 1, 0).click();
  expect(await alertOn(page)).toContain('The tank is empty');
});
