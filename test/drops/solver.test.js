import { existsSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { click, isCleared, LANDING_ORDER } from '../../src/drops/rules.js';
import { prove } from '../../src/drops/solver/proof.js';
import { createPuzzle, firstBounds } from '../../src/drops/solver/puzzle.js';
import { SteppedField } from '../../src/drops/solver/stepped-field.js';
import { createRandom, findLevel, parseBoard, solve } from '../../src/entries/drops.js';
import { skipUnless } from '../skip.js';
import { bruteForce, expectClearing, fieldGraph, randomBonus, randoms, scattered } from './brute-force.js';

const SHARED_BOARDS = '../shared/cases/drops/boards';
const NO_LIMIT = { maxSeconds: Number.POSITIVE_INFINITY };

/** The proof with no answer to start from, so that the other searches cannot hide a clearing that it misses. */
function provedAlone(state, objective, mostBytes = 2 ** 24) {
  const puzzle = createPuzzle(state, objective);
  const bounds = firstBounds(puzzle);
  Array.from(prove(puzzle, bounds, mostBytes));
  if (!bounds.best) return null;
  const { clicks, tank } = bounds.best;
  expectClearing(state, { clicks: clicks.map(({ row, column }) => [row, column]), tank });
  return objective === 'tank' ? tank : clicks.length;
}

async function expectBest(state, objective, value) {
  const solution = await solve(state, { objective, blobClicksOnly: true, ...NO_LIMIT });
  expect(provedAlone(state, objective), JSON.stringify({ objective, state })).toBe(value);
  expect(solution).toMatchObject({ status: value === null ? 'impossible' : 'optimal', bound: value });
  if (value === null) return;
  expectClearing(state, solution);
  expect(objective === 'tank' ? solution.tank : solution.clicks.length).toBe(value);
}

/** Makes time pass by work: each look at the clock finds it a millisecond later, on any machine. */
function useCountingClock() {
  let milliseconds = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => milliseconds++);
  onTestFinished(() => clock.mockRestore());
}

describe('among clicks on blobs, the solver equals a brute-force search', () => {
  test.each([
    { side: 2, burst: 10, blobs: 4, runs: 40 },
    { side: 3, burst: 3, blobs: 14, runs: 60 },
    { side: 3, burst: 5, blobs: 8, runs: 40 },
    { side: 4, burst: 2, blobs: 12, runs: 60 },
    { side: 4, burst: 3, blobs: 13, runs: 25 },
    { side: 4, burst: 4, blobs: 8, runs: 20 },
    { side: 10, burst: 3, blobs: 7, runs: 15 },
  ])('on side $side with burst size $burst, for any tank and bonus', async ({ side, burst, blobs, runs }) => {
    const property = fc.asyncProperty(randoms, async (random) => {
      const board = scattered(random, side, burst, blobs);
      const graph = fieldGraph(board, burst);
      for (const settings of [{ rules: 'judge' }, { rules: 'arcade' }, { rules: 'arcade', ...randomBonus(random) }]) {
        const ample = { board, burst, tank: 1000, ...settings };
        const fewest = bruteForce(ample, { graph, stopAtFirst: true }).clicks;
        // The tanks just below the fewest clicks are those that a bonus may or may not save.
        const tanks = ample.rules === 'judge' ? [fewest - 1, fewest] : [fewest - 2, fewest - 1, fewest, 1000];
        if (ample.bonus) tanks.push(fewest >> 1);
        for (const tank of tanks.filter((tank) => tank >= 0)) {
          const state = { ...ample, tank };
          const best = bruteForce(state, { graph });
          for (const objective of ['clicks', 'tank']) await expectBest(state, objective, best?.[objective] ?? null);
        }
      }
    });
    await fc.assert(property, { numRuns: runs });
  });

  // Random fields seldom tell a sound shortcut from one that is nearly so. Each of these does.
  test.each([
    ['a chain is kept whole for a bonus that the tank needs', '100 040 330', 5, 5, 'clicks'],
    ['a chain is kept whole for a bonus that counts', '0020 0101 0000 0300', 4, 30, 'tank'],
    ['an older drop bursts a blob', '10201 20000 00000 11000 00002', 3, 4, 'tank'],
    ['an older drop meets a second payment', '00303 00301 00000 00000 30100', 4, 5, 'tank'],
    ['an older drop finds its blob gone', '10010 12210 33021 20030 03202', 4, 6, 'clicks'],
    ['a dead end is met again with a fuller tank', '01300 03010 00003 13210 10322', 4, 2, 'clicks'],
    ['a cut after three bursts would lose a drop', '3100 0020 3002 0000', 4, 4, 'clicks', '3,4,6'],
    ['one long chain earns more than short ones', '021 000 120', 3, 9, 'tank', '2,3,...'],
    ['short chains earn more than a long one', '320 442 301', 5, 3, 'clicks', '2,4,7'],
  ])('where %s', async (_name, rows, burst, tank, objective, bonus = '3,6,...') => {
    const state = parseBoard(rows, { burst, tank, bonus });
    await expectBest(state, objective, bruteForce(state, { stopAtFirst: objective === 'clicks' })[objective]);
  });

  test('on crowded 6x6 fields with a small tank', async () => {
    const property = fc.asyncProperty(randoms, async (random) => {
      const board = scattered(random, 6, 4, 70);
      const state = { board, burst: 4, rules: 'judge', tank: 2 };
      await expectBest(state, 'clicks', bruteForce(state, { stopAtFirst: true })?.clicks ?? null);
    });
    await fc.assert(property, { numRuns: 25 });
  });
});

