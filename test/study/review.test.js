import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  createShardPlayer,
  hint,
  makeHtmlReport,
  makeSession,
  makeTextReport,
  record,
  replay,
  review,
  timeline,
} from '../../src/entries/2048.js';
import { INTERRUPTED, scratchFolder, tilelab } from '../command.js';

/** After L, only a 4 lets the game go on. D is nearly safe. */
const GAMBLE = [
  [512, 256, 32, 8],
  [16, 32, 64, 128],
  [8, 16, 32, 16],
  [0, 2, 8, 4],
];
const FATAL_MOVE = { key: 'L', tile: { row: 3, column: 3, value: 2 } };
const blunder = { board: GAMBLE, moves: [FATAL_MOVE] };

const gameOf = (settings) => record({ bot: 'greedy', goal: null, seed: 1, game: 0, ...settings });
const NO_PLAYOUTS = { runner: { capacity: 1, play: () => Promise.reject(new Error('asked for playouts')) } };

describe('mistakes', () => {
  test('a blunder is named, with the better move and both risks', async () => {
    const result = await review(blunder, { seed: 1 });
    expect(result).toMatchObject({ seed: 1, moves: 1, score: 0, lost: true, topTile: 512, spawnSource: 'usual' });
    const [risk, bestRisk] = [expect.closeTo(0.9, 1), expect.closeTo(0.02, 1)];
    expect(result.mistakes).toEqual([{ move: 1, played: 'L', best: 'D', risk, bestRisk, points: null, board: GAMBLE }]);
    expect(result.curve).toEqual([{ move: 1, risk: result.mistakes[0].risk }]);

    const text = makeTextReport(result).replace(/\s+/g, ' ');
    expect(text).toMatch(/You played left, and the risk of losing was [89]\d%\. After down it would have been/);
    expect(text).toContain('After left, the very next tile ends the game 90% of the time.');
    expect(text).toContain('. 2 8 4 2 8 4 . 8 2 8 4');
    expect(await makeHtmlReport(result)).toMatch(/<a href="#move-1">.*<section id="move-1">/s);
  });

  test('several are sorted, and the worst holds up under other playouts', async () => {
    const whole = gameOf({ bot: 'human:casual', size: 4, seed: 5 });
    const game = { board: timeline(whole).stepAt(505).position.board, moves: whole.moves.slice(505, 511) };
    const { mistakes, curve, score, moves } = await review(game, { seed: 1 });
    expect(replay(game)).toMatchObject({ score, moves });
    const costs = mistakes.map(({ risk, bestRisk }) => risk - bestRisk);
    expect(costs.length).toBeGreaterThan(1);
    expect(costs).toEqual(costs.toSorted((a, b) => b - a));
    for (const { move, played, risk } of mistakes) {
      expect(game.moves[move - 1].key).toBe(played);
      expect(curve).toContainEqual({ move, risk });
    }
    const [{ board, played, best }] = mistakes;
    const { risks } = hint(board, { risk: true, seed: 2 });
    expect(Math.abs(risks[played] - risks[best] - costs[0])).toBeLessThan(0.1);
  });

  test('what only the rough playouts show is not reported', async () => {
    const playShard = createShardPlayer();
    const withLuck = ({ starts, ...shard }) => {
      const list = starts.list.map((start) => (starts.enoughRoom ? start : { ...start, direction: 3 }));
      return playShard({ ...shard, starts: { ...starts, list } });
    };
    const { mistakes } = await review(blunder, { seed: 1 }, { runner: { capacity: 1, play: withLuck } });
    expect(mistakes).toEqual([]);
  });

  test.each([
    ['that several keys explain', [{ ...FATAL_MOVE, ambiguous: true }]],
    ['that changes nothing', [{ key: 'R', tile: { row: 3, column: 0, value: 4 } }]],
  ])('a move %s is charted, but not judged', async (_, moves) => {
    const { mistakes, curve } = await review({ board: GAMBLE, moves }, { seed: 1 });
    expect(mistakes).toEqual([]);
    expect(curve).toHaveLength(1);
  });
});

