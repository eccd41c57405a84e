// Retries, slips and faults cost a player of Ten Drops nothing.
import { expect } from 'vitest';
import { alertOn, browserTests, eventually, figure, openPage, press, spokenBlobs } from './browser.js';

const test = browserTests();
const cell = (page, row, column) => page.getByRole('button', { name: `Row ${row + 1}, column ${column + 1}:` });
const earlierGames = (page) => page.getByRole('region', { name: 'Earlier games' }).getByRole('button');

test('the retries of a level are one entry, and push out no other game', async () => {
  const page = await openPage('#/drops?board=12-21');
  await page.goto(page.url().replace(/\?.*/, '?size=4&seed=7'));
  await cell(page, 3, 3).waitFor();
  await page.evaluate(async () => {
    const restart = [...document.querySelectorAll('button')].find((one) => one.textContent === 'Restart level');
    const cells = document.querySelectorAll('[aria-label^="Row "]');
    for (let tries = 0; tries < 42; tries++)
      for (const button of [cells[tries % 16], restart]) {
        button.click();
        await new Promise((resolve) => setTimeout(resolve));
      }
  });
  const listed = async () => (await earlierGames(page).allInnerTexts()).map((text) => text.split('.')[0]);
  await eventually(listed).toEqual(['Last try: level 1, 1 click', 'Your own board, 0 clicks']);
  await earlierGames(page).last().click();
  await eventually(listed).toEqual(['Level 1, 1 click']);
});

test("the solver's clicks outlast a click off the plan, a hint and a reload", async () => {
  const page = await openPage('#/drops?board=403-020-441');
  await press(page, 'Solve');
  await page.getByText(/^Proved: /).waitFor();
  await press(page, 'Next click');
  const step = page.getByText(/^Click 2 of /);
  const next = await step.innerText();
  await page
    .getByRole('button', { name: /^Row (?!.*suggested)/ })
    .first()
    .click();
  await page.getByText('The field is off this plan.').waitFor();
  await press(page, 'Hint');
  await press(page, 'Undo');
  expect(await step.innerText()).toBe(next);
  await page.reload();
  expect(await step.innerText()).toBe(next);
  await press(page, 'Close this message');
  await page.reload();
  await eventually(() => figure(page, 'Clicks')).toBe(1);
  expect(await page.getByRole('list', { name: 'The clicks' }).count()).toBe(0);
});

test("the editor's inputs answer a line that is questioned, and its errors name no flag", async () => {
  const page = await openPage('#/drops?seed=1');
  await page.getByText('Stuck in another app? Paste').waitFor();
  await press(page, 'Edit board');
  await page.getByLabel("The board's text").fill('2 3 5 1\n10\n00\n1 1\n');
  expect(await alertOn(page)).toMatch(/a case for Replay, not a lone board; keep only its rows\./);
  await page.getByLabel("The board's text").fill('Remaining: 3\n41\n14');
  expect(await alertOn(page)).toContain('reword it, or fill in "Tank".');
  await page.getByLabel('Tank', { exact: true }).fill('3');
  await press(page, 'Play it');
  expect([await figure(page, 'Tank'), (await spokenBlobs(page)).join()]).toEqual([3, '4,1,1,4']);
});

test('a level that a failed worker could not make is made on another try', async () => {
  const page = await openPage('#/replay');
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function fail() {
      Worker.prototype.postMessage = postMessage;
      this.dispatchEvent(new Event('error'));
    };
    location.hash = '#/drops?size=3&levels=2&seed=7';
  });
  expect(await alertOn(page)).toContain('Level 1 cannot be made');
  await press(page, 'Try again');
  await page.getByText('Clear the field before the tank runs dry.').waitFor();
});
