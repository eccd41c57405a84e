// Wrong solutions are called here as functions, which is far quicker than as programs. stress.test.js runs programs.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { generateTest } from '../../src/contest/generate.js';
import { STRESS_DEFAULTS } from '../../src/contest/node/stress.js';
import { problemOf } from '../../src/contest/problems/table.js';
import { lineCount } from '../../src/contest/shrink.js';
import { stressGenerated, stressOwn } from '../../src/contest/stress.js';
import { judge } from '../../src/contest/verdict.js';
import { createRandom } from '../../src/core/random.js';
import { SOLVERS } from './solutions.js';

const SEEDS = fc.sample(fc.noBias(fc.nat()), 2);

function settings(game, mistake, seed) {
  const problem = problemOf(game);
  const solution = async (input) => {
    problem.validate(input); // a solution may trust every input, even while shrinking
    return { ending: 'finished', output: SOLVERS[game](String(input), mistake), stderr: '' };
  };
  return { problem, solution, seed, shrinkTime: 100 };
}

function expectCaught(result, game, mistake, mostLines) {
  const [expected, actual] = [undefined, mistake].map((made) => SOLVERS[game](result.input ?? '', made));
  expect(result).toMatchObject({ verdict: 'WA', expected, actual });
  expect(actual).not.toBe(expected);
  expect(lineCount(result.input)).toBeLessThanOrEqual(mostLines);
}

test.each([
  ['2048', 'merges twice'],
  ['2048', 'merges from the wrong end'],
  ['2048', 'no tile after an idle move'],
  ['2048', 'merges D from the top'],
  ['2048', 'one merge to a line'],
  ['2048', 'stops merging at 2048'],
  ['2048', 'expects tiles in row order'],
  ['2048', 'skips a repeated key'],
  ['2048', 'every new tile is 2'],
  ['drops', 'order NSEW'],
  ['drops', 'order SENW'],
  ['drops', 'order SNWE'],
  ['drops', 'lands in queue order'],
  ['drops', 'a burst absorbs all arrivals'],
  ['drops', 'a bit set per heading'],
  ['drops', 'charges for an empty cell'],
  ['drops', 'clicks with an empty tank'],
  ['drops', 'keeps the field before'],
])('%s, %s: caught, in at most 10 lines', async (game, mistake) => {
  for (const seed of SEEDS) {
    expectCaught(await stressGenerated(settings(game, mistake, seed), STRESS_DEFAULTS.runs), game, mistake, 10);
  }
});

// Some mistakes need room: it takes 64 tiles of 1024 to make one of 65536, and a 12x12 field to make 500 drops.
test.each([
  ['2048', 'tiles in 16 bits', 200],
  ['2048', 'fails only at N = 100', 10],
  ['2048', 'takes a full field for lost', 22],
  ['drops', 'a queue of 500 drops', 16],
  ['drops', 'two bits per heading', 10],
])('%s, %s: caught, in at most %i lines', async (game, mistake, mostLines) => {
  const result = await stressGenerated(settings(game, mistake, SEEDS[0]), STRESS_DEFAULTS.runs);
  expectCaught(result, game, mistake, mostLines);
});

test.each([
  ['2048', 'holds 9,999 moves', 'long-game'],
  ['2048', 'score in a float', 'big-tiles'],
  ['2048', 'scores nothing past 2^20', 'big-tiles'],
  ['2048', 'gives up after three idle moves', 'idle-moves'],
  ['drops', '500 drops in flight', 'slowest'],
  ['drops', 'stops after 255 ticks', 'long-chain'],
  ['drops', 'holds 1,000 clicks', 'largest'],
  ['drops', 'holds 1,000 cases', 'many-cases'],
])('%s, %s: caught by the shape %s', async (game, mistake, shape) => {
  const result = await stressGenerated({ ...settings(game, mistake, SEEDS[0]), shape, shrinkTime: 0 }, 40);
  expectCaught(result, game, mistake, Number.POSITIVE_INFINITY);
});

test.each([
  ['2048', 'merges from the wrong end', 'largest'],
  ['2048', 'expects tiles in row order', 'full-field'],
  ['drops', 'order NSEW', 'slowest'],
])("%s, %s: a user's test of thousands of lines shrinks too", async (game, mistake, shape) => {
  const stress = settings(game, mistake, 1);
  const { input } = generateTest(stress.problem, { seed: 1, shape, maxSize: game === '2048' ? 40 : 19 });
  const result = await stressOwn(stress, [{ file: 'mine.in', bytes: () => Buffer.from(input) }]);
  expectCaught(result, game, mistake, 10);
});

test('the ties alone catch each of the 23 wrong landing orders', () => {
  const orders = (rest) =>
    rest ? [...rest].flatMap((first) => orders(rest.replace(first, '')).map((tail) => first + tail)) : [''];
  const tests = [1, 2, 3].map((seed) => generateTest(problemOf('drops'), { seed, shape: 'ties' }));
  const passes = (order) => tests.every(({ input, answer }) => SOLVERS.drops(input, `order ${order}`) === answer);
  expect(orders('NESW').filter(passes)).toEqual(['SNEW']);
});

describe.each(['2048', 'drops'])('%s', (game) => {
  test('every edit of a valid test is valid', () => {
    const problem = problemOf(game);
    const property = fc.property(fc.nat(), fc.integer({ min: 4, max: 7 }), (seed, side) => {
      const random = createRandom(seed);
      const shapes = problem.shapes.filter(({ heavy, name }) => !heavy && name !== 'many-cases');
      const made = shapes[random.below(shapes.length)].make(random, side);
      problem.validate(problem.write(problem.vary(made, random)));
      for (const edits of problem.passes.map((pass) => pass(made)).filter(({ length }) => length > 0)) {
        problem.validate(problem.write(edits[random.below(edits.length)]()));
      }
    });
    fc.assert(property, { numRuns: 50 });
  });
});

test.each([
  ['1\n00\n\n2\n3\n', 'AC'],
  ['1 \r\n00\t\r\n \r\n2\r\n3', 'AC'],
  ['1\n00\n\n2\n3\n\n', 'PE'],
  ['1\n00\n2\n3\n', 'PE'],
  ['\n1\n00\n\n2\n3\n', 'PE'],
  [' 1\n00\n\n2\n3\n', 'PE'],
  ['1\n0 0\n\n2\n3\n', 'PE'],
  [`1\n0${' '.repeat(1_000_000)}0\n\n2\n3\n`, 'PE'],
  ['1\n00\n\n2\n', 'WA'],
  ['1\n00\n\n2\n3\n4\n', 'WA'],
  ['01\n00\n\n2\n3\n', 'WA'],
  ['', 'WA'],
])('answer %# is judged', async (output, verdict) => {
  const solution = async () => ({ ending: 'finished', output, stderr: '' });
  expect((await judge(solution, '', '1\n00\n\n2\n3\n')).verdict).toBe(verdict);
});
