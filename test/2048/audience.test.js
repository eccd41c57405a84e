import { describe, expect, test } from 'vitest';
import { thirdsOf } from '../../src/2048/bots/people/audience.js';
import { checkBot, splitBots } from '../../src/2048/bots/table.js';
import { createBot, createRandom, hint, legalMoves, newGame, slide, spawn, study } from '../../src/entries/2048.js';
import { refusal } from '../command.js';

const resultsOf = async (bots, settings) => (await study({ bots, size: 4, goal: null, seed: 1, ...settings })).results;

describe('human:LOW-HIGH', () => {
  test('scores as people spread evenly on a log scale do, one person to a game', async () => {
    const [low, high] = [2000, 12_000];
    const mean = (high - low) / Math.log(high / low);
    const [{ score }, single] = await resultsOf([`human:${low}-${high}`, `human:${Math.round(mean)}`], { games: 400 });
    expect(checkBot(`human:${low}-${high}`).person.classicScore / mean).toBeCloseTo(1, 3);
    expect([score.low < 1.03 * mean, score.high > 0.97 * mean]).toEqual([true, true]);
    expect(score.sd).toBeGreaterThan(1.15 * single.score.sd);
  });

  test('keeps one person for a game, and draws another for the next, even from one source of chance', () => {
    const [bot, random] = [
      createBot('human:audience=1:1:0:0:0:0:0:0:0:0:0:0:0:0:0:0:0:0;1:0:8:0:0:0:0:0:9:0:0:0:0:0:0:0:0:0'),
      createRandom(1),
    ];
    const merges = (position, key) => slide(position, key).points > 0;
    const missedMerges = Array.from({ length: 40 }, () => {
      let [position, missed] = [newGame({}, random), 0];
      while (position.moves < 60 && legalMoves(position).length > 0) {
        const key = bot(position, random);
        missed += Number(!merges(position, key) && legalMoves(position).some((other) => merges(position, other)));
        position = spawn(slide(position, key).position, {}, random).position;
      }
      return missed;
    });
    const flawless = missedMerges.filter((missed) => missed === 0).length;
    expect([flawless > 10, flawless < 30]).toEqual([true, true]);
  });

  test('gives a hint that its seed repeats', () => {
    const board = [
      [2, 4, 8],
      [0, 2, 4],
      [0, 0, 2],
    ];
    const first = hint(board, { bot: 'human:novice-expert' });
    expect(hint(board, { bot: 'human:3000-50000', seed: first.seed })).toEqual(first);
  });

  test('may have its thousands grouped, even in a list', () => {
    const names = splitBots('human:3,000-20,000,human:novice-9,000:keeper,greedy');
    expect(names.map((name) => checkBot(name).person?.label)).toEqual([
      'audience that scores 3,000 to 20,000',
      'audience that scores 3,000 to 9,000 (keeper style)',
      undefined,
    ]);
  });

  test.each([
    ['human:9000-3000', /lower score first in human:LOW-HIGH, not "9000-3000"/],
    ['human:1000-3000', /LOW-HIGH.* from 2000 to 50000, not 1000/],
    ['human:3000-', /LOW-HIGH must be a whole number/],
    ['human:3000-4000-5000', /must be a whole number/],
    ['human:audience=0:0:1', /takes a share/],
  ])('%s is refused', (name, cause) => {
    expect(refusal(() => checkBot(name))).toMatch(cause);
  });
});

test('thirds go by score, and split a member who lies across a border', () => {
  const thirds = thirdsOf([
    { classicScore: 9000, share: 2 },
    { classicScore: 3000, share: 7 },
  ]);
  expect(thirds.map((third) => third.map(({ classicScore, share }) => [classicScore, share]))).toEqual([
    [[3000, 3]],
    [[3000, 3]],
    [
      [3000, 1],
      [9000, 2],
    ],
  ]);
});
