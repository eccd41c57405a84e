import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseWalls } from '../../src/2048/rules/walls.js';
import {
  createRandom,
  design,
  makeCsvReport,
  makeHtmlReport,
  makeTextReport,
  parseReport,
  study,
} from '../../src/entries/2048.js';
import { drawLayouts } from '../../src/study/design/wall-layouts.js';

const BASE = { sizes: 4, newTiles: 1, seed: 1 };
const textOf = (found) => makeTextReport(found).replace(/\s+/g, ' ');
const studied = async ({ rows, columns, goal, walls, merge, moveLimit, undos, players: [{ games }] }, seed) =>
  (await study({ sizes: `${rows}x${columns}`, bots: ['greedy'], goal, walls, merge, moveLimit, undos, games, seed }))
    .results[0];

test('a move limit brings rules that are too easy into the wish, and the advice offers it', async () => {
  const settings = { ...BASE, want: 'greedy win=45%-55%', goals: 64 };
  expect(textOf(await design(settings))).toMatch(
    /None of the rules.*allow walls \(--wall-count 0-2\), or a move limit \(--move-limits\)/,
  );
  const found = await design({ ...settings, moveLimits: true });
  const [best] = found.designs;
  expect(best).toMatchObject({ match: 'yes', moveLimit: expect.any(Number) });
  expect(Math.abs((await studied(best, 2)).winRate.value - 0.5)).toBeLessThan(0.06);
  expect(found.command).toContain(' --move-limits ');
  expect(await makeHtmlReport(found)).toContain(`move-limit=${best.moveLimit}`);
});

test('drawn walls are reported in every form, and a study plays the same games', async () => {
  const found = await design({ ...BASE, want: 'greedy win=5%-95%', goals: '64-128', wallCount: 2 });
  const [best] = found.designs;
  expect(parseWalls(best.walls)).toHaveLength(2);
  expect((await studied(best, 1)).winRate).toEqual(best.players[0].winRate);
  expect(textOf(found)).toContain(`walls at ${best.walls}`);
  expect(makeCsvReport(found)).toContain(`"${best.walls}"`);
  expect(parseReport(JSON.stringify(found))).toEqual(found);
});

test('Fibonacci tiles, undos and walls are held fixed, and undone moves take time', async () => {
  const fixed = { merge: 'fibonacci', undos: '5x3', walls: '4:4' };
  const found = await design({ ...BASE, ...fixed, sizes: '3-4', want: 'greedy win=10%-70% minutes=0-100' });
  for (const rules of found.designs) expect(rules).toMatchObject({ ...fixed, rows: 4, spawn: '1:0.9,2:0.1' });
  const [best] = found.designs;
  const { movesPlayedToGoal, movesToGoal } = await studied(best, 1);
  expect(movesPlayedToGoal.mean).toBeGreaterThan(movesToGoal.mean);
  expect(best.players[0].minutes.mean).toBeCloseTo(movesPlayedToGoal.mean / 100, 9);
  expect(found.command).toContain('--merge fibonacci --undos 5x3 --walls 4:4');
  expect(parseReport(JSON.stringify(found))).toEqual(found);
});

test.each([
  [{ walls: '2:2', wallCount: '0-1' }, /not both/],
  [{ walls: '5:1' }, /5:1 is off the 4x4 field/],
  [{ wallCount: 9 }, /room for so many walls/],
  [{ merge: 'fibonacci', goals: 2048 }, /a Fibonacci number/],
])('%j is refused', async (settings, cause) => {
  await expect(design({ ...BASE, want: 'greedy win=0.4-0.6', ...settings })).rejects.toThrow(cause);
});

test('no layout shuts off a cell, or repeats another', () => {
  expect(drawLayouts({ rows: 3, columns: 3 }, 1, 9, createRandom(1))).toHaveLength(3);
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const layouts = drawLayouts({ rows: 2, columns: 3 }, 2, 9, createRandom(seed));
      for (const cutting of ['1:2,2:2', '1:2,2:1', '1:1,2:2', '1:2,2:3', '1:3,2:2'])
        expect(layouts).not.toContain(cutting);
    }),
  );
});
