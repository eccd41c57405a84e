import { describe, expect, test } from 'vitest';
import { drawComparison } from '../../src/cli/2048/compare-text.ts';
import { compare, createBot, createShardPlayer, study } from '../../src/entries/2048.ts';
import { judge } from '../../src/study/compare/verdict.ts';
import { INTERRUPTED, tilelab } from '../command.js';

const SETTINGS = { a: 'greedy', b: 'ordered', size: 3, games: 300, seed: 7 };
const textOf = async (settings) =>
  drawComparison(await compare({ ...SETTINGS, ...settings }), String).replace(/\s+/g, ' ');
const figureOf = ({ score, ending }, goal) => (goal ? Number(ending === 'won') : score);

function pairsOf(differences) {
  const total = (part) => differences.reduce((sum, value) => sum + part(value), 0);
  const [sum, squares] = [total((value) => value), total((value) => value * value)].map(String);
  const [aAhead, bAhead] = [total((value) => value < 0), total((value) => value > 0)];
  return { differences: { count: differences.length, sum, squares }, aAhead, bAhead };
}

const winsOf = (count, aAhead, bAhead) =>
  pairsOf(Array.from({ length: count }, (_, at) => (at < aAhead ? -1 : Number(at < aAhead + bAhead))));

test.each([null, 64])("the figures are a study's, and the difference is that of its games: goal %s", async (goal) => {
  const games = [[], []];
  const { a, b, difference, verdict, pairs } = await compare({ ...SETTINGS, goal });
  const onGames = (row, some) => games[row].push(...some);
  const { results } = await study({ ...SETTINGS, bots: ['greedy', 'ordered'], goal }, { onGames });
  expect([a, b]).toEqual(results);
  const differences = games[0].map((game, at) => figureOf(games[1][at], goal) - figureOf(game, goal));
  expect(verdict).toBe(judge(pairsOf(differences), goal !== null).verdict);
  const { aAhead, bAhead } = pairsOf(differences);
  expect(pairs).toMatchObject({ aAhead, bAhead });
  const mean = differences.reduce((sum, value) => sum + value) / 300;
  const margin = 1.968 * Math.sqrt(differences.reduce((sum, value) => sum + (value - mean) ** 2, 0) / 299 / 300);
  expect(difference.mean).toBeCloseTo(mean, 10);
  expect((mean - difference.low) / margin).toBeCloseTo(1, 1);
  expect((difference.high - mean) / margin).toBeCloseTo(1, 1);
});

test('swapping the bots mirrors the result', async () => {
  const one = await compare({ ...SETTINGS, a: 'random', b: 'greedy' });
  const other = await compare({ ...SETTINGS, a: 'greedy', b: 'random' });
  expect([one.verdict, other.verdict]).toEqual(['b', 'a']);
  expect(other.difference.low).toBeCloseTo(-one.difference.high, 9);
});

test('shards may end in any order, few wait, and an abort leaves both bots with the same games', async () => {
  const playShard = createShardPlayer();
  const stop = new AbortController();
  const handedOut = { greedy: 0, ordered: 0 };
  let shards = 0;
  const play = async (shard) => {
    handedOut[shard.setup.bot]++;
    expect(handedOut.greedy - handedOut.ordered).toBeLessThanOrEqual(3);
    const result = await playShard(shard);
    for (let turns = (++shards * 7) % 5; turns > 0; turns--) await new Promise(setImmediate);
    if (shards > 40) stop.abort();
    return { ...result, seconds: 0.02 * shard.count };
  };
  const cut = await compare({ ...SETTINGS, games: 1e9 }, { signal: stop.signal, runner: { capacity: 3, play } });
  const { a, b, difference } = await compare({ ...SETTINGS, games: cut.a.games });
  expect(cut).toMatchObject({ partial: true, a, b, difference });
});

