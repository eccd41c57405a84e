import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ratedLevel } from '../../src/drops/campaign/campaign.js';
import { canonicalForm } from '../../src/drops/campaign/choose-level.js';
import { planCampaign } from '../../src/drops/campaign/plan.js';
import { MODEL, PANEL } from '../../src/drops/difficulty/players.js';
import { Simulation } from '../../src/drops/difficulty/simulation.js';
import { click, isCleared, LANDING_ORDER } from '../../src/drops/rules.js';
import { campaign, createRandom, makeCampaignHtml, parseBoard, rate, solve } from '../../src/entries/drops.js';
import { randoms, scattered } from './brute-force.js';

const ORDERS = [0, 1, 2, 3]
  .reduce((starts) => starts.flatMap((start) => LANDING_ORDER.map((heading) => [...start, heading])), [[]])
  .filter((order) => new Set(order).size === 4);

const clears = (start, clicks, order) =>
  isCleared(clicks.reduce((state, [row, column]) => click(state, row, column, order).state, start).board);

/** The model player as docs/methods.md has it, on the plain rules. */
function modelClears(start, random) {
  let state = start;
  while (state.tank > 0 && !isCleared(state.board)) {
    const { board, burst } = state;
    const blobs = board.flatMap((sizes, row) => sizes.flatMap((size, column) => (size ? { row, column, size } : [])));
    const tickets = blobs.flatMap((blob) => new Array(3 ** (blob.size - 1)).fill(blob));
    const worthOf = ({ row, column, size }) => {
      const [across, down] = [board[row], board.map((sizes) => sizes[column])];
      const before = [across.slice(0, column), down.slice(0, row)].map((sizes) => sizes.findLast(Boolean));
      const after = [across.slice(column + 1), down.slice(row + 1)].map((sizes) => sizes.find(Boolean));
      return [...before, ...after].reduce((sum, hit = 0) => sum + hit, 1) / (burst - size);
    };
    const noticed = [0, 1, 2].map(() => tickets[Math.floor(random() * tickets.length)]);
    const { row, column, size } = noticed.reduce((best, blob) => (worthOf(blob) > worthOf(best) ? blob : best));
    for (let count = size; count < burst; count++) state = click(state, row, column).state;
  }
  return isCleared(state.board);
}

const randomState = (random) => {
  const [side, burst] = [2 + random.below(5), 2 + random.below(4)];
  const rules = random.below(2) ? 'arcade' : 'judge';
  return { board: scattered(random, side, burst, side ** 2), burst, rules, tank: 1 + random.below(12) };
};

test('the model plays as documented, and its game tells the least tank for it', () => {
  const property = fc.property(randoms, (random) => {
    const [state, seed] = [randomState(random), random.word()];
    const need = new Simulation(state).play(MODEL, createRandom(seed));
    for (const tank of new Set([state.tank, need - 1, need].filter(Number.isFinite)))
      expect(modelClears({ ...state, tank }, createRandom(seed))).toBe(tank >= need);
  });
  fc.assert(property, { numRuns: 150 });
});

test('no player of the panel clears a board with a tank that the solver finds too small', async () => {
  const state = parseBoard('2133 0421 3102 1143', { tank: 40 });
  const { enoughTank } = await solve({ ...state, tank: 0 });
  const [table, random] = [new Simulation(state), createRandom(1)];
  for (const player of PANEL) {
    const least = Math.min(...Array.from({ length: 100 }, () => table.play(player, random)));
    expect(least).toBeGreaterThanOrEqual(enoughTank);
    expect(least).toBeLessThanOrEqual(state.tank);
  }
});

describe('rate', () => {
  test('finds a rate that can be worked out', async () => {
    // Any 2 clears it with the one drop, and is worth more than the 1, which is drawn once in 10 times.
    const { clearRate, clicks } = await rate(parseBoard('22 21', { rules: 'judge', burst: 3, tank: 1 }), { seed: 1 });
    expect(clicks).toBe(1);
    expect(clearRate.low).toBeLessThan(1 - 0.1 ** 3);
    expect(clearRate.high).toBeGreaterThan(1 - 0.1 ** 3);
  });

  test.each([
    ['11 00', { clearRate: { value: 0 }, clicks: null, status: 'impossible' }],
    ['00 00', { clearRate: { value: 1 }, clicks: 0, status: 'optimal' }],
  ])('rates %s', async (rows, rating) => {
    expect(await rate(parseBoard(rows, { tank: 2 }))).toMatchObject(rating);
  });
});

describe('a campaign', () => {
  test.each([
    { levels: 4, size: 4, seed: 1 },
    { levels: 2, size: 3, rules: 'judge', burst: 4, tank: 5, clearRate: [0.3, 0.7], seed: 2 },
  ])('of %j keeps its promises', async (wish) => {
    const made = await campaign(wish);
    const [low, high] = wish.clearRate ?? [0.1, 0.95];
    expect(new Set(made.levels.map(({ board }) => canonicalForm(board))).size).toBe(wish.levels);
    for (const [at, level] of made.levels.entries()) {
      expect(level).toMatchObject({ level: at + 1, tank: wish.tank ?? level.tank, clicks: level.solution.length });
      expect(Math.abs(level.clearRate.value - (high - (at * (high - low)) / (wish.levels - 1)))).toBeLessThan(0.05);
      expect((await rate(level, { seed: 99 })).clearRate.value).toBeCloseTo(level.clearRate.value, 1);
      expect(await solve(level)).toMatchObject({ status: 'optimal', bound: level.clicks });
      expect(ORDERS.filter((order) => !clears(level, level.solution, order))).toEqual([]);
      const cells = level.board.flatMap((sizes, row) => sizes.map((_, column) => [row, column]));
      expect(cells.filter((cell) => clears(level, new Array(30).fill(cell)))).toEqual([]);
    }
    expect(await ratedLevel(made.settings, 2)).toEqual(made.levels[1]);
    expect(makeCampaignHtml(made).match(/role="img"/g)).toHaveLength(wish.levels);
  });

  // Links to the page's levels name only a seed, so a change to any choice would give them other boards.
  test('keeps the levels of a seed', async () => {
    const { board, tank, clearRate } = await ratedLevel(planCampaign({ levels: 4, size: 4, seed: 1 }), 3);
    expect([board.flat().join(''), tank, clearRate.value]).toEqual(['2203421314423231', 5, 0.3689]);
  });

  test('knows a board when it is turned or mirrored', () => {
    const [board, ...others] = ['120 000 003', '100 200 003', '300 000 021', '001 002 300', '102 000 003'];
    const isSame = (rows) => canonicalForm(parseBoard(rows).board) === canonicalForm(parseBoard(board).board);
    expect(others.map(isSame)).toEqual([true, true, true, false]);
  });

  test.each([
    [{ size: 3, rules: 'judge', tank: 1000 }, /every board is easier/],
    [{ size: 2 }, /side of a campaign's field/],
    [{ burst: 1 }, /no room for a blob/],
    [{ tank: 0 }, /a tank of 0/],
    [{ levels: 0 }, /number of levels/],
    [{ clearRate: '90%-10%' }, /low end first/],
  ])('of %j is refused', async (wish, message) => {
    await expect(campaign(wish)).rejects.toThrow(message);
  });
});
