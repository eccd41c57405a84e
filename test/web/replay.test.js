import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { parseGames, replay, trace } from '../../src/entries/2048.js';
import { andstatusOf, csv, entriesOf, jsonLines, randomGame, tableOf, verseOf } from '../2048/recordings.js';
import { tilelab } from '../command.js';
import { alertOn, browserTests, downloaded, eventually, figure, openPage, press, spokenField } from './browser.js';

const test = browserTests();
const paste = (page, text) => page.getByLabel("The recording's text").fill(text);

test('a pasted session steps and plays', async () => {
  const page = await openPage('#/replay');
  const text = readFileSync('examples/2048.in', 'utf8');
  const steps = [...trace(text)];
  await paste(page, text);
  await press(page, 'Step forward');
  await page.keyboard.press('ArrowRight');
  await eventually(() => spokenField(page)).toEqual(steps[2].position.board);
  await press(page, 'Play');
  await eventually(() => figure(page, 'Score')).toBe(16);
  await eventually(() => spokenField(page)).toEqual(steps[4].position.board);
});

test('games that people recorded open as files and as text, and only a table of two fields asks for its columns', async () => {
  const page = await openPage('#/replay');
  const open = (buffer) =>
    page.locator('input[type=file]').setInputFiles({ name: 'game', mimeType: 'text/plain', buffer });
  const shows = ({ board }) => eventually(() => spokenField(page)).toEqual(board);
  const [verse, andstatus, logged] = [1, 2, 3].map((seed) => randomGame({ seed }));
  const oblong = randomGame({ rows: 3, columns: 4 });

  await open(Buffer.from(csv(tableOf(oblong))));
  await shows(oblong);
  const beside = tableOf(logged);
  await open(Buffer.from(csv(tableOf(verse).map((row, at) => [...row, ...beside[at]]))));
  expect(await alertOn(page)).toContain('choose one with "Board columns"');
  await page.getByLabel('Board columns').fill('21-36');
  await shows(logged);
  await page.reload();
  await shows(logged);

  await open(Buffer.from(verseOf(verse), 'latin1'));
  await shows(verse);
  expect(await page.getByLabel("The recording's text").inputValue()).toBe(verseOf(verse));
  expect(await page.getByLabel('Board columns').count()).toBe(0);
  await open(Buffer.from(jsonLines(andstatusOf(andstatus))));
  await shows(andstatus);
  await paste(page, verseOf(verse));
  await shows(verse);
  await paste(page, jsonLines(entriesOf(logged)));
  await shows(logged);
  await paste(page, jsonLines(entriesOf(logged).toSpliced(9, 9)));
  await eventually(() => alertOn(page)).toMatch(/Line 10:.*a gap/);
});

test('a file of many games shows any of them, reviews the one in view, and gets past a damaged one', async () => {
  const page = await openPage('#/replay');
  const path = 'examples/2048-games.csv';
  const [, second] = parseGames(readFileSync(path));
  await page.locator('input[type=file]').setInputFiles(path);
  await page.getByLabel('Show').waitFor();
  // The second game's worker is held back, so that Review is pressed while the first is still shown.
  const held = [];
  await page.route('**/worker.js', (route) => (held.push(route) > 1 ? route.continue() : undefined));
  await page.getByLabel('Show').selectOption('2');
  await press(page, 'Review');
  await eventually(() => held.length).toBe(1);
  await held[0].continue();
  await eventually(() => spokenField(page)).toEqual(second.board);
  const report = await downloaded(page, 'Save HTML');
  expect(report).toContain('2048 review of game 2 in 2048-games.csv');
  expect(report).toContain(`with ${replay(second).score} points`);
  await page.getByLabel('Show').selectOption('1');
  await page.getByText('Finds the moves that put this game at risk.').waitFor();

  const games = [1, 2].map((seed) => randomGame({ seed }));
  const entries = games.map((game, at) => entriesOf(game).map((entry) => ({ ...entry, game: at + 1 })));
  await paste(page, jsonLines([...entries[0].toSpliced(9, 9), ...entries[1]]));
  await page.getByText('2 games of 2048, of which 1 cannot be read').waitFor();
  expect(await alertOn(page)).toMatch(/^Line 10: game 1.*a gap/);
  await page.getByLabel('Show').selectOption('2');
  await eventually(() => spokenField(page)).toEqual(games[1].board);
});

