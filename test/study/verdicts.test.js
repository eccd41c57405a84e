// A design says no more than its figures show, and its advice helps.
import { readFileSync } from 'node:fs';
import { parseHTML } from 'linkedom';
import { describe, expect, test } from 'vitest';
import {
  design,
  makeCsvReport,
  makeHtmlReport,
  makeTextReport,
  parsePlayer,
  parseReport,
  study,
} from '../../src/entries/2048.js';
import { parseWant } from '../../src/study/design/wishes.js';
import { refusal } from '../command.js';

const UNHURRIED = { seed: 1, maxSeconds: Infinity };
const ONE_RULE_SET = { sizes: 3, goals: 64, newTiles: 1, ...UNHURRIED };
const textOf = (outcome) => makeTextReport(outcome).replace(/\s+/g, ' ');
const htmlOf = async (outcome) => parseHTML(await makeHtmlReport(outcome)).document;
const stored = (name) => JSON.parse(readFileSync(`test/stored/${name}-format-1.json`, 'utf8'));

describe('a person', async () => {
  const loose = await design({ want: 'human:novice win=1%-99%', ...ONE_RULE_SET });
  const [{ winRate, band, movesToGoal, movesBand }] = loose.designs[0].players;
  const tightAround = ({ low, high }) => [0.999 * low, 1.001 * high];

  test('fits if the band lies within the wish too, and the wide range comes first', async () => {
    const [low, high] = [Math.min(winRate.low, band.low), Math.max(winRate.high, band.high)].map((end) =>
      Math.round(100 * end),
    );
    expect(loose.designs[0].match).toBe('yes');
    expect(textOf(loose)).toMatch(new RegExp(`^Use [^%]* wins ${low}% to ${high}% of games`));
    expect(loose.designs[0].players[0].forecast).toEqual({
      low: Math.min(winRate.low, band.low),
      high: Math.max(winRate.high, band.high),
    });
    const html = await htmlOf(loose);
    expect(html.querySelector('dd strong').textContent).toBe(`${low}-${high}%`);
    expect(html.body.textContent).toContain('✓ Meets');
    expect(html.body.textContent + textOf(loose)).not.toMatch(/% sure/);
  });

  test.each([
    ['win', winRate, band, /other ways win/],
    ['moves', movesToGoal, movesBand, /other ways take [\d.]+ to [\d.]+ moves/],
  ])('is only one to try if other styles leave the wanted %s', async (name, interval, styles, doubt) => {
    const range = tightAround(interval);
    expect(styles.low < range[0] || styles.high > range[1]).toBe(true);
    const found = await design({ want: { bot: 'human:novice', [name]: range }, ...ONE_RULE_SET });
    expect(found.designs[0].match).toBe('borderline');
    expect(textOf(found)).toMatch(/^One to try: /);
    expect(textOf(found)).toMatch(doubt);
    expect((await htmlOf(found)).body.textContent).not.toMatch(/✓|Fits/);
  });

  test('loses a saved `yes` that the saved band does not bear out', () => {
    const saved = { ...loose, wanted: [{ ...loose.wanted[0], win: tightAround(winRate) }] };
    const [read] = parseReport(JSON.stringify(saved)).designs;
    expect(read).toEqual({ ...loose.designs[0], match: 'borderline' });
  });

  test.each([
    [{ finishedGames: 40 }, 'yes'],
    [{ finishedGames: 4 }, 'borderline'],
    [{ finishedGames: 40, skillKnown: false }, 'borderline'],
    [{ finishedGames: 40, classicScore: 1100 }, 'borderline'],
  ])('who was fitted with %j gives %s', async (fields, match) => {
    const bot = parsePlayer(JSON.stringify({ ...stored('player'), ...fields }));
    const found = await design({ want: { bot, win: '1%-100%' }, ...ONE_RULE_SET, sizes: 2, goals: 8 });
    expect(found.designs[0].match).toBe(match);
  });

  test('is no firm fit in a study, new or saved', async () => {
    const found = await study({
      size: 3,
      bots: ['human:novice', 'greedy'],
      goal: 8,
      games: 200,
      wantWin: '50%-100%',
      seed: 1,
    });
    expect(found.fits.map(({ match }) => match)).toEqual(['borderline', 'yes']);
    expect(textOf(found)).toContain('a simulated person is "borderline" at best');
    expect(textOf(found)).not.toContain('more games');
    const saved = { ...found, fits: found.fits.map(({ person, ...fit }) => ({ ...fit, match: 'yes' })) };
    expect(parseReport(JSON.stringify(saved)).fits).toEqual(found.fits);
  });
});

test('an unconfirmed pick says so first, in every form', async () => {
  const stop = new AbortController();
  const onProgress = ({ stage }) => stage === 'searching' && stop.abort();
  const found = await design({ want: 'greedy win=0-100%', ...ONE_RULE_SET }, { signal: stop.signal, onProgress });
  const html = await htmlOf(found);
  expect(html.querySelector('h1').textContent).toMatch(/^Unconfirmed: /);
  expect(html.body.textContent).not.toMatch(/✓|Fits|Use a/);
  expect(textOf(found)).toMatch(/^PARTIAL.* Unconfirmed: the best so far/);
  expect(textOf(found)).toContain('The search was to cover');
  expect(makeCsvReport(found)).toContain(',borderline,false,');
});