test('real boards take their known fewest clicks', async (context) => {
  skipUnless(existsSync(SHARED_BOARDS), `there is no folder ${SHARED_BOARDS}`, context);
  const rows = readFileSync(`${SHARED_BOARDS}/fewest.tsv`, 'utf8').trim().split('\n').slice(1);
  expect(rows.length).toBeGreaterThan(0);
  for (const [name, fewest] of rows.map((row) => row.split('\t'))) {
    const state = parseBoard(readFileSync(`${SHARED_BOARDS}/${name}`), { rules: 'judge' });
    await expectBest(state, 'clicks', Number(fewest));
  }
});

describe('a search that is cut short', () => {
  const hard = { board: Array.from({ length: 19 }, () => new Array(19).fill(1)), burst: 5, rules: 'judge', tank: 1000 };

  test.each(['clicks', 'tank'])('gives a clearing, and a bound on the %s', async (objective) => {
    useCountingClock();
    const state = { ...hard, rules: 'arcade' };
    const solution = await solve(state, { objective, maxSeconds: 0.05, maxMegabytes: 16 });
    expect(solution.status).toBe('best-found');
    expectClearing(state, solution);
    if (objective === 'clicks') expect(solution.bound).toBeLessThan(solution.clicks.length);
    else expect(solution.bound).toBeGreaterThan(solution.tank);
  });

  test('reports progress, improves, and stops at its signal', async () => {
    useCountingClock();
    const controller = new AbortController();
    const first = await solve(hard, { signal: AbortSignal.abort() });
    const onProgress = ({ best }) => best < first.clicks.length && controller.abort();
    const better = await solve(hard, { ...NO_LIMIT, signal: controller.signal, onProgress });
    expect(better.clicks.length).toBeLessThan(first.clicks.length);
    for (const solution of [first, better]) expectClearing(hard, solution);
  });

  test('does not call a field impossible without proof', async () => {
    useCountingClock();
    const solution = await solve({ ...hard, tank: 130 }, { maxSeconds: 0.05 });
    expect(solution).toMatchObject({ status: 'unknown', clicks: [], tank: 130 });
    // 361 blobs lack 4 each, and each of the 38 lines lands at most 35 drops.
    expect(solution.bound).toBeGreaterThanOrEqual(114);
  });

  test('clears a field that is too large to search', async () => {
    useCountingClock();
    const state = { ...hard, board: scattered(createRandom(1), 60, 5, 5000) };
    expectClearing(state, await solve(state, { maxSeconds: 0.2, maxMegabytes: 16 }));
  });
});