describe('between equal bots', () => {
  test.each([
    [8, null],
    [20, null],
    [200, 16],
  ])('about 1 verdict in 20 on %i games is false: goal %s', async (games, goal) => {
    const figures = [[], []];
    const onGames = (row, some) => figures[row].push(...some.map((game) => figureOf(game, goal)));
    await study({ bots: ['random', 'random~1'], size: 2, games: 600 * games, goal, seed: 1 }, { onGames });
    const differences = figures[0].map((figure, at) => figures[1][at] - figure);
    let calls = 0;
    while (differences.length > 0)
      calls += Number(judge(pairsOf(differences.splice(-games)), goal !== null).verdict !== 'unclear');
    // Three standard errors either way.
    expect(calls / 600).toBeGreaterThan(0.023);
    expect(calls / 600).toBeLessThan(0.077);
  });

  test('so it is for win rates, summed over every outcome, and the interval holds a true difference as often', () => {
    const factorial = (count) => (count < 2 ? 1 : count * factorial(count - 1));
    function missed(count, onlyA, onlyB) {
      let share = 0;
      for (let a = 0; a <= count; a++) {
        for (let b = 0, level = count - a; level >= 0; b++, level--) {
          const { low, high } = judge(winsOf(count, a, b), true).difference;
          const ways = factorial(count) / (factorial(a) * factorial(b) * factorial(level));
          const chance = ways * onlyA ** a * onlyB ** b * (1 - onlyA - onlyB) ** level;
          if (onlyB - onlyA < low || onlyB - onlyA > high) share += chance;
        }
      }
      return share;
    }
    for (const count of [1, 4, 10, 40]) {
      for (const chance of [0.02, 0.1, 0.25]) expect(missed(count, chance, chance)).toBeLessThan(0.06);
    }
    expect(missed(40, 0.25, 0.25)).toBeLessThan(0.05);
    expect(Math.abs(missed(40, 0.1, 0.3) - 0.05)).toBeLessThan(0.01);
  });
});

describe('a verdict', () => {
  test('needs six games if all their differences agree', () => {
    const unsure = { verdict: 'unclear', difference: { mean: 4, low: null, high: null }, gamesToSettle: 10 };
    for (const count of [1, 2, 5]) expect(judge(pairsOf(Array(count).fill(4)), false)).toEqual(unsure);
    expect(judge(pairsOf(Array(6).fill(-4)), false).verdict).toBe('a');
  });

  test('on wins is that of the exact sign test', () => {
    for (let unequal = 1; unequal <= 120; unequal++) {
      for (let fewer = 0, ways = 1, tail = 0; 2 * fewer < unequal; ways *= (unequal - fewer) / ++fewer) {
        tail += ways / 2 ** unequal;
        const { verdict } = judge(winsOf(unequal + (unequal % 3), fewer, unequal - fewer), true);
        expect(verdict).toBe(2 * tail > 0.05 ? 'unclear' : 'b');
      }
    }
  });

  test('on scores needs six games that differ', () => {
    expect(judge(pairsOf([900, 1000, 1100, 1050]), false).verdict).toBe('unclear');
    expect(judge(pairsOf([...Array(500).fill(0), 9, 10, 11, 10, 10]), false).verdict).toBe('unclear');
  });

  test('that is unclear gives the games for a power of 80%', () => {
    // A deviation of 100 about a mean of 5 needs (2.80 * 100 / 5)^2 games.
    const differences = Array.from({ length: 400 }, (_, at) => (at % 2 ? 105 : -95));
    expect(judge(pairsOf(differences), false)).toMatchObject({ verdict: 'unclear', gamesToSettle: 3100 });
  });

  test.each([
    [{ a: 'random' }, /B is better: ordered scores \d+ more on average\./],
    [{ a: 'expectimax:1', b: 'random', goal: 64 }, /A is better: expectimax:1 wins [\d.]+ more games in 100\./],
    [{ a: 'random', b: 'greedy', maxMoves: 20 }, /judges only the first 20 moves.* on average within 20 moves\./],
    [{ a: 'random', b: 'random~1' }, /lead may be luck\. If it is real and of this size, about [\d,]+ games would/],
    [{ games: 1 }, /too few games for an interval/],
    [{ b: 'greedy' }, /Unclear: every game ended the same for both bots/],
    [{ goal: 2048 }, /Unclear: neither bot ever reached 2048/],
    [{ size: 4, goal: 8 }, /Unclear: both bots always reached 8/],
  ])('is said plainly: %j', async (settings, sentence) => {
    expect(await textOf(settings)).toMatch(sentence);
  });
});

test('bad settings are refused', async () => {
  await expect(compare({ a: 'greedy' })).rejects.toThrow('needs two bots');
  await expect(compare({ ...SETTINGS, games: 0 })).rejects.toThrow('the number of games');
  const [a, b] = ['greedy', 'random'].map((name) => ({ name: 'mine', play: createBot(name) }));
  await expect(compare({ a, b })).rejects.toThrow('different names');
});

test('the command gives what the library does, and a partial result at Ctrl-C', async () => {
  const { timing, ...expected } = await compare({ ...SETTINGS, goal: 64, newTiles: 2 });
  const run = tilelab(`${expected.command.replace('tilelab ', '')} --json --threads 2`);
  expect(JSON.parse(run.stdout)).toMatchObject(expected);
  const stopped = tilelab('2048 compare greedy ordered --games 1000000000 --threads 1', INTERRUPTED);
  expect(stopped).toMatchObject({ status: 130, stdout: expect.stringMatching(/^PARTIAL/) });
});
