// One browser and one `tilelab serve` for all the page's tests, started only if some are to run.
import { CHROMIUM, NO_CHROMIUM, startBrowserServer } from '../../scripts/chromium.js';

export default async function setup({ provide }) {
  if (!CHROMIUM && !process.env.CI) {
    process.stderr.write(`Skipping the page's tests: ${NO_CHROMIUM}.\n`);
    return;
  }
  const { browser, url, stop } = await startBrowserServer();
  provide('browsing', { endpoint: browser.wsEndpoint(), url });
  return stop;
}
