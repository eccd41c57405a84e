// The system's Chromium on the served page, for the tests, the benchmark and the screenshot.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { chromium } from 'playwright-core';

// The headless shell draws no window around a page, and so opens one with about half the work.
const USUAL_NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
const NAMES = process.env.CHROMIUM ? [process.env.CHROMIUM] : USUAL_NAMES;
const FOLDERS = (process.env.PATH ?? '').split(delimiter);
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  // Otherwise every new profile loads the address bar's own pages, which takes longer than loading ours.
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup',
];

export const onPath = (name) => FOLDERS.map((folder) => resolve(folder, name)).find(existsSync);
export const CHROMIUM = NAMES.map(onPath).find(Boolean);
export const NO_CHROMIUM = 'Chromium is neither on PATH nor named by $CHROMIUM';

/** Starts a browser, and `tilelab serve` on a free port. */
export function startBrowsing() {
  return start((options) => chromium.launch(options));
}

/** The same, but other processes can connect to the browser, at `browser.wsEndpoint()`. */
export function startBrowserServer() {
  return start((options) => chromium.launchServer({ ...options, host: '127.0.0.1' }));
}

async function start(launch) {
  if (!CHROMIUM) throw new Error(NO_CHROMIUM);
  const browser = await launch({ executablePath: CHROMIUM, args: FLAGS });
  const server = spawn(process.execPath, ['dist/cli.js', 'serve', '--port', '0']);
  const url = String(await once(server.stdout, 'data')).trim();
  const stop = async () => {
    server.kill();
    await browser.close();
  };
  return { browser, url, stop };
}
