// Every tap lands where it was aimed.
import { expect } from 'vitest';
import { browserTests, eventually, figure, isOnScreen, openPage, press, pressKeys } from './browser.js';

const test = browserTests();
const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
const button = (page, name) => page.getByRole('button', { name, exact: true });
const placesOf = (page, ...names) => Promise.all(names.map((name) => button(page, name).boundingBox()));

async function tapAt(page, { x, y, width, height }) {
  await page.touchscreen.tap(x + width / 2, y + height / 2);
}

test.each([
  ['2048', '#/2048?move-limit=2&seed=7', (page) => pressKeys(page, [...'as'])],
  [
    'Ten Drops',
    '#/drops?board=10-01&tank=2',
    async (page) => {
      for (const size of [1, 2]) await press(page, `Row 1, column 1: size ${size}`);
    },
  ],
])('in %s, the controls stay where they are while a message comes and goes', async (_, address, playToTheEnd) => {
  const page = await openPage(address, PHONE);
  const [undo] = await placesOf(page, 'Undo');
  await playToTheEnd(page);
  await eventually(() => isOnScreen(page.getByRole('alert'))).toBe(true);
  const places = await placesOf(page, 'Undo', 'New game');
  expect(places[0]).toEqual(undo);

  await tapAt(page, undo);
  await page.getByRole('alert').waitFor({ state: 'detached' });
  await page.mouse.move(0, 0);
  expect((await placesOf(page, 'New game'))[0]).toEqual(places[1]);
  await tapAt(page, undo);
  await eventually(() => button(page, 'Undo').getAttribute('aria-disabled')).toBe('true');
});

test('a tap right after a quick swipe is a click', async () => {
  const page = await openPage('#/2048?seed=7', PHONE);
  const [undo] = await placesOf(page, 'Undo');
  const touch = await page.context().newCDPSession(page);
  for (let round = 0; round < 4; round++) {
    // The events carry their own times, so the swipe is quick on a busy machine too.
    const start = Date.now() / 1000;
    const events = [['touchStart', 320], ...[280, 220, 150, 70].map((x) => ['touchMove', x]), ['touchEnd']];
    for (const [at, [type, x]] of events.entries())
      await touch.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: x ? [{ x, y: 300 }] : [],
        timestamp: start + at / 100,
      });
    await tapAt(page, undo);
    await eventually(() => button(page, 'Redo').getAttribute('aria-disabled')).toBe('false');
    await eventually(() => figure(page, 'Moves')).toBe(0);
  }
});

test('with large text, the tabs stay apart and in the window', async () => {
  const page = await openPage('', { ...PHONE, viewport: { width: 320, height: 720 } });
  const rowsOfTabs = () => page.locator('nav a').evaluateAll((tabs) => new Set(tabs.map((tab) => tab.offsetTop)).size);
  await page.locator('nav').waitFor();
  expect(await rowsOfTabs()).toBe(1);
  await page.addStyleTag({ content: 'nav a { font-size: 28px !important }' });
  for (const tab of await page.locator('nav a').all()) {
    const spare = await tab.evaluate((link) => {
      const text = new Range();
      text.selectNodeContents(link);
      return link.offsetWidth - text.getBoundingClientRect().width;
    });
    expect(spare).toBeGreaterThan(10);
    expect(await isOnScreen(tab)).toBe(true);
  }
});

test('on a phone held sideways, an ending leaves the whole field in view', async () => {
  const page = await openPage('#/2048?move-limit=2&undos=1&seed=7', {
    ...PHONE,
    viewport: { width: 667, height: 331 },
  });
  await pressKeys(page, [...'as']);
  await eventually(() => isOnScreen(page.locator('.banner'))).toBe(true);
  expect(await isOnScreen(page.locator('.stage .field'))).toBe(true);
});

test("a log's disagreement with the rules is in view beside its score", async () => {
  const page = await openPage('#/replay', PHONE);
  const log = '{"board":[[2,2],[0,0]],"score":0}\n{"board":[[4,0],[0,2]],"score":2}\n{"board":[[4,2],[2,0]],"score":2}';
  await page.locator('[type=file]').setInputFiles({ name: 'log.jsonl', mimeType: '', buffer: Buffer.from(log) });
  const note = page.getByText(/^Line 2: the log gives this move 2 points, and the rules 4/);
  for (const part of [note, page.locator('.stats')]) expect(await isOnScreen(part)).toBe(true);
});