describe('rules', () => {
  const roomy = { size: 30, maxMoves: 200 };

  test.each([
    [{}, {}, { spawn: '2:0.9,4:0.1', spawnSource: 'usual', newTiles: 1, notes: [] }],
    [{ spawn: '2:0.5,4:0.5' }, {}, { spawn: expect.stringMatching(/^2:0\.[45]\d*,4:/), spawnSource: 'seen' }],
    [{ spawn: '2:0.88,4:0.1,8:0.02' }, {}, { spawn: expect.stringContaining(',8:0.0'), spawnSource: 'seen' }],
    [{ newTiles: 3 }, {}, { newTiles: 3 }],
    [
      {},
      { spawn: '4:1' },
      { spawn: '4:1', spawnSource: 'given', notes: [expect.stringContaining('far from the 4:1')] },
    ],
    [{}, { newTiles: 2 }, { newTiles: 2, notes: ['the game shows 1 new tile a move, not the 2 given'] }],
  ])('a game of %j, given %j', async (played, given, expected) => {
    expect(await review(gameOf({ ...roomy, ...played }), given, NO_PLAYOUTS)).toMatchObject(expected);
  });

  test('a crowded field does not hide how many tiles a move brings', async () => {
    expect((await review(gameOf({ size: 3, newTiles: 5 }), { seed: 1 })).newTiles).toBe(5);
  });

  test('a table is read by the settings', async () => {
    const settings = { boardColumns: '2-7', size: '2x3', exponents: true };
    expect(await review('a,2,2,0,0,0,0\n', settings)).toMatchObject({ rows: 2, columns: 3, topTile: 4 });
  });

  test('a game that reached 2048 is called won', async () => {
    expect(makeTextReport(await review('4\n1\n2048 1 1\n0\n'))).toContain('The game was won');
  });

  test.each([
    [{ size: 2 }, 'even a strong bot would soon have lost'],
    [roomy, 'never in much danger'],
  ])('a game of %j is told why it has no mistake', async (played, reason) => {
    expect(makeTextReport(await review(gameOf(played), { seed: 1 })).replace(/\s+/g, ' ')).toContain(reason);
  });

  test('a game without moves has a report', async () => {
    const result = await review('4\n0\n0\n', {}, NO_PLAYOUTS);
    expect(result).toMatchObject({ moves: 0, score: 0, mistakes: [], curve: [], lost: false });
    expect(makeTextReport(result)).toMatch(/^No move to review/);
    expect(await makeHtmlReport(result)).not.toMatch(/NaN|<svg/);
  });

  test('a large, crowded field is refused before any playout', async () => {
    const crowded = gameOf({
      size: 40,
      startTiles: 1590,
      spawn: '2:0.2,4:0.2,8:0.2,16:0.2,32:0.2',
      newTiles: 9,
      maxMoves: 2,
    });
    await expect(review(crowded, {}, NO_PLAYOUTS)).rejects.toThrow('a 40x40 field is too large');
  });
});

test('progress only rises, and the signal ends a review on this thread', async () => {
  const stop = new AbortController();
  const shares = [];
  const onProgress = ({ share, stage }) => {
    shares.push(share);
    if (stage === 'confirming') stop.abort(new Error('enough'));
  };
  await expect(review(blunder, {}, { signal: stop.signal, onProgress })).rejects.toThrow('enough');
  expect(shares.length).toBeGreaterThan(3);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBeLessThan(1);
});

test('the time left counts only the playouts that are sure to come', async () => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const playShard = createShardPlayer();
  const aSecondEach = (shard) => {
    now += 1000 * shard.count;
    return playShard(shard);
  };
  let forecast;
  const onProgress = ({ secondsLeft }) => {
    forecast ??= secondsLeft && now + 1000 * secondsLeft;
  };
  const board = [
    [2, 2, 4, 4],
    [8, 8, 16, 16],
    [2, 2, 4, 4],
    [0, 8, 8, 16],
  ];
  const moves = [{ key: 'D', tile: { row: 0, column: 0, value: 2 } }];
  await review({ board, moves }, { seed: 1 }, { onProgress, runner: { capacity: 1, play: aSecondEach } });
  expect([forecast, now]).toEqual([(24 + 48) * 1000, (24 + 48) * 1000]);
});

describe('the command', () => {
  const input = makeSession(blunder);

  test('gives on three threads what the library gives on one, and writes the report', async () => {
    const out = join(scratchFolder(), 'review.html');
    const { stdout, status } = tilelab(`2048 review --seed 7 --threads 3 --json --out ${out}`, { input });
    const expected = await review(input, { seed: 7 });
    expect([status, JSON.parse(stdout)]).toEqual([0, expected]);
    expect(readFileSync(out, 'utf8')).toBe(await makeHtmlReport(expected));
  });

  test('names the game in its report, as text', () => {
    const [path, out] = ['a&b.in', 'review.html'].map((name) => join(scratchFolder(), name));
    writeFileSync(path, makeSession({ board: GAMBLE, moves: [] }));
    tilelab(`2048 review ${path} --game 1 --threads 1 --out ${out}`);
    expect(readFileSync(out, 'utf8')).toMatch(/2048 review of game 1 in a&(amp|#38);b\.in</);
  });

  test('ends with 130 at Ctrl-C, and writes nothing', () => {
    const out = join(scratchFolder(), 'review.html');
    const { stdout, status } = tilelab(`2048 review --out ${out}`, { input, ...INTERRUPTED });
    expect([status, stdout, existsSync(out)]).toEqual([130, '', false]);
  });
});
