// One pass through the page in the system's Firefox, which Puppeteer can drive and Playwright cannot.
import { launch } from 'puppeteer-core';
import { expect, inject, onTestFinished } from 'vitest';
import { onPath } from '../../scripts/chromium.js';
import { Playthrough, study } from '../../src/entries/2048.js';
import { needProgram } from '../skip.js';
import { browserTests, eventually, pressKeys } from './browser.js';

const test = browserTests();
const PATIENCE_MS = 120_000;

/** Firefox looks up no name, so it reaches only the page's own address. The rest stop it from trying. */
const OFFLINE = {
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.prefetch-next': false,
  'app.normandy.enabled': false,
  'app.update.disabledForTesting': true,
  'browser.newtabpage.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'browser.search.update': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.getAddons.cache.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
};

test('in Firefox, the page plays, hints, keeps a game, solves a board and runs a study', async (context) => {
  needProgram('firefox-esr', context);
  const browser = await launch({
    browser: 'firefox',
    executablePath: onPath('firefox-esr'),
    extraPrefsFirefox: OFFLINE,
    // A release build ignores `services.settings.server` without this.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
    timeout: PATIENCE_MS,
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  const open = (address) => page.goto(inject('browsing').url + address);
  const press = (name) => page.locator(`::-p-xpath(//main/div[not(@hidden)]//button[.="${name}"])`).click();
  const text = () => page.$eval('.view:not([hidden])', (view) => view.textContent);
  const cells = () => page.$$eval('.field td', (all) => all.map(({ textContent }) => textContent));

  await open('#/2048?walls=2:2&merge=fibonacci&seed=7');
  await page.waitForSelector('.field');
  await pressKeys(page, [...'asdw']);
  const { board } = Playthrough.start({ walls: '2:2', merge: 'fibonacci', seed: 7 }, 'LDRU').position;
  const expected = board.flat().map((tile) => (tile < 0 ? 'wall' : String(tile || 'empty')));
  await eventually(cells).toEqual(expected);
  await page.reload();
  await press('Hint');
  await eventually(text).toContain('Hint: move');
  expect(await cells()).toEqual(expected);

  await open('#/drops?board=42-03');
  await press('Solve');
  await press('Next click');
  await eventually(text).toContain('Clicks1Level');

  await open('#/study?sizes=3&bots=greedy&games=50&seed=7');
  const [{ score }] = (await study({ sizes: '3', bots: ['greedy'], games: 50, seed: 7 })).results;
  await eventually(text).toContain('Save CSV');
  expect(await text()).toContain(Math.round(score.mean).toLocaleString('en-US'));
  expect(faults).toEqual([]);
});
