import { expect } from 'vitest';
import { hint, makeHtmlReport, makeSession, Playthrough, record, review, timeline } from '../../src/entries/2048.js';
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
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true };

/** After L, only a 4 lets the game go on, and seed 1 brings a 2. */
const GAMBLE = [
  [512, 256, 32, 8],
  [16, 32, 64, 128],
  [8, 16, 32, 16],
  [0, 2, 8, 4],
];
const ADDRESS = '#/2048?seed=1&board=9853456734540132&score=7000';

test('a hint gives the risk of each move, until a move is made', async () => {
  const page = await openPage(ADDRESS);
  await press(page, 'Hint');
  const risks = page.getByRole('list', { name: 'Risk of each move' });
  const left = Math.round(100 * hint(GAMBLE, { risk: true, seed: 2 }).risks.L);
  await eventually(() => risks.textContent()).toMatch(
    new RegExp(`^left ${left}%up blockeddown (under 1|[12])%right blocked$`),
  );
  await press(page, 'Move down');
  await risks.waitFor({ state: 'detached' });
});

test('on a phone, a lost game is reviewed, and playing on from its mistake leaves it whole', async () => {
  const page = await openPage(ADDRESS, PHONE);
  await press(page, 'Move left');
  await press(page, 'Review');
  const mistake = page.getByRole('region', { name: 'Move 1' });
  expect(await mistake.innerText()).toMatch(/You played left.*Played: ← left.*Better: ↓ down/s);
  await eventually(() => isOnScreen(mistake)).toBe(true);
  expect(await page.evaluate(() => document.activeElement.closest('.card')?.ariaLabel)).toBe('Review');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);

  const lost = Playthrough.start({ seed: 1, from: { board: GAMBLE } }, 'L').session();
  const expected = await review(lost, { seed: 1, spawn: '2:0.9,4:0.1', goal: 2048, startScore: 7000 });
  expect(await downloaded(page, 'Save HTML')).toBe(await makeHtmlReport(expected, undefined, { name: '2048-1.in' }));

  await press(page, 'Play on from here');
  await press(page, 'Move down');
  expect((await spokenField(page))[1][0]).toBe(512);
  await page.getByRole('button', { name: /^7,000 points in 1 move/ }).click();
  expect(await alertOn(page)).toContain('No move left');

  await press(page, 'Play again');
  await eventually(() => figure(page, 'Score')).toBe(0);
  expect((await spokenField(page)).flat().filter(Boolean)).toHaveLength(2);
});

test('in Replay a review can be stopped, marks the slider and the chart, outlasts a reload, and ends with its recording', async () => {
  const page = await openPage('#/replay');
  const whole = record({ bot: 'human:casual', size: 4, goal: null, seed: 5, game: 0 });
  const { stepAt } = timeline(whole);
  const text = makeSession({ board: stepAt(508).position.board, moves: whole.moves.slice(508, 512) });
  await page.getByRole('textbox').fill(text);

  // The workers' script is held back, so that the review cannot end before it is stopped.
  await page.getByRole('button', { name: 'Review' }).waitFor();
  await page.route('**/worker.js', () => {});
  await press(page, 'Review');
  await page.getByRole('progressbar').waitFor();
  await press(page, 'Stop');
  await page.unroute('**/worker.js');
  await press(page, 'Review');

  // It opens at the worst mistake.
  await page.getByRole('region', { name: 'Move 3' }).waitFor();
  expect(await spokenField(page)).toEqual(stepAt(510).position.board);
  await page.getByTitle('Mistake at move 1').click();
  await page.getByRole('region', { name: 'Move 1' }).waitFor();
  await page.locator('[data-move="3"]').click();
  await eventually(() => figure(page, 'Moves made')).toBe(2);

  await page.reload();
  await page.getByRole('region', { name: 'Move 3' }).waitFor();

  // The clock stands still, so only the click can end the playback.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await press(page, 'Play');
  await page.getByTitle('Mistake at move 1').click();
  await page.getByRole('button', { name: 'Play', exact: true }).waitFor();
  await page.clock.resume();
  await eventually(() => figure(page, 'Moves made')).toBe(0);

  await page.getByRole('textbox').fill(makeSession({ board: GAMBLE, moves: [] }));
  await page.getByText('Finds the moves that put this game at risk.').waitFor();
  expect(await page.getByTitle(/^Mistake/).count()).toBe(0);
});

test('a review is kept by its game: through an edit, another review, the same file again and a new tab', async () => {
  const page = await openPage('#/replay', { viewport: { width: 1280, height: 800 } });
  const text = makeSession(Playthrough.start({ seed: 1, from: { board: GAMBLE } }, 'L').session());
  const open = (tab) =>
    tab
      .locator('input[type=file]')
      .setInputFiles({ name: 'lost.in', mimeType: 'text/plain', buffer: Buffer.from(text) });
  const mistake = (tab) => tab.getByRole('region', { name: 'Move 1' });
  await open(page);
  const tab = await secondTab(page);

  await page.getByRole('button', { name: 'Review' }).waitFor();
  await page.route('**/worker.js', () => {}, { times: 1 });
  await press(page, 'Review');
  await page.getByRole('progressbar').waitFor();
  await page.reload();
  await page.getByText('The reload cut the review off').waitFor();
  await eventually(() => isOnScreen(mistake(page))).toBe(true);
  await page.getByText('Before move 1 of 1, which was a mistake.').waitFor();
  expect(await mistake(page).innerText()).toContain('the very next tile ends the game');

  await page.getByRole('textbox').fill(`${text} `);
  await page.getByText('This text holds').waitFor();
  await mistake(page).waitFor();
  await page.getByRole('textbox').fill(makeSession({ board: GAMBLE, moves: [] }));
  await press(page, 'Review');
  await page.getByText('No move to review').waitFor();
  for (const one of [page, tab]) {
    await open(one);
    await mistake(one).waitFor();
  }
  expect(await downloaded(tab, 'Save HTML')).toContain('2048 review of lost.in');
});

test('an address whose board does not fit the field says so', async () => {
  const page = await openPage('#/2048?size=3&board=9853456734540132');
  expect(await alertOn(page)).toContain('the board must be 9 digits');
});

test("the page's hint, review and playing on keep the game's goal, rules and score", async () => {
  const page = await openPage('#/2048?size=4&seed=7&start-tiles=3&board=aa21354712564321&score=900');
  await press(page, 'Hint');
  await page.getByText('This move wins.').waitFor();
  const risks = page.getByRole('list', { name: 'Risk of each move' });
  await eventually(() => risks.textContent()).toBe('left under 1%up blockeddown blockedright under 1%');
  await press(page, 'Move left');
  await press(page, 'Review this game');
  await page.getByText('No clear mistake').waitFor();
  expect(await downloaded(page, 'Save HTML')).toContain('was won after 1 move on 4x4, with 2,948 points');
  await page.reload();
  await press(page, 'Play on from here');
  await eventually(() => page.url()).toMatch(/\?size=4x4&start-tiles=3&seed=\d+&board=\w+&score=900$/);
});
