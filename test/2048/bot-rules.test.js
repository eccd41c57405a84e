// People and expectimax under walls, Fibonacci tiles and move limits.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createJudge, plainJudge } from '../../src/2048/bots/people/judge.js';
import { FEATURES } from '../../src/2048/bots/people/style.js';
import { STYLES } from '../../src/2048/bots/people/styles.js';
import { createExpectimax } from '../../src/2048/bots/search/create-search.js';
import { createWinRaiser, HURRY_MOVES } from '../../src/2048/bots/search/hurry.js';
import { checkBot } from '../../src/2048/bots/table.js';
import { isWonAt } from '../../src/2048/rules/ending.js';
import { KEYS, legalMoves, slide } from '../../src/2048/rules/move.js';
import { WALL_RANK } from '../../src/2048/rules/offsets.js';
import { checkSettings } from '../../src/2048/rules/settings.js';
import { boardOfRanks, ranksOf } from '../../src/2048/rules/tiles.js';
import { createRandom } from '../../src/core/random.js';
import { study } from '../../src/entries/2048.js';

const SPAWNS = {
  doubling: ['2:0.9,4:0.1', '8:0.5,16:0.5', '2:0.5,4:0.3,16:0.2'],
  fibonacci: ['1:0.9,2:0.1', '2:0.5,3:0.5', '1:0.5,2:0.3,5:0.2'],
};
// biome-ignore format: lists of the ranks that a field is filled from
const FILLINGS = [[0, 0, 0, 1, 2], [0, 1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6, 7, 8], [0, 0, 3, 4, 5, 6, 7], [0, 1, 5, 11, 12, 30]];

/** Any mix of the rules, and some turns under them: each has its ranks and its progress. */
function mixes(sizes) {
  const choices = fc.record({
    size: fc.constantFrom(...sizes),
    merge: fc.constantFrom('doubling', 'fibonacci'),
    wallShare: fc.constantFrom(0, 0.05, 0.2, 0.4),
    newTiles: fc.constantFrom(1, 1, 2, 5),
    moveLimit: fc.constantFrom(null, 60, 60),
    goalScore: fc.constantFrom(null, 100),
    undos: fc.constantFrom(0, 2),
    seed: fc.nat(),
  });
  return choices.map(({ wallShare, seed, ...given }) => {
    const random = createRandom(seed);
    const anyOf = (list) => list[random.below(list.length)];
    const { size, merge } = checkSettings({ size: given.size, merge: given.merge });
    const blank = Array.from({ length: size.rows * size.columns }, () => (random() < wallShare ? WALL_RANK : 0));
    // Two open cells side by side leave room for a game.
    const openRow = size.columns * random.below(size.rows);
    blank.fill(0, openRow, openRow + 2);
    const named = (cell) => `${1 + Math.floor(cell / size.columns)}:${1 + (cell % size.columns)}`;
    const walls = blank.flatMap((rank, cell) => (rank ? named(cell) : [])).join(',') || undefined;
    const goal = given.goalScore ? undefined : merge.tileOf(anyOf([7, 8, 13]));
    const rules = checkSettings({ ...given, walls, goal, startTiles: 1, spawn: anyOf(SPAWNS[merge.name]) });
    const turns = [0, 1, 2].map(() => {
      const filling = anyOf(FILLINGS);
      const ranks = Uint8Array.from(blank, (rank) => rank || anyOf(filling));
      ranks[openRow] ||= filling.at(-1);
      return { ranks, progress: { moves: random.below(40), score: random.below(100) } };
    });
    return { rules, turns };
  });
}

