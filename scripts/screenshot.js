// `node scripts/screenshot.js` remakes docs/page.png, with one game in light and the other in dark, and docs/design.png.
import { parseHTML } from 'linkedom';
import { makeHtmlReport } from '../dist/lib/2048.js';
import { design } from '../dist/lib/node.js';
import { startBrowsing } from './chromium.js';

const viewport = { width: 980, height: 770 };
const { browser, url, stop } = await startBrowsing();

async function picture(address, colorScheme, pose) {
  const page = await browser.newPage({ viewport, colorScheme });
  await page.goto(url + address);
  await pose(page, (name) => page.getByRole('button', { name, exact: true }).click());
  return `<img src="data:image/png;base64,${(await page.screenshot()).toString('base64')}">`;
}

async function hintAfterTheBot(page, press) {
  await page.getByLabel('Pace').selectOption('fastest');
  await press('Let the bot play');
  await page.locator('.tile', { hasText: '1024' }).waitFor();
  await press('Stop the bot');
  await press('Hint');
  await page.getByText(/^Hint: /).waitFor();
  await page.locator('.risks strong').first().waitFor();
}

async function solverMidChain(page, press) {
  await press('Solve');
  await press('Play the clicks');
  await page.waitForFunction(() => {
    if (document.querySelectorAll('.drop').length < 12) return false;
    window.setTimeout = () => 0; // holds the chain at this tick
    for (const animation of document.getAnimations()) animation.pause();
    for (const animation of document.getAnimations()) animation.currentTime ||= 80;
    return true;
  });
}

/** The report from the first step of docs/design.md. */
async function designReport() {
  const found = await design({ want: ['human:novice win=40%-80% minutes=1-3'], sizes: '4', goals: '128-512', seed: 1 });
  return makeHtmlReport(found, parseHTML('<html></html>').document);
}

try {
  const report = await browser.newPage({ viewport: { ...viewport, height: 580 } });
  await report.setContent(await designReport());
  await report.screenshot({ path: 'docs/design.png' });

  const light = await picture('#/2048?size=5&seed=7', 'light', hintAfterTheBot);
  const dark = await picture('#/drops?seed=3', 'dark', solverMidChain);
  const sheet = await browser.newPage({ viewport: { ...viewport, width: 2 * viewport.width } });
  await sheet.setContent(`<body style="margin:0;display:flex">${light}${dark}`);
  await sheet.screenshot({ path: 'docs/page.png' });
} finally {
  await stop();
}
