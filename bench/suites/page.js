import { CHROMIUM, NO_CHROMIUM, startBrowsing } from '../../scripts/chromium.js';
import { session2048 } from '../inputs.js';
import { alternate, report } from '../measure.js';

/**
 * Runs in the page. Gives the mean time of a frame, with the slider sent far away in each or left alone. A scrubbed
 * frame lasts until its move is on show, since the field comes from a worker.
 */
async function frameMilliseconds(slider, scrubs) {
  const frames = 60;
  const shownMove = () => document.querySelectorAll('dd')[1].textContent.replaceAll(',', '');
  const started = await new Promise(requestAnimationFrame);
  let now = started;
  for (let frame = 1; frame <= frames; frame++) {
    if (scrubs) {
      slider.value = (frame * 3571) % slider.max;
      slider.dispatchEvent(new Event('input'));
    }
    do now = await new Promise(requestAnimationFrame);
    while (shownMove() !== slider.value);
  }
  return (now - started) / frames;
}

export default async function pageSuite() {
  if (!CHROMIUM) return console.log(`  skipped: ${NO_CHROMIUM}`);
  const text = session2048({ n: 100, moves: 10_000, seed: 2, tile: (_row, _column, random) => 2 << random(10) });
  const { browser, url, stop } = await startBrowsing();
  try {
    const page = await browser.newPage();
    await page.goto(`${url}#/replay`);
    await page.setInputFiles('input[type=file]', {
      name: 'game.in',
      mimeType: 'text/plain',
      buffer: Buffer.from(text),
    });
    const measure = (scrubs) => () => page.getByRole('slider').evaluate(frameMilliseconds, scrubs);
    const [scrubbing, idle] = await alternate(5, measure(true), measure(false));
    if ((await page.locator('dd').first().textContent()) === '0') throw new Error('the slider did not move the replay');
    const detail = `${scrubbing.toFixed(1)} ms against ${idle.toFixed(1)} ms`;
    report('100x100, 10,000 moves: a scrubbed frame over an idle one', scrubbing / idle, { atMost: 1.2, detail });
  } finally {
    await stop();
  }
}
