import { describe, expect, test } from 'vitest';
import { DOUBLING } from '../../src/2048/rules/merge.js';
import { emptyCells, KEYS, topTile } from '../../src/2048/rules/move.js';
import { parseOdds } from '../../src/2048/rules/odds.js';
import { parseSize } from '../../src/2048/rules/size.js';
import { exact, InputError, slide } from '../../src/entries/2048.js';
import { INTERRUPTED, tilelab } from '../command.js';
import { emptyBoard, withTile } from './plain.js';

/** Perfect play by recursion over the plain rules, with neither layers nor symmetry. */
function plainExact({ size, spawn = '2:0.9,4:0.1', goal, newTiles = 1 }) {
  const odds = parseOdds(spawn, DOUBLING);
  const known = new Map();
  const afterNewTiles = (position, count) => {
    const cells = emptyCells(position.board);
    if (count === 0 || cells.length === 0) return best(position);
    const name = `${position.board} and ${count}`;
    if (known.has(name)) return known.get(name);
    let sum = 0;
    for (const cell of cells) {
      for (const { tile, probability } of odds)
        sum += probability * afterNewTiles(withTile(position, { ...cell, value: tile }), count - 1);
    }
    known.set(name, sum / cells.length);
    return sum / cells.length;
  };
  const best = (position) => {
    if (topTile(position.board) >= goal) return 1;
    const name = String(position.board);
    if (!known.has(name)) {
      const slides = KEYS.map((key) => slide(position, key)).filter(({ moved }) => moved);
      known.set(
        name,
        Math.max(0, ...slides.map((one) => (goal ? 0 : one.points) + afterNewTiles(one.position, newTiles))),
      );
    }
    return known.get(name);
  };
  const { rows, columns } = parseSize(size);
  return afterNewTiles({ board: emptyBoard(rows, columns), score: 0, moves: 0 }, 2);
}

describe('exact', () => {
  // From J. Lees-Miller, "The Mathematics of 2048", and full enumeration. The benchmark checks 3x3's larger values.
  test.each([
    [{ size: 2 }, { expectedScore: 66.964149 }],
    [{ size: 2, goal: 16 }, { winProbability: 0.962511 }],
    [{ size: 2, goal: 32 }, { winProbability: 0.082887 }],
    [{ size: 2, goal: 64 }, { winProbability: 0 }],
    [{ size: 3, goal: 256 }, { winProbability: 0.99571 }],
  ])('%j is %j', async (settings, known) => {
    const [[name, value]] = Object.entries(known);
    expect(await exact(settings)).toEqual({ [name]: expect.closeTo(value, 6), states: expect.any(Number) });
  });

  test.each([
    { size: '2', spawn: '2:1' },
    { size: '2', spawn: '4:0.5,8:0.25,64:0.25' },
    { size: '2', spawn: '2:0.5,16:0.5', goal: 64 },
    { size: '2', spawn: '2:0.75,1048576:0.25' },
    { size: '2', spawn: '536870912:0.5,1073741824:0.5', goal: 2 ** 33 },
    { size: '2x3', goal: 32 },
    { size: '3x2', spawn: '4:1' },
    { size: '2x4', spawn: '2:1', goal: 8 },
    { size: '4x2', spawn: '2:0.6,4:0.4', goal: 8 },
    { size: '3', spawn: '2:1', goal: 8 },
    { size: '2', newTiles: 2 },
    { size: '2', spawn: '4:0.5,8:0.25,64:0.25', newTiles: 3 },
    { size: '2x3', goal: 16, newTiles: 2 },
    { size: '3x2', spawn: '2:1', newTiles: 3 },
    { size: '2x4', spawn: '2:0.6,4:0.4', goal: 8, newTiles: 100 },
  ])('agrees with the plain rules on %j', async (settings) => {
    const { expectedScore, winProbability } = await exact(settings);
    expect((expectedScore ?? winProbability) / plainExact(settings)).toBeCloseTo(1, 10);
  });

  test('a field on its side has the same value, and so do tiles twice as large', async () => {
    const wide = await exact({ size: '2x4', goal: 64 });
    expect(wide.winProbability).toBeLessThan(1);
    expect(await exact({ rows: 4, columns: 2, goal: 128, spawn: '4:0.9,8:0.1' })).toEqual({
      ...wide,
      winProbability: expect.closeTo(wide.winProbability, 12),
    });
  });

  test('reports progress, and stops when told to', async () => {
    const controller = new AbortController();
    const reports = [];
    const onProgress = (progress) => reports.push(progress) === 3 && controller.abort();
    await expect(exact({ size: 3 }, { signal: controller.signal, onProgress })).rejects.toThrow(/abort/);
    expect(reports).toHaveLength(3);
    expect(reports[2].share).toBeGreaterThan(reports[0].share);
    expect(reports[2].states).toBeGreaterThan(reports[0].states);
  });

  test.each([{ size: '2x5' }, {}, { size: 2, goal: 4 }, { size: 2, goal: 100 }, { size: 2, goal: '16' }])(
    'refuses %j',
    (settings) => expect(exact(settings)).rejects.toThrow(InputError),
  );
});

describe('tilelab 2048 exact', () => {
  test('prints the score or the chance', () => {
    expect(tilelab('2048 exact --size 2').stdout).toContain('Expected score: 66.964149\n');
    expect(tilelab('2048 exact --size 2 --goal 32').stdout).toContain('Chance to reach 32: 0.082887\n');
    expect(tilelab('2048 exact --size 2 --new-tiles 2').stdout).toMatch(
      new RegExp(`2 new tiles a move.*\nExpected score: ${plainExact({ size: '2', newTiles: 2 }).toFixed(6)}`),
    );
    expect(JSON.parse(tilelab('2048 exact --size 2 --goal none --spawn 2:1 --json').stdout)).toMatchObject({
      expectedScore: expect.closeTo(plainExact({ size: '2', spawn: '2:1' }), 9),
    });
  });

  test.each([
    ['--size 4', /--size.*up to 9 cells, and 4x4 has 16: every position must be held in memory/],
    ['--goal 16', /--size.*not specified/],
    ['--size 2 --goal 100', /--goal.*power of two/],
    ['--size 2 --goal 4', /--goal.*4/],
    ['--size 2 --spawn 2:0.5', /--spawn.*sum to 1/],
  ])('refuses %s', (flags, stderr) => {
    expect(tilelab(`2048 exact ${flags}`)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(stderr),
    });
  });

  test('ends at Ctrl-C without an answer', () => {
    const run = tilelab('2048 exact --size 3 --goal 256', INTERRUPTED);
    expect(run).toMatchObject({ status: 130, stdout: '', stderr: '' });
  });
});
