import fc from 'fast-check';
import { expect, test } from 'vitest';
import { campaignLevel, outcome, solve } from '../../src/entries/drops.js';
import { refusal } from '../command.js';

const usual = { seed: 7, rules: 'arcade', size: 6, burst: 5, tank: 10 };

test('a seed names its levels for good, since links and saved games rest on them', () => {
  const rows = (level) => campaignLevel(usual, level).board.map((row) => row.join(''));
  expect(rows(1).join('-')).toBe('242422-402134-321423-303434-044114-100234');
  expect(rows(12).join('-')).toBe('333033-313424-203303-044313-204441-024230');
});

test('every level has a blob, and none at the burst size', () => {
  const [size, burst, level] = [
    [1, 5],
    [2, 10],
    [1, 99],
  ].map(([min, max]) => fc.integer({ min, max }));
  fc.assert(
    fc.property(fc.record({ seed: fc.nat(), size, burst }), level, (settings, number) => {
      const largest = Math.max(...campaignLevel({ ...usual, ...settings }, number).board.flat());
      return largest >= 1 && largest < settings.burst;
    }),
  );
});

test('later levels take more clicks', async () => {
  const totals = [];
  for (const level of [1, 4, 12]) {
    let clicks = 0;
    for (let seed = 0; seed < 12; seed++) {
      const state = campaignLevel({ ...usual, seed, size: 4, tank: 100 }, level);
      clicks += (await solve(state)).clicks.length;
    }
    totals.push(clicks);
  }
  expect(totals[0]).toBeLessThan(totals[1]);
  expect(totals[1]).toBeLessThan(totals[2]);
});

test('the tank carries over under arcade rules only', () => {
  expect(campaignLevel(usual, 2, 3).tank).toBe(3);
  expect(campaignLevel({ ...usual, rules: 'judge' }, 2, 3).tank).toBe(10);
});

test('the last drop may still clear a field', () => {
  const outcomes = [
    [0, 0],
    [1, 0],
    [1, 1],
  ].map(([size, tank]) => outcome({ board: [[size]], tank }));
  expect(outcomes).toEqual(['cleared', 'dry', 'playing']);
});

test.each([
  [{ burst: 1 }, 1, /no room for a blob/],
  [{ tank: 0 }, 1, /the tank must be/],
  [{ rules: 'flash' }, 1, /the rules must be/],
  [{}, 0, /the level must be/],
])('%j at level %i is refused', (settings, level, cause) => {
  expect(refusal(() => campaignLevel({ ...usual, ...settings }, level))).toMatch(cause);
});