test('a reload keeps the step, and the Game menu does not stick to the next recording', async () => {
  const page = await openPage('#/replay');
  await press(page, 'Try a Ten Drops case');
  await page.getByLabel('Game', { exact: true }).selectOption('Ten Drops');
  await press(page, 'Clear');
  await press(page, 'Try a 2048 session');
  await page.getByRole('slider').fill('17');
  await eventually(() => figure(page, 'Moves made')).toBe(17);
  await page.reload();
  await eventually(() => figure(page, 'Moves made')).toBe(17);
  expect(await page.getByRole('slider').inputValue()).toBe('17');
});

test('the largest judge input scrubs to any move', async () => {
  const path = 'test/cases/2048/judge/largest-field-all-1024.in';
  const page = await openPage('#/replay');
  await page.locator('input[type=file]').setInputFiles(path);
  const scores = Array.from(trace(readFileSync(path)), ({ position }) => position.score);
  for (const move of [scores.length - 1, 3, 129, 64]) {
    await page.getByRole('slider').fill(String(move));
    await eventually(() => figure(page, 'Score')).toBe(scores[move]);
  }
  await page.getByRole('img', { name: 'A 100 by 100 field' }).waitFor();
});

test('a dropped file of cases ends as on the command line, under either rules', async () => {
  const path = 'test/cases/drops/typed/powershell-utf16.in';
  const page = await openPage('#/replay');
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], 'cases.in'));
      return transfer;
    },
    [...readFileSync(path)],
  );
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await page.getByLabel('Case, of').fill('2');
  for (const rules of ['arcade', 'judge']) {
    const answer = JSON.parse(tilelab(`drops replay ${path} --json --rules ${rules}`).stdout.split('\n')[1]);
    await page.getByLabel('Rules').selectOption(rules);
    await press(page, 'To the end');
    await eventually(async () => ({ tank: await figure(page, 'Tank'), board: await spokenField(page) })).toEqual(
      answer,
    );
  }
});

test('the page goes on while a worker reads a file, and shows the latest one', async () => {
  const page = await openPage('#/replay');
  await page.route('**/worker.js', () => {}, { times: 1 }); // the first worker never starts, as if its file took ages
  await paste(page, '4\n0\n0\n');
  await page.getByText('Reading…').waitFor();
  await paste(page, readFileSync('examples/2048.in', 'utf8'));
  await eventually(() => figure(page, 'Final score')).toBe(16);
  await press(page, 'Clear');
  await eventually(() => page.workers().length).toBe(0);
});

test('a long text that is pasted into the box is replayed, without the box having to lay it out', async () => {
  const page = await openPage('#/replay');
  const reachedTheBox = await page.getByLabel("The recording's text").evaluate((box) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text', '1 7 2 0\n1\n'.repeat(20_000));
    return box.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  });
  expect(reachedTheBox).toBe(false);
  await page.getByText('This text holds 20,000 Ten Drops cases.').waitFor();
  expect(await figure(page, 'Final tank')).toBe(7);
  await page.getByLabel('Case, of').fill('0');
  await page.getByText('Name a case from 1 to 20,000.').waitFor();
});

test('the keys still work once the slider has been used', async () => {
  const page = await openPage('#/replay');
  await paste(page, readFileSync('examples/2048.in', 'utf8'));
  await page.getByRole('slider').press('ArrowRight');
  await eventually(() => figure(page, 'Moves made')).toBe(1);
  await page.keyboard.press('p');
  await eventually(() => figure(page, 'Moves made')).toBe(4);
});

test('a phone has room for the fastest speed in its menu', async () => {
  const page = await openPage('#/replay', { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });
  await press(page, 'Try a Ten Drops case');
  const [shown, needed] = await page.getByLabel('Steps a second').evaluate((menu) => {
    const before = menu.offsetWidth;
    menu.style.cssText = 'flex: none; width: max-content';
    return [before, menu.offsetWidth];
  });
  expect(shown).toBe(needed);
});

