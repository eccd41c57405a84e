// `node scripts/screenshot.js` makes docs/page.png anew from the built page: one game in light, the other in dark.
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

try {
  const light = await picture('#/2048?size=5&seed=7', 'light', hintAfterTheBot);
  const dark = await picture('#/drops?seed=3', 'dark', solverMidChain);
  const sheet = await browser.newPage({ viewport: { ...viewport, width: 2 * viewport.width } });
  await sheet.setContent(`<body style="margin:0;display:flex">${light}${dark}`);
  await sheet.screenshot({ path: 'docs/page.png' });
} finally {
  await stop();
}