test('a table of dead ends that overflows changes no answer', () => {
  const board = ['212312', '111331', '230210', '110424', '332004', '122221'].map((row) => [...row].map(Number));
  const state = { board, burst: 5, rules: 'arcade', tank: 8 };
  for (const objective of ['clicks', 'tank'])
    expect(provedAlone(state, objective, 0)).toBe(provedAlone(state, objective));
});

test.each([
  [{ objective: 'score' }, /the objective must be/],
  [{ maxSeconds: 0 }, /maxSeconds must be/],
  [{ maxMegabytes: 1 }, /maxMegabytes must be/],
])('the options %j are refused', async (options, message) => {
  await expect(solve(parseBoard('4'), options)).rejects.toThrow(message);
});

describe('ties', () => {
  const orders = [0, 1, 2, 3]
    .reduce((starts) => starts.flatMap((start) => LANDING_ORDER.map((heading) => [...start, heading])), [[]])
    .filter((order) => new Set(order).size === 4);

  test('the stepped field equals the plain rules in every landing order', () => {
    const property = fc.property(randoms, fc.constantFrom('judge', 'arcade'), (random, rules) => {
      const [side, burst, order] = [1 + random.below(9), 2 + random.below(4), orders[random.below(24)]];
      let state = { board: scattered(random, side, burst, 2 * side ** 2), burst, rules, tank: random.below(20) };
      if (random.below(2)) Object.assign(state, randomBonus(random));
      const field = new SteppedField(state);
      field.restart(order);
      for (let count = 0; count < 15; count++) {
        const cell = { row: random.below(side), column: random.below(side) };
        state = click(state, cell.row, cell.column, order).state;
        Array.from(field.click(cell));
        const board = state.board.map((sizes, row) => sizes.map((_, column) => field.sizeAt({ row, column })));
        expect([board, field.tank, field.blobs]).toEqual([
          state.board,
          state.tank,
          state.board.flat().filter(Boolean).length,
        ]);
      }
    });
    fc.assert(property, { numRuns: 300 });
  });

  test('an answer depends on them just when another order makes it fail', async () => {
    const random = createRandom(7);
    const seen = new Set();
    for (let count = 0; count < 25; count++) {
      const state = { board: scattered(random, 6, 4, 50), burst: 4, rules: count % 2 ? 'judge' : 'arcade', tank: 20 };
      const { clicks, dependsOnTies } = await solve(state, NO_LIMIT);
      const end = (order) => clicks.reduce((now, [row, column]) => click(now, row, column, order).state, state);
      expect(dependsOnTies).toBe(orders.some((order) => !isCleared(end(order).board)));
      seen.add(dependsOnTies);
    }
    expect(seen.size).toBe(2);
  });
});

describe('a level', () => {
  test('depends on its seed alone', async () => {
    const [first, again, other] = await Promise.all(
      [4, 4, 5].map((seed) => findLevel({ clicks: 6, seed, ...NO_LIMIT })),
    );
    expect(again).toEqual(first);
    expect(other.board).not.toEqual(first.board);
  });

  test('is null if there is none', async () => {
    useCountingClock();
    expect(await findLevel({ clicks: 30, ...NO_LIMIT })).toBeNull();
    expect(await findLevel({ clicks: 4, size: 2, burst: 2, maxSeconds: 0.05 })).toBeNull();
  });

  test.each([
    { clicks: 1, size: 1 },
    { clicks: 3, size: 4, tank: 2 },
    { clicks: 4, size: 3, tank: 2, bonus: '1,...' },
    { clicks: 3, size: 3, tank: 3, bonus: 'none', clearBonus: 0 },
    { clicks: 5, size: 3, rules: 'judge' },
    { clicks: 6, size: 3, burst: 3, rules: 'judge' },
  ])('of %j takes just that many clicks by brute force', async (options) => {
    for (const seed of [1, 2, 3]) {
      const level = await findLevel({ ...options, seed, ...NO_LIMIT });
      expect(level.board).toHaveLength(options.size);
      expect(
        bruteForce(level, { graph: fieldGraph(level.board, level.burst, level.rules === 'arcade'), stopAtFirst: true })
          .clicks,
      ).toBe(options.clicks);
      expect(level.solution).toHaveLength(options.clicks);
      expectClearing(level, { clicks: level.solution });
    }
  });
});
