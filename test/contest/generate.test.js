import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as game2048 from '../../src/entries/2048.js';
import * as drops from '../../src/entries/drops.js';
import { writeTests } from '../../src/entries/node.js';
import { refusal, scratchFolder, tilelab } from '../command.js';
import { SOLVERS } from './solutions.js';

const seeds = fc.integer({ min: 0, max: 2 ** 32 - 1 });

describe.each([
  { game: '2048', library: game2048, min: 4, max: 100 },
  { game: 'drops', library: drops, min: 1, max: 19 },
])('$game', ({ game, library: { generate, validate, shapes }, min, max }) => {
  const names = shapes().map(({ name }) => name);
  const sidesOf = (input) =>
    game === '2048' ? [Number.parseInt(input, 10)] : drops.parseCases(input).map(({ board }) => board.length);

  test.each(names)('the shape %s is valid and within the size asked for', (shape) => {
    const sizes = fc.oneof(fc.constantFrom(min, max), fc.integer({ min, max }));
    const property = fc.property(seeds, sizes, fc.boolean(), (seed, maxSize, spaced) => {
      const { input } = generate({ seed, shape, maxSize, spaced: spaced && game === 'drops' });
      validate(input);
      expect(Math.max(...sidesOf(input))).toBeLessThanOrEqual(maxSize);
    });
    fc.assert(property, { numRuns: 10 });
  });

  test('a seed repeats its test, and the answer is that of an independent solution', () => {
    const property = fc.property(seeds, (seed) => {
      const made = generate({ seed, maxSize: 6 });
      expect(generate({ seed, maxSize: 6 })).toEqual(made);
      expect(made.answer).toBe(SOLVERS[game](made.input));
    });
    fc.assert(property, { numRuns: 25 });
  });

  test('a drawn seed is reported, and gives the same test again', () => {
    const first = tilelab(`${game} generate --max-size 5`);
    const [, seed] = /^seed (\d+), shape [a-z-]+\n$/.exec(first.stderr);
    expect(tilelab(`${game} generate --max-size 5 --seed ${seed}`)).toMatchObject({ stdout: first.stdout, stderr: '' });
  });

  test('the help lists every shape, and ends with an example', () => {
    const { stdout } = tilelab(`${game} generate --help`);
    expect(names.filter((name) => !stdout.includes(`\n  ${name} `))).toEqual([]);
    expect(stdout).toMatch(/Example:\n {2}tilelab .*\n$/);
  });

  test.each([
    ['kattis', 'data/secret', '.ans'],
    ['oj', 'test', '.out'],
  ])('the %s layout holds every shape, valid and with its answer', (layout, place, ending) => {
    const cwd = scratchFolder();
    expect(tilelab(`${game} generate --seed 3 --count 16 --out-dir p --layout ${layout}`, { cwd }).status).toBe(0);
    const folder = join(cwd, 'p', place);
    const inputs = readdirSync(folder).filter((name) => name.endsWith('.in'));
    expect(readdirSync(folder)).toHaveLength(32);
    expect(new Set(inputs.map((name) => name.slice(3, -3)))).toEqual(new Set(names));
    const read = (name) => readFileSync(join(folder, name), 'utf8');
    for (const name of inputs) validate(read(name));
    expect(Math.max(...inputs.flatMap((name) => sidesOf(read(name))))).toBe(max);
    expect(inputs.map((name) => read(name.replace('.in', ending))).join(game === 'drops' ? '\n' : '')).toBe(
      tilelab([game, 'replay', ...inputs], { cwd: folder }).stdout,
    );
  });
});

test('2048 shapes reach what they are named for', () => {
  for (const seed of [1, 2, 3]) {
    const input = (shape) => game2048.generate({ seed, shape }).input;
    const largest = game2048.parseSession(input('largest'));
    expect([largest.board.flat().filter(Boolean).length, largest.moves.length]).toEqual([10_000, 10_000]);
    expect(game2048.replay(input('big-tiles')).topTile).toBeGreaterThan(65536);
    expect(game2048.replay(input('long-game')).moves).toBe(10_000);
    expect(game2048.replay(input('slowest')).board.flat().filter(Boolean).length).toBeGreaterThan(3000);
    const { board, moves } = game2048.parseSession(input('idle-moves'));
    expect(game2048.slide({ board, score: 0, moves: 0 }, moves[0].key).moved).toBe(false);
  }
});

test('Ten Drops shapes reach what they are named for', () => {
  const chains = (shape, seed) =>
    drops
      .parseCases(drops.generate({ seed, shape }).input)
      .slice(0, 12)
      .map(({ clicks: [{ row, column }], ...state }) => {
        return drops.click({ ...state, rules: 'judge' }, row, column).ticks;
      });
  const longest = chains('long-chain', 1);
  expect(Math.max(...longest.map(({ length }) => length))).toBeGreaterThan(150);
  const inFlight = chains('slowest', 1).flatMap((ticks) => ticks.map((tick) => tick.drops.length));
  expect(Math.max(...inFlight)).toBeGreaterThan(500);
});

test.each(['a file', 'a dangling link'])('%s in the way stops the writing before it starts', async (kind) => {
  const options = { game: '2048', seed: 1, count: 3, layout: 'oj' };
  const { files } = await writeTests({ ...options, outDir: scratchFolder() });
  const name = files[2].replace(/.*\//, '').replace('.in', '.out');
  const outDir = scratchFolder();
  mkdirSync(join(outDir, 'test'));
  if (kind === 'a file') writeFileSync(join(outDir, 'test', name), 'mine');
  else symlinkSync('nowhere', join(outDir, 'test', name));
  await expect(writeTests({ ...options, outDir })).rejects.toThrow(`${name} exists`);
  expect(readdirSync(join(outDir, 'test'))).toEqual([name]);
});

test('writing stops at an abort, and leaves whole pairs', async () => {
  const [outDir, controller] = [scratchFolder(), new AbortController()];
  const onProgress = ({ done }) => done === 2 && controller.abort();
  await expect(writeTests({ game: 'drops', outDir, signal: controller.signal, onProgress })).rejects.toThrow('aborted');
  expect(readdirSync(join(outDir, 'data/secret'))).toHaveLength(4);
});

test.each([
  ['2048 generate --shape round', '--shape'],
  ['2048 generate --max-size 3', '--max-size'],
  ['drops generate --max-size 20', '--max-size'],
  ['2048 generate --spaced', '--spaced'],
  ['2048 generate --count 2', '--count needs --out-dir'],
  ['2048 generate --layout oj', '--layout needs --out-dir'],
  ['2048 generate --out-dir package.json', 'cannot write package.json'],
])('%s is refused', (args, cause) => {
  expect(tilelab(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

test('the library refuses bad options', () => {
  expect(refusal(() => drops.generate({ shape: 'round' }))).toContain('there is no shape "round"');
  expect(refusal(() => game2048.generate({ maxSize: 101 }))).toContain('from 4 to 100, not 101');
  expect(refusal(() => game2048.generate({ spaced: true }))).toContain('only Ten Drops');
});
