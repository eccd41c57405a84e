// Drives the served page in a real Chromium.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { CLI } from '../command.js';

const NAMES = process.env.CHROMIUM ? [process.env.CHROMIUM] : ['chromium', 'chromium-browser', 'google-chrome'];
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const NO_BROWSER = "Chromium is not on PATH or named by $CHROMIUM, so the page's tests cannot run";
const PATIENCE_MS = 30_000;

const executablePath = NAMES.flatMap((name) =>
  (process.env.PATH ?? '').split(delimiter).map((folder) => resolve(folder, name)),
).find((path) => existsSync(path));

let server;
let served;
let browser;

/** Starts the server and the browser for a test file, and returns the `test` to use in it. */
export function browserTests() {
  if (!executablePath && !process.env.CI) {
    process.stderr.write(`Skipped: ${NO_BROWSER}.\n`);
    return test.skip;
  }
  beforeAll(async () => {
    if (!executablePath) throw new Error(NO_BROWSER);
    server = spawn(process.execPath, [CLI, 'serve', '--port', '0']);
    served = String(await once(server.stdout, 'data')).trim();
    browser = await chromium.launch({ executablePath, args: FLAGS });
  });
  afterAll(async () => {
    server?.kill();
    await browser?.close();
  });
  return test;
}

/** Opens an address in a new profile. The test then fails on any console error, or any request that leaves `base`. */
export async function openPage(address, { base = served, stored, ...options } = {}) {
  const origins = [{ origin: new URL(base).origin, localStorage: stored ? [{ name: 'tilelab', value: stored }] : [] }];
  const context = await browser.newContext({
    reducedMotion: 'reduce',
    storageState: { cookies: [], origins: stored ? origins : [] },
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  context.on('console', (message) => ['error', 'warning'].includes(message.type()) && faults.push(message.text()));
  context.on('weberror', (fault) => faults.push(fault.error().stack));
  context.on('request', (request) => request.url().startsWith(base) || faults.push(`asked for ${request.url()}`));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(base + address);
  return page;
}

/** Like `expect`, but asks again until the page has caught up. */
export function eventually(read) {
  return expect.poll(read, { timeout: PATIENCE_MS, interval: 20 });
}

export function press(page, name) {
  return page.getByRole('button', { name, exact: true }).click();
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
    .evaluate((table) => [...table.rows].map((row) => [...row.cells].map((cell) => Number(cell.textContent) || 0)));
}

/** The text of the file that a button saves. */
export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return readFileSync(await download.path(), 'utf8');
}
