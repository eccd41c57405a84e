import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createPuzzle } from '../../src/drops/solver/puzzle.js';
import { proveWhole, wholeBounds } from '../../src/drops/solver/whole-proof.js';
import { findLevel, parseBoard, solve } from '../../src/entries/drops.js';
import { bruteForce, expectClearing, fieldGraph, randomBonus, randoms, scattered } from './brute-force.js';

const NO_LIMIT = { maxSeconds: Number.POSITIVE_INFINITY };
const LONG = '404400 422004 124131 110414 020313 011003';

const scoreOf = (objective, { clicks, tank }) => (objective === 'tank' ? tank : clicks.length);

/** The whole proof with no answer to start from, so that it has to find the clearings among blobs too. */
function provedAlone(state, objective) {
  const puzzle = createPuzzle(state, objective);
  const bounds = wholeBounds(puzzle, { floor: 0, ceiling: 0 });
  Array.from(proveWhole(puzzle, bounds, 2 ** 24));
  return bounds.best ? scoreOf(objective, bounds.best) : null;
}

/** Returns the solution. */
async function expectBest(state, objective, value) {
  const solution = await solve(state, { objective, ...NO_LIMIT });
  expect(provedAlone(state, objective), JSON.stringify({ objective, state })).toBe(value);
  expect(solution).toMatchObject({
    status: value === null ? 'impossible' : 'optimal',
    bound: value,
    blobClicksOnly: false,
  });
  if (value !== null) {
    expectClearing(state, solution, true);
    expect(scoreOf(objective, solution)).toBe(value);
  }
  return solution;
}

async function expectBestForEachTank(start, mostTank) {
  const graph = fieldGraph(start.board, start.burst, true);
  let leastTank;
  for (let tank = mostTank; tank >= 0; tank--) {
    const state = { ...start, tank };
    const best = bruteForce(state, { graph });
    if (best) leastTank = tank;
    await expectBest(state, 'tank', best?.tank ?? null);
    const { enoughTank, enoughTankIsLeast } = await expectBest(state, 'clicks', best?.clicks ?? null);
    if (!best && leastTank) expect([enoughTank, enoughTankIsLeast]).toEqual([leastTank, true]);
  }
}

describe('the whole proof equals a brute force that clicks every cell', () => {
  test.each([
    { side: 2, burst: 7, blobs: 4, mostTank: 14, runs: 4 },
    { side: 3, burst: 2, blobs: 5, mostTank: 6, runs: 15 },
    { side: 3, burst: 3, blobs: 8, mostTank: 4, runs: 12 },
    { side: 3, burst: 4, blobs: 12, mostTank: 3, runs: 12 },
    { side: 3, burst: 5, blobs: 12, mostTank: 4, runs: 8 },
    { side: 4, burst: 3, blobs: 10, mostTank: 2, runs: 8 },
    { side: 5, burst: 2, blobs: 6, mostTank: 2, runs: 6 },
  ])('on side $side with burst size $burst, for each tank', async ({ side, burst, blobs, mostTank, runs }) => {
    const property = fc.asyncProperty(randoms, async (random) => {
      const board = scattered(random, side, burst, blobs);
      await expectBestForEachTank({ board, burst, rules: 'arcade' }, mostTank);
    });
    await fc.assert(property, { numRuns: runs });
  });

  // A generous bonus lets the brute force reach nearly every field, so these are smaller.
  test.each([
    { side: 2, burst: 3, blobs: 3, mostTank: 6, runs: 15 },
    { side: 2, burst: 6, blobs: 5, mostTank: 9, runs: 8 },
    { side: 3, burst: 2, blobs: 5, mostTank: 4, runs: 25 },
    { side: 3, burst: 3, blobs: 7, mostTank: 3, runs: 15 },
    { side: 3, burst: 5, blobs: 7, mostTank: 2, runs: 10 },
  ])('on side $side with burst size $burst, under a random bonus', async ({ side, burst, blobs, mostTank, runs }) => {
    const property = fc.asyncProperty(randoms, async (random) => {
      const board = scattered(random, side, burst, blobs);
      await expectBestForEachTank({ board, burst, rules: 'arcade', ...randomBonus(random) }, mostTank);
    });
    await fc.assert(property, { numRuns: runs });
  });

  test.each([
    ['0430 1202 2444 4044', 3, 2],
    ['2000 3340 0422 4404', 5, 4],
    ['044444 004244 311044 100440 040334 314434', 3, 2],
  ])('on %s, where clicks on blobs take %i', async (rows, amongBlobs, fewest) => {
    const state = parseBoard(rows);
    const graph = fieldGraph(state.board, 5, true);
    expect(bruteForce(state, { graph, stopAtFirst: true }).clicks).toBe(fewest);
    expect(await solve(state)).toMatchObject({ status: 'optimal', bound: fewest, blobClicksOnly: false });
    const stopped = await solve(state, { blobClicksOnly: true });
    expect(stopped).toMatchObject({ status: 'optimal', bound: amongBlobs, blobClicksOnly: true });
  });

  test.each([
    ['blobs that share no line need a made one', '100 010 001', 2, 2],
    ['the tank is too small without a made blob', '220 000 001', 3, 2],
    ['a made blob leaves a fuller tank', '002 002 100', 3, 4],
  ])('where %s', async (_name, rows, burst, tank) => {
    const state = parseBoard(rows, { burst, tank });
    const best = bruteForce(state, { graph: fieldGraph(state.board, burst, true) });
    for (const objective of ['clicks', 'tank']) await expectBest(state, objective, best[objective]);
  });
});

test('the answer among blobs is reported first, and stands if the rest is stopped', async () => {
  const state = parseBoard(LONG);
  const controller = new AbortController();
  let first;
  const onProgress = ({ amongBlobs }) => {
    first ??= amongBlobs;
    if (first) controller.abort();
  };
  const solution = await solve(state, { ...NO_LIMIT, signal: controller.signal, onProgress });
  expect(first).toEqual(await solve(state, { ...NO_LIMIT, blobClicksOnly: true }));
  expect(solution).toEqual(first);
});

test('a proof that is too long ends without a time limit', async () => {
  const state = parseBoard(LONG);
  expect(await solve(state, NO_LIMIT)).toMatchObject({ status: 'optimal', blobClicksOnly: true });
});

test("the tank that would do under the judge's rules is the fewest clicks", async () => {
  const state = parseBoard('2133 0421 3102 1143', { rules: 'judge' });
  const { bound } = await solve(state);
  expect(await solve({ ...state, tank: 1 })).toMatchObject({ enoughTank: bound, enoughTankIsLeast: true });
});

test('a level whose count was wrong among blobs is passed over', async () => {
  const level = await findLevel({ clicks: 3, size: 4, burst: 3, seed: 12, ...NO_LIMIT });
  // The walk first meets 2101 0221 1000 0110, which takes 3 clicks on blobs, but 2 with an empty cell.
  const graph = fieldGraph(level.board, 3, true);
  expect([bruteForce(level, { graph, stopAtFirst: true }).clicks, level.blobClicksOnly]).toEqual([3, false]);
});