describe('under any mix of the rules', () => {
  test("the people's kernel gives the plain features and ratings", () => {
    const withoutSign = (values) => Array.from(values, (value) => value + 0);
    const sizes = [2, '2x5', 3, 4, '5x4', 6, 8, '3x17'];
    // Two judges take turns, since all share one memory.
    const check = (both, skill) => {
      const model = { style: STYLES.recorded, skill };
      const judges = both.map(({ rules }) => [createJudge(model, rules), plainJudge(model, rules)]);
      for (const turn of [0, 1, 2]) {
        for (const [at, [tuned, plain]] of judges.entries()) {
          const { ranks, progress } = both[at].turns[turn];
          expect(withoutSign(tuned.features(ranks))).toEqual(withoutSign(plain.features(ranks)));
          expect([...tuned.rate(ranks, progress)]).toEqual([...plain.rate(ranks, progress)]);
        }
      }
    };
    fc.assert(fc.property(fc.tuple(mixes(sizes), mixes(sizes)), fc.constantFrom(2, 12), check), { numRuns: 30 });
  });

  test.each([
    [1, [2, 4, '3x5', '7x2', 6, 8, '3x20'], 80],
    [2, [2, 3, 4, '4x5', '2x19', 6], 30],
    [3, [2, '2x3', 3], 12],
  ])("the search's kernel gives the plain values at depth %i", (depth, sizes, numRuns) => {
    const check = ({ rules, turns }) => {
      const tuned = createExpectimax(rules, depth);
      // A rule that nothing knows keeps the kernel out.
      const plain = createExpectimax({ ...rules, unknown: true }, depth);
      // The first field comes back in a hurry, when what was remembered of it no longer holds.
      for (const { ranks, progress } of [
        { ranks: turns[0].ranks },
        { ...turns[0], progress: { moves: 59, score: 0 } },
        turns[1],
      ]) {
        const values = tuned.values(ranks, progress);
        expect(values).toEqual(plain.values(ranks, progress).map((value) => expect.closeTo(value, 4)));
        const best = Math.max(...values);
        expect(tuned.choose(ranks, progress)).toBe(best > -Infinity ? values.indexOf(best) : -1);
      }
    };
    fc.assert(fc.property(mixes(sizes), check), { numRuns });
  });

  test('exactly the legal moves are rated on a large field, whose empty lines are left out', () => {
    const check = (merge, cells, name) => {
      const [tiles, walls] = [cells.slice(0, 4), cells.slice(4)];
      const rules = checkSettings({ size: 40, merge, walls: walls.map((wall) => wall.join(':')).join(',') });
      const rate = checkBot(name).createRater(rules);
      for (const count of [1, 4, 2]) {
        const board = boardOfRanks(new Uint8Array(1600), rules);
        for (const [row, column] of walls) board[row - 1][column - 1] = -1;
        for (const [row, column] of tiles.slice(0, count)) board[row - 1][column - 1] = rules.merge.tileOf(1);
        const ratings = rate({ board, moves: 0, score: 0 });
        expect(KEYS.filter((_, at) => ratings[at] > -Infinity)).toEqual(legalMoves(board, rules));
      }
    };
    const place = fc.constantFrom(1, 20, 21, 40);
    const cells = fc.uniqueArray(fc.tuple(place, place), { minLength: 5, maxLength: 12, selector: String });
    const names = fc.constantFrom('human:casual', 'expectimax:2');
    fc.assert(fc.property(fc.constantFrom('doubling', 'fibonacci'), cells, names, check), { numRuns: 25 });
  });

  test('exactly the moves that win are raised', () => {
    let wins = 0;
    const check = ({ rules, turns }) => {
      for (const { ranks, progress } of turns) {
        const position = { ...progress, board: boardOfRanks(ranks, rules) };
        if (isWonAt(position, rules)) continue;
        const ratings = [0, 0, 0, 0];
        createWinRaiser(rules)(ratings, ranks, progress.score);
        expect(ratings.map(Boolean)).toEqual(KEYS.map((key) => isWonAt(slide(position, key, rules).position, rules)));
        wins += Number(ratings.some(Boolean));
      }
    };
    fc.assert(fc.property(mixes([2, 3, '2x5', 4]), check), { numRuns: 200 });
    expect(wins).toBeGreaterThan(20);
  });
});

