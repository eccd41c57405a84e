// No key, click or second tab destroys progress without a way back.
import { expect } from 'vitest';
import { Playthrough } from '../../src/entries/2048.js';
import {
  alertOn,
  browserTests,
  eventually,
  figure,
  openPage,
  press,
  pressKeys,
  secondTab,
  spokenField,
} from './browser.js';

const test = browserTests();
const shows = (page, keys) =>
  eventually(() => spokenField(page)).toEqual(Playthrough.start({ seed: 7 }, keys).position.board);
const earlierGames = (page) => page.getByRole('region', { name: 'Earlier games' }).getByRole('button');

async function afterFourMoves(options) {
  const page = await openPage('#/2048?seed=7', options);
  await pressKeys(page, [...'asdw']);
  await shows(page, 'LDRU');
  return page;
}

test('Restart, the form and any number of new games each leave a way back', async () => {
  const page = await afterFourMoves();
  await press(page, 'Restart');
  await page.reload();
  await shows(page, '');
  await page.goBack();
  await shows(page, 'LDRU');

  await page.getByLabel('Seed').fill('7');
  await press(page, 'Start with these');
  await page.keyboard.press('a');
  await press(page, 'Go back to it');
  await shows(page, 'LDRU');

  await pressKeys(page, ['n'], 12);
  await page.getByText(/^Your last game is kept: .*4 moves/).waitFor();
  await page.reload();
  await eventually(() => earlierGames(page).count()).toBe(2);
  await earlierGames(page).filter({ hasText: '4 moves' }).click();
  await shows(page, 'LDRU');
});

test('moves that were taken back can be redone, and are kept when play goes another way', async () => {
  const page = await afterFourMoves();
  await pressKeys(page, ['z'], 6);
  await page.reload();
  await pressKeys(page, ['y'], 6);
  await shows(page, 'LDRU');
  await pressKeys(page, [...'zzzzd']);
  await shows(page, 'R');
  await press(page, 'Go to it');
  await shows(page, 'LDRU');

  await pressKeys(page, [...'za']);
  await shows(page, 'LDRL');
  await earlierGames(page).filter({ hasText: 'Before an undo' }).click();
  await shows(page, 'LDRU');
  expect(await page.evaluate(() => localStorage.tilelab)).not.toContain('slip');

  await page.keyboard.press('z');
  await (await secondTab(page)).getByText(/^This carries on your saved game: .*3 moves/).waitFor();
});

test('a link says that it resumes a game, and two tabs that part ways keep both', async () => {
  const page = await afterFourMoves();
  const tab = await secondTab(page);
  await tab.getByText(/^This carries on your saved game: .*4 moves/).waitFor();
  await pressKeys(tab, [...'as']);
  await page.waitForFunction(() => localStorage.tilelab.includes('LDRULD'));
  await page.keyboard.press('s');
  await page.getByText(/The other is kept: .*6 moves/).waitFor();

  const third = await secondTab(page);
  await press(third, 'Start afresh');
  await third.keyboard.press('d');
  await Promise.all([page, tab, third].map((one) => one.reload()));
  await Promise.all([shows(page, 'LDRUD'), shows(tab, 'LDRULD'), shows(third, 'R')]);
});

test('Undo in one tab leaves the other where it was, also after a reload', async () => {
  const page = await afterFourMoves();
  const tab = await secondTab(page);
  await pressKeys(tab, [...'zz']);
  await page.waitForFunction(() => localStorage.tilelab.includes('"undone":2'));
  for (const one of [page, tab]) await one.reload();
  await Promise.all([shows(page, 'LDRU'), shows(tab, 'LD')]);

  await tab.keyboard.press('w');
  await page.waitForFunction(() => localStorage.tilelab.includes('"LDU"'));
  for (const one of [page, tab]) await one.reload();
  await Promise.all([shows(page, 'LDRU'), shows(tab, 'LDU')]);
});

test('the bot does not follow Back into an earlier game', async () => {
  const page = await afterFourMoves();
  await page.getByLabel('Size').fill('2');
  await press(page, 'Start with these');
  await page.getByLabel('Pace').selectOption('fastest');
  await press(page, 'Let the bot play');
  expect(await alertOn(page)).toContain('No move left');
  await page.goBack();
  await shows(page, 'LDRU');
  expect(await page.getByRole('button', { name: 'Let the bot play' }).count()).toBe(1);
});

test('a full storage is reported, and the ways back still work', async () => {
  const page = await afterFourMoves();
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.filling = (localStorage.filling ?? '') + 'x'.repeat(size);
      } catch {}
    }
  });
  await pressKeys(page, [...'asn']);
  expect(await alertOn(page)).toContain('not keeping your progress');
  await press(page, 'Go back to it');
  await shows(page, 'LDRULD');

  await page.evaluate(() => localStorage.removeItem('filling'));
  await page.keyboard.press('n');
  expect(await page.getByRole('alert').count()).toBe(0);
  await page.reload();
  await earlierGames(page).click();
  await eventually(() => figure(page, 'Moves')).toBe(6);
});