test('a player of unknown skill is called a guess at the top, and no lever is advised for it', async () => {
  const bot = parsePlayer(JSON.stringify({ ...stored('player'), skillKnown: false }));
  expect(makeTextReport(await study({ size: 3, bot, games: 2 }))).toMatch(/^.*unknown, so its figures are a guess/);
  const found = await design({ want: { bot, win: [0, 0.01] }, ...ONE_RULE_SET });
  expect(textOf(found)).toMatch(/^None[^%]*could not tell the skill/);
  expect(textOf(found)).not.toMatch(/allow|widen/);
});

test.each(['moveLimit', 'goalScore', 'size', 'goal', 'startTiles'])("a design refuses a study's %s", async (name) => {
  await expect(design({ want: 'random win=0-50%', ...ONE_RULE_SET, [name]: 8 })).rejects.toThrow(`takes no "${name}"`);
});

test('rules that nobody won are not offered as ones to try', async () => {
  const found = await design({ want: 'random win=0-50%', ...ONE_RULE_SET, goals: '64,512' });
  expect(textOf(found)).toMatch(/ 512 1 Nobody won /);
});

test('far misses are left out beside a fit, but stay in the data', async () => {
  const found = await design({ want: 'greedy win=90%-100%', ...ONE_RULE_SET, goals: '16,128,256' });
  expect(found.designs.map(({ match }) => match)).toEqual(['yes', 'nearest', 'nearest']);
  expect(textOf(found) + (await htmlOf(found)).body.textContent).not.toContain('Misses');
});

describe('where nothing fits', () => {
  const adviceOn = async (want, rules) => textOf(await design({ want, ...ONE_RULE_SET, ...rules })).split('#')[0];

  test('a smaller field is advised only if the walls lie on it', async () => {
    const adviceWith = (walls) => adviceOn('greedy win=40%-45%', { sizes: '3-4', walls });
    expect(await adviceWith('4:4')).not.toContain('--sizes');
    expect(await adviceWith('4:1')).toContain('--sizes 4x3');
  });

  test.each([
    ['greedy win=80%-100%', {}, ['--sizes 3x4', '--goals 32']],
    ['greedy win=0-5%', {}, ['--sizes 2x3', '--goals 128', '--new-tiles 2', '--wall-count 0']],
    ['greedy moves=100-200', { sizes: 5, goals: 32 }, ['--goals 256']],
    ['greedy win=60%-100% moves=100-150', { goals: '16-256' }, ['--sizes 3x4', '--goals 128']],
    ['greedy win=80%-100% moves=30-50', {}, ['--sizes 3x4']],
  ])('%s is told the levers that move it the right way', async (want, rules, levers) => {
    expect((await adviceOn(want, rules)).match(/--[\w-]+ \w+/g)).toEqual(levers);
  });

  test('the widened wish is one that the rules meet', async () => {
    const [, ranges] = /wish to (win=\S+ moves=\S+)\./.exec(await adviceOn('greedy win=50%-60% moves=10-20'));
    expect((await design({ want: `greedy ${ranges}`, ...ONE_RULE_SET })).designs[0].match).not.toBe('nearest');
  });

  test.each([
    [['human:novice win=80%-100%', 'human:casual win=0-30%'], /conflict: the novice player is to win 80% to 100%/],
    [['random win=80%-100%', 'greedy win=0-30%'], /conflict: the random bot/],
    [['random moves=200-300', 'greedy moves=20-40'], /conflict: a win is to take/],
  ])('%j are said to conflict', async (want, sentence) => {
    expect(await adviceOn(want)).toMatch(sentence);
  });

  test('wishes in the order of skill are not', async () => {
    expect(await adviceOn(['greedy win=80%-100%', 'random win=0-30%'])).not.toContain('conflict');
  });
});

test.each(['design', 'study'])('a saved %s that lacks any one value is shown soundly, or refused', (name) => {
  const pathsIn = (value, path) =>
    Object.entries(typeof value === 'object' && value ? value : {})
      .slice(0, Array.isArray(value) ? 1 : Infinity)
      .flatMap(([key, inner]) => [[...path, key], ...pathsIn(inner, [...path, key])]);
  for (const path of pathsIn(stored(name), [])) {
    for (const gap of [undefined, null]) {
      const saved = stored(name);
      path.slice(0, -1).reduce((part, key) => part[key], saved)[path.at(-1)] = gap;
      refusal(() => {
        const read = parseReport(JSON.stringify(saved));
        expect(makeTextReport(read) + makeCsvReport(read), String(path)).not.toMatch(/NaN|undefined/);
      });
    }
  }
});

test.each([
  ['exec:env DEPTH=3 ./bot win=40%-60%', 'exec:env DEPTH=3 ./bot', { win: [0.4, 0.6] }],
  [
    'exec:env MOVES=3 ./bot --x=1 win = 40 to 60, moves=1-9',
    'exec:env MOVES=3 ./bot --x=1',
    { win: [0.4, 0.6], moves: [1, 9] },
  ],
  ['exec:./bot depth=3', 'exec:./bot depth=3', {}],
])('the wish %j keeps its command', (want, bot, ranges) => {
  expect(parseWant(want)).toEqual({ bot, ...ranges });
  expect(refusal(() => parseWant(`${bot} wins=40-60`))).toContain('not "wins"');
});
