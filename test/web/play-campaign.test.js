import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { Playthrough } from '../../src/entries/2048.js';
import {
  alertOn,
  BLANK,
  browserTests,
  eventually,
  figure,
  isOnScreen,
  openPage,
  press,
  pressKeys,
  secondTab,
  spokenField,
} from './browser.js';

const test = browserTests();
const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
const KEY = 'tilelab-campaigns';
const STORED = JSON.parse(readFileSync('test/stored/campaign-format-1.json'));
/** Going round the four keys wins the first two, and loses the third. */
const LEVELS = [
  { size: '4x4', goal: 8 },
  { size: '4x5', walls: '1:1', goalScore: 4, undos: 1 },
  { size: '4x4', goal: 512, moveLimit: 2 },
];

const headingOn = (page) => page.locator('.level-heading h2').textContent();
const upload = (page, name, text) =>
  page
    .locator('.view-campaign input[type=file]')
    .setInputFiles({ name, mimeType: 'application/json', buffer: Buffer.from(text) });

async function openCampaign(page, name, all) {
  const levels = all.map((settings) => ({ ...STORED.levels[0], settings }));
  await upload(page, name, JSON.stringify({ ...STORED, levels }));
  await page.getByText(`This is ${name}.`).waitFor();
}

async function playToTheEnd(page) {
  while ((await page.getByRole('alert').count()) === 0) await pressKeys(page, [...'asdw']);
  return alertOn(page);
}

test('on a phone, the levels are played in order, and a reload loses nothing', async () => {
  const page = await openPage('#/campaign', PHONE);
  await openCampaign(page, 'mine.json', LEVELS);
  expect(await headingOn(page)).toBe('Level 1 of 3Reach 8');
  await page.getByRole('button', { name: 'Level 2' }).dispatchEvent('click');
  expect(await headingOn(page)).toContain('Level 1');
  expect(await playToTheEnd(page)).toContain('Level 1 won');
  const won = await spokenField(page);
  await pressKeys(page, [...'asdwz']);
  await page.reload();
  expect(await spokenField(page)).toEqual(won);
  await eventually(() => isOnScreen(page.getByRole('button', { name: 'Next level' }))).toBe(true);
  await press(page, 'Next level');

  await eventually(() => headingOn(page)).toBe('Level 2 of 3Score 4');
  await page.getByText('New: tiles stop at a wall.').waitFor();
  expect((await spokenField(page))[0][0]).toBe(-1);
  expect(await playToTheEnd(page)).toContain('Level 2 won');
  await page.keyboard.press('n');
  await eventually(() => headingOn(page)).toBe('Level 3 of 3Reach 512 in 2 moves');
  expect(await playToTheEnd(page)).toContain('Move limit reached');
  // A free undo would make every level easier than it was measured to be.
  await page.keyboard.press('z');
  expect(await figure(page, 'Moves left')).toBe(0);
  await press(page, 'Play again');
  await eventually(() => figure(page, 'Moves left')).toBe(2);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('each campaign keeps its progress, under any name and from any tab', async () => {
  const page = await openPage('#/campaign');
  await openCampaign(page, 'one.json', [LEVELS[0], { size: '3x3', goal: 8 }]);
  const tab = await secondTab(page);
  await press(tab, 'Skip this level');
  expect(await playToTheEnd(tab)).toContain('Level 2 won');
  expect(await playToTheEnd(page)).toContain('Campaign complete');

  await openCampaign(page, '<b>two</b>.json', LEVELS);
  await press(page, 'one.json 2 of 2 won');
  await eventually(() => headingOn(page)).toContain('of 2');
  await press(page, '<b>two</b>.json 0 of 3 won');
  await openCampaign(page, 'copy.json', [LEVELS[0], { goal: 8, size: '3' }]);
  expect(await alertOn(page)).toContain('Campaign complete');
});

test('a file that is no campaign is refused, and the game goes on', async () => {
  const page = await openPage('#/campaign');
  await openCampaign(page, 'mine.json', LEVELS);
  for (const [text, cause] of [
    ['{', 'not valid JSON'],
    [readFileSync('test/stored/design-format-1.json'), 'it is a design, not a campaign'],
    [' '.repeat(3e6), 'up to 2 MB'],
  ]) {
    await upload(page, 'bad.json', text);
    await eventually(() => alertOn(page)).toContain(cause);
  }
  expect(await headingOn(page)).toContain('Level 1 of 3');
});

test('stored progress opens whole, a damaged try starts again, and a later format is left as it is', async () => {
  const saved = JSON.parse(readFileSync('test/stored/page-campaigns-1.json'));
  const page = await openPage(BLANK);
  const base = page.url().replace(BLANK, '');
  const openWith = async (value) => {
    await page.goto(base + BLANK);
    await page.evaluate((entry) => localStorage.setItem(...entry), [KEY, JSON.stringify(value)]);
    await page.goto(`${base}#/campaign`);
  };
  await openWith(saved);
  const { settings, game } = saved.campaigns[0].levels[1];
  expect(await spokenField(page)).toEqual(
    Playthrough.start({ ...settings, seed: game.seed }, game.keys).position.board,
  );
  await page.getByRole('button', { name: 'Level 1, won' }).waitFor();

  game.keys = '??';
  await openWith({ ...saved, campaigns: [null, { name: 'x', levels: [{}], shown: 0 }, ...saved.campaigns] });
  expect([await headingOn(page), await figure(page, 'Moves')]).toEqual(['Level 2 of 3Score 500', 0]);

  await openWith({ format: 2 });
  await openCampaign(page, 'mine.json', LEVELS);
  await press(page, 'Skip this level');
  await eventually(() => headingOn(page)).toContain('Level 2');
  expect(await alertOn(page)).toContain('not keeping your progress');
  expect(await page.evaluate((key) => localStorage.getItem(key), KEY)).toBe('{"format":2}');
});

test('a second tab follows the level in play, and adds its moves to it', async () => {
  const page = await openPage('#/campaign');
  await openCampaign(page, 'mine.json', [{ size: '5x5', goal: 512 }]);
  const tab = await secondTab(page);
  await figure(tab, 'Moves');
  await pressKeys(page, [...'asdw'], 3);
  const moves = await figure(page, 'Moves');
  await eventually(() => figure(tab, 'Moves')).toBe(moves);
  await pressKeys(tab, [...'ad']);
  await eventually(() => figure(page, 'Moves')).toBeGreaterThan(moves);
});