test('a bad file shows its error at its line, and markup in it stays text', async () => {
  const page = await openPage('#/replay');
  const line = '<img/src=x/onerror=alert(1)> 2 1 1';
  await paste(page, `4\n0\n2\nL 2 1 1\n${line}\n`);
  expect(await alertOn(page)).toMatch(/^Line 5: a move must begin with L, R, U or D, not "<img\/src/);
  expect(await page.locator('.excerpt [aria-current=true]').textContent()).toBe(line);
  expect(await page.locator('main img').count()).toBe(0);
});

test.each(['Try a 2048 session', 'Try a Ten Drops case'])('"%s" has something to step through', async (example) => {
  const page = await openPage('#/replay');
  await press(page, example);
  expect(Number(await page.getByRole('slider').getAttribute('max'))).toBeGreaterThan(10);
});

const box = (page) => page.getByLabel("The recording's text");
const caseWith = (tank) => `2 ${tank} 5 1\n10\n00\n1 1\n`;

test('a long paste outlasts a key and a reload, and the text that it replaced can be brought back', async () => {
  const page = await openPage('#/replay', { permissions: ['clipboard-read', 'clipboard-write'] });
  await paste(page, caseWith(3));
  await page.evaluate((text) => navigator.clipboard.writeText(text), caseWith(7).repeat(10_000));
  await box(page).press('ControlOrMeta+V');
  await page.getByLabel('Case, of 10,000').fill('12');
  await box(page).press('x');
  await page.reload();
  expect(await page.getByLabel('Case, of 10,000').inputValue()).toBe('12');
  expect(await figure(page, 'Final tank')).toBe(7);
  await page.getByRole('button', { name: /^2 3 5 1/ }).click();
  await eventually(() => box(page).inputValue()).toBe(caseWith(3));
});

test('typed text has a way back from a file, from Clear and an example, and from a second tab', async () => {
  const page = await openPage('#/replay');
  await box(page).pressSequentially('4 typed');
  const typed = (tab) => tab.getByRole('button', { name: /^4 typed \d/ });
  await page.locator('input[type=file]').setInputFiles('examples/2048.in');
  await typed(page).click();
  await press(page, 'Clear');
  await press(page, 'Try a Ten Drops case');
  await typed(page).click();
  await eventually(() => box(page).inputValue()).toBe('4 typed');

  const second = await page.context().newPage();
  await second.goto(page.url());
  await typed(second).click();
  await box(second).press('x');
  await typed(second).waitFor();
  await page.reload();
  await eventually(() => box(page).inputValue()).toBe('4 typed');
});

test('a bad case hides no good one, the box goes to its line, and an edit stays on the case in view', async () => {
  const page = await openPage('#/replay');
  const buffer = Buffer.from(`${caseWith(1).repeat(30)}${caseWith(2).replace('10', '1')}${caseWith(3)}`);
  await page.locator('input[type=file]').setInputFiles({ name: 'cases.in', mimeType: 'text/plain', buffer });
  expect(await alertOn(page)).toMatch(/^Line 122: in case 31, /);
  const linesAbove = await box(page).evaluate(({ scrollTop, clientHeight }) => [
    scrollTop / 20,
    (scrollTop + clientHeight) / 20,
  ]);
  expect([linesAbove[0] < 121, linesAbove[1] > 123]).toEqual([true, true]);
  await page.getByLabel('Case, of 32').fill('32');
  await eventually(() => figure(page, 'Final tank')).toBe(3);
  await box(page).press('4'); // the caret is at the start of the faulty line
  await eventually(() => page.getByRole('alert').count()).toBe(0);
  expect(await figure(page, 'Final tank')).toBe(3);
});

test('a case is replayed by the rules that it states, until others are chosen', async () => {
  const page = await openPage('#/replay');
  await paste(page, `# rules arcade\n${caseWith(8)}`);
  expect(await figure(page, 'Final tank')).toBe(7);
  await page.getByLabel('Rules').selectOption('judge');
  await eventually(() => figure(page, 'Final tank')).toBe(8);
});

test.each([
  [390, 720],
  [844, 390],
  [667, 331],
])('a screen of %i by %i holds the field beside its buttons', async (width, height) => {
  const page = await openPage('#/replay', { viewport: { width, height }, hasTouch: true, isMobile: true });
  await press(page, 'Try a Ten Drops case');
  for (const part of [page.locator('.arena'), page.getByRole('button', { name: 'Step forward' })]) {
    const seen = await part.boundingBox();
    expect([seen.y >= 0, seen.y + seen.height <= height, seen.x + seen.width <= width]).toEqual([true, true, true]);
  }
});
