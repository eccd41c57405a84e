// Drives the served page in a real Chromium.
import { buffer } from 'node:stream/consumers';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, inject, onTestFinished, test } from 'vitest';

/** The address of an empty page of the same origin, from which a test can fill the storage. */
export const BLANK = 'blank.html';
const PATIENCE_MS = 120_000;
const browsing = inject('browsing');
let browser;

/** Connects a test file to the browser of shared-browser.js, and returns the `test` to use in it. */
export function browserTests() {
  if (!browsing) return test.skip;
  beforeAll(async () => {
    browser = await chromium.connect(browsing.endpoint);
  });
  afterAll(() => browser?.close());
  return test;
}

/**
 * Opens an address in a new profile. The test then fails on any console error, or any request that leaves `base`.
 * `cores` is how many the page believes it has, and so how many workers it starts. `failing` allows failed requests.
 */
export async function openPage(address, { base = browsing.url, stored, cores, failing, ...options } = {}) {
  const origins = [{ origin: new URL(base).origin, localStorage: [{ name: 'tilelab', value: stored }] }];
  const context = await browser.newContext({
    reducedMotion: 'reduce',
    storageState: { cookies: [], origins: stored ? origins : [] },
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  if (cores)
    await context.addInitScript((value) => Object.defineProperty(navigator, 'hardwareConcurrency', { value }), cores);
  const faults = [];
  context.on('console', (message) => ['error', 'warning'].includes(message.type()) && faults.push(message.text()));
  context.on('weberror', (fault) => faults.push(fault.error().stack));
  context.on('request', (request) => request.url().startsWith(base) || faults.push(`asked for ${request.url()}`));
  onTestFinished(async () => {
    await context.close();
    expect(faults.filter((text) => !(failing && text.startsWith('Failed to load resource')))).toEqual([]);
  });
  const page = await context.newPage();
  if (address === BLANK)
    await page.route(base + BLANK, (route) =>
      route.fulfill({ contentType: 'text/html', body: '<link rel="icon" href="data:,">' }),
    );
  await page.goto(base + address);
  return page;
}

/** Like `expect`, but asks again until the page has caught up. */
export function eventually(read) {
  return expect.poll(read);
}

export function press(page, name) {
  return page.getByRole('button', { name, exact: true }).click();
}

export async function pressKeys(page, keys, times = 1) {
  for (let round = 0; round < times; round++) for (const key of keys) await page.keyboard.press(key);
}

/** Opens a page's address in another tab of its profile. */
export async function secondTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return tab;
}

/** Whether all of it is in the window, with nothing on top of its middle. */
export function isOnScreen(locator) {
  return locator.evaluate((element) => {
    const { top, right, bottom, left } = element.getBoundingClientRect();
    const isInside = top > -1 && left > -1 && bottom < innerHeight + 1 && right < innerWidth + 1;
    return isInside && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  });
}

/** The figure under a name, such as "Score". */
export async function figure(page, name) {
  return Number((await page.locator(`dt:text-is("${name}") + dd:visible`).textContent()).replaceAll(',', ''));
}

export function alertOn(page) {
  return page.getByRole('alert').first().innerText();
}

/** The field as a screen reader is told it. */
export function spokenField(page) {
  return page
    .getByRole('table', { name: 'The field' })
    .evaluate((table) =>
      [...table.rows].map((row) =>
        [...row.cells].map(({ textContent }) => (textContent === 'wall' ? -1 : Number(textContent) || 0)),
      ),
    );
}

/** The text of the file that a button saves. */
export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return (await buffer(await download.createReadStream())).toString();
}

/** A Ten Drops field, from the names of its buttons. */
export async function spokenBlobs(page) {
  const names = await page.getByRole('button', { name: /^Row / }).evaluateAll((all) => all.map((one) => one.ariaLabel));
  const board = [];
  for (const name of names) {
    const [row, column, size = 0] = name.match(/\d+/g).map(Number);
    board[row - 1] ??= [];
    board[row - 1][column - 1] = size;
  }
  return board;
}