describe('a person sees', () => {
  function featureOf(name, board, settings) {
    const rules = checkSettings({ rows: board.length, columns: board[0].length, ...settings });
    const features = createJudge({ style: STYLES.recorded, skill: 1 }, rules).features(ranksOf(board, rules.merge));
    return features[4 * FEATURES.indexOf(name) + KEYS.indexOf('U')];
  }

  test.each([
    ['a pair in neighbours of the sequence', [5, 8, 0], { merge: 'fibonacci' }, 0.5],
    ['no pair in equal Fibonacci tiles', [8, 8, 0], { merge: 'fibonacci' }, 0],
    ['no pair across a wall', [16, -1, 16], { walls: '1:2' }, 0],
  ])('%s', (_, row, settings, largestPair) => {
    expect(featureOf('largestPair', [row, [0, 0, 0]], settings)).toBe(largestPair);
  });

  test('a corner beside a wall that fills the real one', () => {
    const cornerOf = (row) => featureOf('corner', [row, [0, 0, 0, 0, 0]], { walls: '1:1' });
    expect([cornerOf([-1, 64, 2, 0, 0]), cornerOf([-1, 2, 64, 0, 0])]).toEqual([1, 0]);
  });
});

describe('near a move limit', () => {
  const BOTS = ['human:novice', 'human:casual', 'human:expert', 'expectimax:2'];
  // biome-ignore format: a board
  const board = [[0, 0, 0, 0], [0, 2, 0, 0], [0, 8, 8, 0], [64, 32, 4, 2]];
  const ratingsOf = (name, settings, moves) =>
    checkBot(name).createRater(checkSettings(settings))({ board, moves, score: 90 });

  test.each(BOTS)('%s plays as usual until then', (name) => {
    const usual = ratingsOf(name, {}, 0);
    expect(ratingsOf(name, { moveLimit: 100 }, 99 - HURRY_MOVES)).toEqual(usual);
    expect(ratingsOf(name, { moveLimit: 100 }, 100 - HURRY_MOVES)).not.toEqual(usual);
  });

  test.each(BOTS)('%s takes a move that wins', (name) => {
    const ratings = ratingsOf(name, { moveLimit: 100, goalScore: 106 }, 99);
    const picks = [0, 0.5, 1 - 2 ** -32].map((share) => KEYS[checkBot(name).choice.pick(ratings, () => share)]);
    expect(picks.join('')).toMatch(/^[LR]+$/);
  });

  test.each([
    ['human:casual', { goal: 256 }, 140, 300],
    ['human:casual', { goalScore: 2000 }, 175, 300],
    ['expectimax:2', { goal: 256 }, 132, 150],
    ['expectimax:2', { goalScore: 2000 }, 170, 150],
    ['expectimax:2', { sizes: [4], goal: 128 }, 66, 400],
    ['expectimax:2', { sizes: [4], goalScore: 600 }, 66, 400],
    ['expectimax:1', { sizes: [4], goal: 32 }, 22, 400],
  ])('%s wins more with %o in %i moves than if it is not told the limit', async (bot, goal, moves, games) => {
    const winRate = async (limit) =>
      (await study({ sizes: [6], bots: [bot], games, seed: 1, ...goal, ...limit })).results[0].winRate;
    const [hurried, calm] = [await winRate({ moveLimit: moves }), await winRate({ maxMoves: moves })];
    expect(hurried.low).toBeGreaterThan(calm.high);
  });

  test('expectimax loses no more games on a crowded field than if it is not told the limit', async () => {
    const winRate = async (limit) =>
      (await study({ size: 3, bot: 'expectimax:2', goal: 256, games: 500, seed: 1, ...limit })).results[0].winRate;
    expect((await winRate({ moveLimit: 129 })).high).toBeGreaterThan((await winRate({ maxMoves: 129 })).value);
  });
});

test.each([
  [{ walls: '2:2' }, 120],
  [{ walls: '1:1,3:4' }, 120],
  [{ merge: 'fibonacci' }, 20],
])('with %o, mean scores rise with skill', async (settings, games) => {
  const bots = ['random', 'human:novice', 'human:casual', 'human:regular', 'human:expert'];
  const { results } = await study({ sizes: [4], bots, games, goal: null, seed: 1, ...settings });
  const means = results.map(({ score }) => score.mean);
  expect(means).toEqual(means.toSorted((a, b) => a - b));
});
