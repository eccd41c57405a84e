import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { planTests } from '../../src/contest/generate.js';
import { problemOf } from '../../src/contest/problems/table.js';
import { stressGenerated } from '../../src/contest/stress.js';
import { generate } from '../../src/entries/2048.js';
import { writeTests } from '../../src/entries/node.js';
import { scratchFolder } from '../command.js';
import { SOLVERS } from './solutions.js';

const problem = problemOf('2048');

test.each([1, 2, 3, 4, 5, 6])('no float holds the high score of seed %i', (seed) => {
  const score = Number(generate({ seed, shape: 'high-score' }).answer);
  expect(score).toBeGreaterThan(100_000_000);
  expect(Math.fround(score)).not.toBe(score);
});

test('the default tests of a seed stay the same, and end with a high score', async () => {
  const { files } = await writeTests({ game: '2048', seed: 1, outDir: scratchFolder() });
  expect(basename(files.pop())).toBe('15-high-score.in');
  const hash = createHash('sha256');
  for (const file of files) hash.update(readFileSync(file));
  expect(hash.digest('hex')).toBe('5447a5131147dca9abdec36befb155054999d7a44a3c56f67f89d74681cc462a');
});

test('one shape alone has 14 tests by default', () => {
  expect(planTests(problem, undefined, { seed: 1, shape: 'runs' })).toHaveLength(14);
});

test('stress catches a score in a float within 15 runs', async () => {
  const solution = async (input) => ({
    ending: 'finished',
    output: SOLVERS[2048](String(input), 'score in a float'),
    stderr: '',
  });
  const { verdict, shape, runs } = await stressGenerated({ problem, solution, seed: 1, shrinkTime: 0 }, 300);
  expect([verdict, shape, runs <= 15]).toEqual(['WA', 'high-score', true]);
});
