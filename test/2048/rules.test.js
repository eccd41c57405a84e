import { describe, expect, test } from 'vitest';
import { FIBONACCI } from '../../src/2048/rules/merge.js';
import * as plain from '../../src/2048/rules/move.js';
import { classicOn } from '../../src/2048/rules/rules.js';
import { createRandom, legalMoves, newGame, slide, spawn } from '../../src/entries/2048.js';
import { refusal } from '../command.js';

const at = (...board) => ({ board, score: 0, moves: 0 });

describe('slide', () => {
  test.each([
    [[2, 2, 0, 2, 0], 'R', [0, 0, 0, 2, 4], 4],
    [[2, 2, 2, 2, 2, 2], 'R', [0, 0, 0, 4, 4, 4], 12],
    [[2, 2, 4, 8], 'L', [4, 4, 8, 0], 4],
    [[4, 0, 2, 2], 'L', [4, 4, 0, 0], 4],
    [[2 ** 40, 2 ** 40], 'L', [2 ** 41, 0], 2 ** 41],
  ])('%j %s', (row, key, slid, points) => {
    const result = slide(
      at(
        row,
        row.map(() => 0),
      ),
      key,
    );
    expect(result.position.board[0]).toEqual(slid);
    expect(result).toMatchObject({ points, position: { score: points, moves: 1 } });
  });

  test('says where each tile went, and leaves its argument alone', () => {
    const position = at([2, 4], [0, 0], [2, 0]);
    expect(slide(position, 'D').movements).toEqual([
      { from: { row: 2, column: 0 }, to: { row: 2, column: 0 }, value: 2, merged: true },
      { from: { row: 0, column: 0 }, to: { row: 2, column: 0 }, value: 2, merged: true },
      { from: { row: 0, column: 1 }, to: { row: 2, column: 1 }, value: 4, merged: false },
    ]);
    expect(position).toEqual(at([2, 4], [0, 0], [2, 0]));
  });

  test('a move that changes nothing is not counted', () => {
    expect(slide(at([2, 4], [0, 0]), 'L')).toMatchObject({ moved: false, position: at([2, 4], [0, 0]) });
  });
});

test('legal moves are those that change the field', () => {
  expect(legalMoves(at([2, 4], [0, 0]))).toEqual(['D']);
  expect(legalMoves(at([2, 2], [4, 8]))).toEqual(['L', 'R']);
  expect(legalMoves(at([2, 4], [4, 2]))).toEqual([]);
});

test('a new game follows its settings', () => {
  const { board } = newGame({ size: '2x3', spawn: '8:100%', startTiles: 5 }, createRandom(1));
  expect(board.map((row) => row.length)).toEqual([3, 3]);
  expect(board.flat().sort()).toEqual([0, 8, 8, 8, 8, 8]);
});

test('new tiles are 4 one time in ten, on any empty cell alike', () => {
  const random = createRandom(5);
  const tiles = Array.from({ length: 30_000 }, () => spawn(at([2, 0], [0, 0]), {}, random).tile);
  const share = (holds) => tiles.filter(holds).length / tiles.length;
  expect(share(({ value }) => value === 4)).toBeCloseTo(0.1, 2);
  expect(Math.abs(share(({ row }) => row === 0) - 1 / 3)).toBeLessThan(0.01);
  expect(Math.abs(share(({ column }) => column === 0) - 1 / 3)).toBeLessThan(0.01);
});

test('a random source goes on from its saved state', () => {
  const random = createRandom(9);
  random();
  const saved = JSON.parse(JSON.stringify(random.save()));
  const next = [random.word(), random.below(7), random()];
  const copy = createRandom(saved);
  random.restore(saved);
  for (const source of [random, copy]) expect([source.word(), source.below(7), source()]).toEqual(next);
});

test.each([
  [() => createRandom(-1), /seed must be a whole number/],
  [() => createRandom([1, 2]), /list of 4 numbers/],
  [() => newGame({ size: 1 }, createRandom(1)), /from 2 to 1000, not 1/],
  [() => newGame({ spawn: '2:0.5' }, createRandom(1)), /sum to 0.5/],
  [() => newGame({ size: 2, startTiles: 5 }, createRandom(1)), /from 1 to 4, not 5/],
  [() => slide(at([2, 3], [0, 0]), 'L'), /board\[0\]\[1\]/],
  [() => slide(at([2, 2], [0]), 'L'), /board\[1\] has 1 cells/],
  [() => slide(at([2, 2], [0, 0]), 'left'), /L, R, U or D/],
  [() => spawn(at([2, 4], [4, 2]), {}, createRandom(1)), /full/],
])('refuses %s', (action, cause) => {
  expect(refusal(action)).toMatch(cause);
});

test.each([
  ['L', [2, -1, 4, 0, 0, -1, 4], 4],
  ['R', [2, -1, 0, 0, 4, -1, 4], 4],
])('a wall stops tiles, and no merge crosses it: %s', (key, row, points) => {
  const walls = [1, 5].map((column) => ({ row: 0, column }));
  const board = [[2, -1, 2, 0, 2, -1, 4], Array(7).fill(0)];
  const slid = plain.slide(plain.positionOf(board), key, { ...classicOn({ rows: 2, columns: 7 }), walls });
  expect([slid.position.board[0], slid.points]).toEqual([row, points]);
});

test.each([
  ['L', [3, 3, 3, 0], 3],
  ['R', [0, 1, 5, 3], 5],
])('the merge rule says which tiles merge: %s', (key, row, points) => {
  const rules = { ...classicOn({ rows: 2, columns: 4 }), merge: FIBONACCI };
  const slid = plain.slide(plain.positionOf([[1, 2, 3, 3], Array(4).fill(0)]), key, rules);
  expect([slid.position.board[0], slid.points]).toEqual([row, points]);
});
