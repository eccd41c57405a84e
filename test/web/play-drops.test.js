import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { ratedLevel } from '../../src/drops/campaign/campaign.js';
import { planCampaign } from '../../src/drops/campaign/plan.js';
import { campaign, campaignLevel, click, solve } from '../../src/entries/drops.js';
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
  secondTab,
  spokenBlobs,
} from './browser.js';

const test = browserTests();
const cell = (page, row, column) => page.getByRole('button', { name: `Row ${row + 1}, column ${column + 1}:` });

test("the solver's clicks are numbered, wait to be stepped through, and clear a pasted board", async () => {
  const board = 'tank 6\n[[4,0,3],[0,2,0],[4,4,1]]';
  const { clicks, tank } = JSON.parse(tilelab('drops solve --json', { input: board }).stdout);
  const page = await openPage('#/drops');
  await press(page, 'Edit board');
  await page.getByLabel("The board's text").fill('1 2\n3 <b>');
  expect(await alertOn(page)).toMatch(/^Line 2: .*"<b>"/);
  await page.getByLabel("The board's text").fill(board);
  await page.clock.install();
  await press(page, 'Solve it');
  await page.getByText(`Click 1 of ${clicks.length}:`).waitFor();
  await page.clock.runFor(5000);
  expect(await figure(page, 'Clicks')).toBe(0);
  await press(page, 'Next click');
  expect(await figure(page, 'Clicks')).toBe(1);
  const plan = page.getByRole('region', { name: 'Solver' });
  expect(await plan.locator('li').allInnerTexts()).toEqual(clicks.map(([r, c]) => `row ${r + 1}, column ${c + 1}`));
  expect((await plan.locator('.blob').allInnerTexts()).join('')).toBe('432441');
  for (const [at, [row, column]] of clicks.entries()) {
    const numbers = await plan.locator(`.turns[style="--row: ${row}; --column: ${column};"]`).innerText();
    const runs = numbers.split(', ').map((run) => run.split('–').map(Number));
    expect(
      runs.some(([first, last = first]) => first <= at + 1 && at + 1 <= last),
      numbers,
    ).toBe(true);
  }
  await press(page, 'Previous click');
  expect(await figure(page, 'Clicks')).toBe(0);
  await press(page, 'Play the clicks');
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

test("rated levels are the campaign's, each with its own tank, and open at once when saved", async () => {
  const [first] = (await campaign({ size: 3, seed: 7, levels: 2 })).levels;
  const page = await openPage('#/drops?size=3&levels=2&seed=7');
  await eventually(() => spokenBlobs(page)).toEqual(first.board);
  expect(await figure(page, 'Tank')).toBe(first.tank);
  for (const [row, column] of first.solution) await cell(page, row, column).click();
  await press(page, 'Next level');
  await page.getByText('Clear the field before the tank runs dry.').waitFor();
  const second = await ratedLevel(planCampaign({ size: 3, seed: 7 }), 2);
  expect([await spokenBlobs(page), await figure(page, 'Tank')]).toEqual([second.board, second.tank]);
  await cell(page, ...second.solution[0]).click();
  await page.reload();
  expect([await figure(page, 'Level'), await figure(page, 'Clicks')]).toEqual([2, 1]);
  expect(await spokenBlobs(page)).toEqual(click(second, ...second.solution[0]).state.board);
});

test('settings that allow no rated level say why, and offer the unrated ones', async () => {
  const page = await openPage('#/drops?size=3&tank=500&levels=2&seed=7');
  await page.getByText(/every board is easier/).waitFor();
  await press(page, 'Play unrated levels');
  expect(page.url()).toMatch(/tank=500&seed=7$/);
  expect(await figure(page, 'Tank')).toBe(500);
});

test("the solver's card says that empty cells were tried", async () => {
  const page = await openPage('#/drops?board=0430-1202-2444-4044');
  await press(page, 'Solve');
  await page.getByText('cannot be cleared in fewer than 2 clicks, even by clicks on empty cells').waitFor();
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

test('a stored draft is played with another tank, and leaves the levels their size and tank', async () => {
  const page = await openPage('#/drops?size=4&tank=7&seed=7');
  const draft = readFileSync('test/stored/board-draft-1.json', 'utf8');
  await page.evaluate((stored) => localStorage.setItem('tilelab-board-draft', stored), draft);
  await press(page, 'Edit board');
  expect(await page.getByLabel('Tank').inputValue()).toBe('3');
  await page.getByLabel('Tank').fill('many');
  expect(await alertOn(page)).toContain('The tank must be a whole number');
  await page.getByLabel('Tank').fill('2');
  await press(page, 'Play it');
  expect(await figure(page, 'Tank')).toBe(2);
  await cell(page, 0, 0).click();
  await press(page, 'Play the levels');
  expect([await figure(page, 'Tank'), (await spokenBlobs(page)).length]).toEqual([7, 4]);
  await page.getByRole('button', { name: /^Your own board, 1 click/ }).click();
  await page.keyboard.press('n');
  await page.waitForURL(/size=4&tank=7&levels=2&seed=\d+$/);
});

test("the editor's draft outlasts a click on the picture, a reload, another tab and Escape", async () => {
  const page = await openPage('#/drops?seed=7');
  const text = page.getByLabel("The board's text");
  await press(page, 'Edit board');
  await text.fill('123\n4x');
  await cell(page, 0, 0).click();
  await press(page, 'Empty it');
  await text.pressSequentially('12');
  for (const name of ['Undo', 'Undo', 'Undo', 'Redo']) await press(page, name);
  expect(await text.inputValue()).toBe('123\n4x');

  const tab = await secondTab(page);
  await press(tab, 'Edit board');
  expect(await tab.getByLabel("The board's text").inputValue()).toBe('123\n4x');
  await tab.getByLabel("The board's text").fill('1');
  await page.reload();
  expect(await text.inputValue()).toBe('123\n4x');
  await text.press('Escape');
  await press(page, 'Edit board');
  expect(await text.inputValue()).toBe('123\n4x');
  await press(page, 'Use the board in play');
  expect(await text.inputValue()).toMatch(/\n242422\n/);
  expect(await page.evaluate(() => localStorage['tilelab-board-draft'])).toContain('"text":"1"');

  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await press(page, 'Empty it');
  expect(await alertOn(page)).toContain('not keeping the draft');
});

test('a banner and the field never take input that was meant for the other', async () => {
  const [first] = (await solve(campaignLevel({ seed: 3, rules: 'arcade', size: 6, burst: 5, tank: 10 }, 1))).clicks;
  const page = await openPage('#/drops?seed=3', { viewport: { width: 390, height: 720 } });
  await cell(page, ...first).focus();
  await pressKeys(page, ['Enter', 'Enter']);
  expect(await alertOn(page)).toContain('Level 1 cleared');
  await press(page, 'Try it again');
  expect(await figure(page, 'Clicks')).toBe(0);
  await press(page, 'Go back to it');
  await page.evaluate(() => {
    window.clicksHeard = 0;
    document.addEventListener('click', () => window.clicksHeard++);
  });
  await page.getByRole('button', { name: 'Next level' }).dblclick();
  expect(await page.evaluate(() => window.clicksHeard)).toBe(1);
  await page.keyboard.press('Enter');
  expect([await figure(page, 'Level'), await figure(page, 'Clicks')]).toEqual([2, 0]);
});

test('during a chain a tap does nothing, and drops that share a cell lie apart', async () => {
  const page = await openPage('#/drops?board=404-000-404', { reducedMotion: 'no-preference' });
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await cell(page, 0, 0).click();
  await cell(page, 1, 1).click();
  expect(await figure(page, 'Clicks')).toBe(1);

  // Two drops reach the far corner in the same tick.
  const inCorner = page.locator('.drop[style*="--row: 2; --column: 2"]');
  await eventually(() => page.clock.runFor(50).then(() => inCorner.count())).toBe(2);
  const [one, other] = await inCorner.evaluateAll((drops) =>
    drops.map((drop) => {
      const { translate } = getComputedStyle(drop, '::before');
      const [x, y = 0] = translate.split(' ').map((share) => Number.parseFloat(share) / 100);
      const turn = new DOMMatrix().rotate(Number.parseFloat(getComputedStyle(drop).rotate) || 0);
      return turn.transformPoint({ x, y }).toJSON();
    }),
  );
  expect(Math.hypot(one.x - other.x, one.y - other.y), 'in widths of a drop').toBeGreaterThan(1);
});

test('a paste in the editor changes only what it states, also after a reload', async () => {
  const page = await openPage('#/drops?rules=judge&size=3&seed=1');
  await press(page, 'Edit board');
  await page.getByLabel('Tank', { exact: true }).fill('3');
  await page.getByLabel("The board's text").fill('41\n14');
  await page.reload();
  await press(page, 'Play it');
  await eventually(() => page.url()).toMatch(/rules=judge.*tank=3&.*board=41-14/);
});

test('a bonus goes from the editor to the address, the solver, a reload and the replay', async () => {
  const page = await openPage('#/drops?size=2&seed=1&bonus=2,4,...');
  await page.getByText('A click earns a drop for every 2 bursts in its chain.').waitFor();
  await press(page, 'Edit board');
  await page.getByLabel("The board's text").fill('tank 1\n440\n000\n004');
  await page.getByLabel('Clear bonus').fill('many');
  expect(await alertOn(page)).toMatch(/clear bonus must be a whole number/);
  await page.getByLabel('Clear bonus').fill('7');
  await press(page, 'Solve it');
  await page.getByText('2 clicks, leaving 7 drops. Proved best.').waitFor();
  expect(page.url()).toContain('bonus=2,4,...&clear-bonus=7');
  await cell(page, 0, 0).click();
  await page.reload();
  await cell(page, 2, 2).click();
  await eventually(() => figure(page, 'Tank')).toBe(7);

  const saved = await downloaded(page, 'Save case');
  expect(saved).toMatch(/^# rules arcade, bonus 2,4,..., clear bonus 7\n/);
  await page.goto(page.url().replace(/#.*/, '#/replay'));
  await page.locator('textarea:visible').fill(saved);
  const bonus = page.getByRole('textbox', { name: 'Bonus', exact: true });
  await eventually(() => bonus.inputValue()).toBe('2,4,...');
  await eventually(() => figure(page, 'Final tank')).toBe(7);
  await bonus.fill('1,');
  expect(await alertOn(page)).toMatch(/must be a list like/);
  await bonus.fill('1,...');
  await eventually(() => figure(page, 'Final tank')).toBe(9);
});

test('rated levels are made for the bonus in the settings', async () => {
  const page = await openPage('#/drops?size=4&seed=1');
  await page.getByLabel('Bonus', { exact: true }).fill('none');
  await page.getByLabel('Seed').last().fill('3');
  await press(page, 'Start with these');
  const level = await ratedLevel(planCampaign({ size: 4, seed: 3, bonus: 'none' }), 1);
  await eventually(() => spokenBlobs(page)).toEqual(level.board);
  await page.reload();
  for (const [row, column] of level.solution) await cell(page, row, column).click();
  await eventually(() => figure(page, 'Tank')).toBe(level.tank - level.clicks + 1);
});
