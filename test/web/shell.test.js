import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, extname } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import {
  alertOn,
  browserTests,
  eventually,
  figure,
  isOnScreen,
  openPage,
  press,
  spokenBlobs,
  spokenField,
} from './browser.js';

const test = browserTests();
const background = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
const storedIn = (page) => page.evaluate(() => localStorage.getItem('tilelab'));

test('a damaged address gets a message, with its markup as text', async () => {
  const page = await openPage('');
  for (const [address, message] of [
    ['#/nowhere', 'there is no view "nowhere"'],
    ['#/2048?seed=<b>7</b>', 'the seed must be a whole number, not "<b>7</b>"'],
    ['#/2048?size=%E0%A4%A', 'the field size must be a whole number'],
    ['#/2048?size=500', 'may have 10,000 cells, not 250,000'],
    ['#/2048?__proto__=1', 'there is no setting "__proto__"'],
    ['#/2048?goal=64&goal=128', 'it gives goal twice'],
    ['#/drops?rules=<i>', 'the rules must be "judge" or "arcade", not "<i>"'],
    ['#/drops?board=401-23', 'the row "401" has 3 cells, not 2'],
  ]) {
    await page.goto(page.url().split('#')[0] + address);
    await eventually(() => alertOn(page)).toContain(message);
    expect(await page.locator('.field:visible').count()).toBe(1);
    expect(await page.locator('main b, main i').count()).toBe(0);
  }
  for (const address of ['#/nowhere', '#/2048?size=1']) {
    await page.goto(page.url().split('#')[0] + address);
    await eventually(() => alertOn(page)).toContain('This address cannot be used');
    await page.goto(page.url());
    await eventually(() => page.getByRole('alert').count()).toBe(0);
  }
});

test("an error about a bot offers only the page's own", async () => {
  const page = await openPage('');
  for (const [address, message] of [
    ['study?bots=clever', /unknown bot "clever"; the page's bots are random, .*expectimax:D\.$/i],
    ['study?bots=mine.py', /unknown bot "mine.py"; the page's bots are random, .*expectimax:D\.$/i],
    ['study?bots=./mine.js', /".\/mine.js" is a file, which only the command line can use; .*expectimax:D\.$/i],
    ['study?bots=casual', /did you mean human:casual\?/],
    ['design?want=clever+win=0-1', /unknown bot "clever"; the page's bots are random, .*expectimax:D\.$/i],
  ]) {
    await page.goto(`${page.url().split('#')[0]}#/${address}`);
    await eventually(() => alertOn(page)).toMatch(message);
  }
});

test.each([1, 2])('games stored in format %i carry on', async (format) => {
  const stored = readFileSync(`test/stored/page-${format}.json`, 'utf8');
  const page = await openPage('', { stored, colorScheme: 'light' });
  expect(await spokenField(page)).toEqual([
    [0, 0, 0, 2],
    [0, 0, 0, 4],
    [0, 4, 16, 8],
  ]);
  await page.getByRole('link', { name: 'Ten Drops' }).click();
  await eventually(() => Promise.all(['Level', 'Tank', 'Clicks'].map((name) => figure(page, name)))).toEqual([2, 1, 2]);
  expect((await spokenBlobs(page)).map((row) => row.join(''))).toEqual(['1331', '4302', '4040', '4143']);
  expect(await background(page)).toBe('rgb(20, 22, 28)');
});

test("a later version's storage is left alone, and damaged storage is replaced", async () => {
  const later = await openPage('', { stored: '{"format":3}' });
  expect(await alertOn(later)).toContain('not keeping your progress');
  expect(await storedIn(later)).toBe('{"format":3}');

  const cut = await openPage('', { stored: '{"format":1,"gam' });
  await eventually(() => storedIn(cut)).toContain('"moves":""');

  const game = { view: '2048', query: 'size=4&goal=2048&spawn=2:1&start-tiles=2&seed=1', progress: { keys: 'L?' } };
  const wrong = await openPage('', { stored: JSON.stringify({ format: 1, games: [game] }) });
  expect(await alertOn(wrong)).toContain('The saved game is damaged');
});

test("the theme is the system's until it is switched", async () => {
  const page = await openPage('', { colorScheme: 'dark' });
  const dark = await background(page);
  await press(page, 'Switch between light and dark');
  await page.reload();
  expect(await background(page)).not.toBe(dark);
  await page.route('**/page.js', (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
  await page.reload();
  expect(await background(page)).not.toBe(dark);
});

test('every view fits a narrow phone, and every control has a name', async () => {
  const page = await openPage('#/replay', { viewport: { width: 320, height: 640 }, hasTouch: true });
  await press(page, 'Try a 2048 session');
  for (const name of ['2048', 'Ten Drops', 'Design', 'Study', 'Replay']) {
    await page.getByRole('link', { name }).click();
    await page.getByRole('heading', { name, level: 1 }).waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBeLessThanOrEqual(320);
    expect(await page.locator('body').ariaSnapshot()).not.toMatch(/- (button|textbox|combobox|slider|link)(?! ")/);
  }
});

test('on a phone, upright or on its side, the field fits and every answer comes on screen', async () => {
  const page = await openPage('#/2048?seed=7', { hasTouch: true });
  const button = (name) => page.getByRole('button', { name });
  const shown = (locator) => eventually(() => isOnScreen(locator)).toBe(true);
  const open = async (name) => {
    await page.getByRole('link', { name }).click();
    await page.getByRole('heading', { name, level: 1 }).waitFor();
    await page.evaluate(() => scrollTo(0, 0));
    await shown(page.locator('.arena .field:visible'));
  };
  await page.getByLabel('Pace').selectOption('slow');
  for (const [width, height] of [
    [390, 720],
    [844, 390],
    [667, 331],
  ]) {
    await page.setViewportSize({ width, height });
    await open('2048');
    expect((await page.getByRole('link', { name: '2048' }).boundingBox()).height).toBeGreaterThanOrEqual(44);
    await press(page, 'Let the bot play');
    await shown(button('Stop the bot'));
    await page.keyboard.press('b');

    await page.getByRole('textbox', { name: 'Size' }).fill('5');
    await page.getByRole('textbox', { name: 'Goal' }).fill('3');
    await press(page, 'Start with these');
    await shown(page.getByRole('alert'));
    await shown(page.getByRole('textbox', { name: 'Goal' }).and(page.locator('[aria-invalid="true"]')));

    await page.goto(page.url().replace(/#.*/, '#/drops?board=42-03'));
    await open('Ten Drops');
    await press(page, 'Solve');
    await shown(button('Next click'));
    await shown(page.locator('.arena .pond'));
  }
});

test('the page works from a folder of another host, workers included', async () => {
  const types = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
  const host = createServer(({ url }, response) => {
    const name = url.endsWith('/') ? 'index.html' : basename(url);
    response.writeHead(200, { 'content-type': types[extname(name)] }).end(readFileSync(`dist/lib/web/${name}`));
  });
  await once(host.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => host.close());
  const page = await openPage('#/2048?seed=7', { base: `http://127.0.0.1:${host.address().port}/some/folder/` });
  await press(page, 'Hint');
  await page.getByText(/^Hint: move/).waitFor();
});
