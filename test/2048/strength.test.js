// Quick versions of bench/suites/strong.js and exact.js.
import { expect, test } from 'vitest';
import { exact, study } from '../../src/entries/2048.js';

async function play(size, bots, games, rules = {}) {
  return (await study({ sizes: [size], bots, games, goal: null, seed: 1, ...rules })).results;
}

test('on 4x4, depth 2 is as strong as the best-known expectimax player', async () => {
  const [{ score, tiles }] = await play(4, ['expectimax:2'], 60);
  expect(score.low).toBeGreaterThan(32_000);
  expect(tiles.find(({ tile }) => tile === 2048).rate.low).toBeGreaterThan(0.7);
});

test('and so is depth 3', async () => {
  const [{ score }] = await play(4, ['expectimax:3'], 6);
  expect(score.mean).toBeGreaterThan(69_000);
});

test.each([
  ['3x3', 100],
  ['4x5', 3],
  ['5x5', 3],
])('on %s, depth 2 scores several times what greedy does', async (size, games) => {
  const [greedy] = await play(size, ['greedy'], 200);
  const [strong] = await play(size, ['expectimax:2'], games, { maxMoves: 15_000 });
  expect(strong.score.mean).toBeGreaterThan(4 * greedy.score.mean);
});

test('on a roomy field, depth 2 reaches the goal no later than greedy', async () => {
  const [greedy, strong] = await play(30, ['greedy', 'expectimax:2'], 10, { goal: 512 });
  expect(strong.movesToGoal.mean).toBeLessThan(greedy.movesToGoal.mean);
});

test('mistakes fill the range between greedy and strong play', async () => {
  const results = await play(4, ['greedy', 'expectimax:2~0.3', 'expectimax:2~0.05', 'expectimax:2'], 40);
  for (const [at, better] of results.slice(1).entries())
    expect(better.score.low).toBeGreaterThan(results[at].score.high);
});

test('deeper search comes closer to perfect play, and never beats it', async () => {
  const { expectedScore } = await exact({ size: '2x3' });
  const [shallow, deep] = await play('2x3', ['expectimax:1', 'expectimax:4'], 300);
  expect(deep.score.low).toBeGreaterThan(shallow.score.high);
  expect(deep.score.low).toBeLessThan(expectedScore);
});

// If this fails, the games of a seed have changed: raise ENGINE, and then these.
test('a seed names the same games for ever', async () => {
  const results = await Promise.all(
    ['3x3', '4x4', '5x6', '12x12'].map((size) => play(size, ['expectimax:3'], 1, { maxMoves: 500 })),
  );
  expect(results.map(([{ score }]) => score.mean)).toMatchInlineSnapshot(`
    [
      2980,
      9236,
      7304,
      7332,
    ]
  `);
});
