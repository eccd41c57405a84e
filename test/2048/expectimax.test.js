import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createExpectimax, MAX_DEPTH } from '../../src/2048/bots/search/create-search.js';
import { TUNED_WEIGHTS, worthOf } from '../../src/2048/bots/search/evaluation.js';
import { plainValues } from '../../src/2048/bots/search/plain-search.js';
import { squeeze } from '../../src/2048/bots/search/squeeze.js';
import { GeneralField } from '../../src/2048/engine/general/general-field.js';
import { DOUBLING } from '../../src/2048/rules/merge.js';
import { emptyCells, KEYS } from '../../src/2048/rules/move.js';
import { classicOn } from '../../src/2048/rules/rules.js';
import { checkSettings } from '../../src/2048/rules/settings.js';
import * as tiles from '../../src/2048/rules/tiles.js';
import { legalMoves, slide } from '../../src/entries/2048.js';
import { emptyBoard, withTile } from './plain.js';

const USUAL = '2:0.9,4:0.1';
const at = (board) => ({ board, score: 0, moves: 0 });
const sizeOf = (board) => ({ rows: board.length, columns: board[0].length });
const ranksOf = (board) => tiles.ranksOf(board, DOUBLING);
const boardOfRanks = (ranks, size) => tiles.boardOfRanks(ranks, classicOn(size));
const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
const rulesOf = (size, spawn, newTiles) => checkSettings({ ...size, spawn, newTiles, goal: null });
const searchOn = (size, spawn, depth, newTiles) => createExpectimax(rulesOf(size, spawn, newTiles), depth);

/** The values at depth 2 with every new tile tried, one after another, where the search may take a sample. */
function wholeValues(board, rules) {
  const worth = (position) => worthOf(ranksOf(position.board), rules);
  const afterNewTiles = (position, count) => {
    const cells = emptyCells(position.board);
    if (count > 0 && cells.length > 0) {
      const next = (cell, value) => afterNewTiles(withTile(position, { ...cell, value }), count - 1);
      return (
        total(cells.flatMap((cell) => rules.spawn.map((one) => one.probability * next(cell, one.tile)))) / cells.length
      );
    }
    const worths = legalMoves(position).map((key) => worth(slide(position, key).position));
    return worths.length > 0 ? Math.max(...worths) : worth(position) - TUNED_WEIGHTS.loss * board.flat().length;
  };
  const slides = KEYS.map((key) => slide(at(board), key));
  return slides.map(({ moved, position }) => (moved ? afterNewTiles(position, rules.newTiles) : -Infinity));
}

function boards(sizes, cell) {
  return fc
    .constantFrom(...sizes)
    .chain(([rows, columns]) =>
      fc
        .uint8Array({ minLength: rows * columns, maxLength: rows * columns })
        .map((bytes) => boardOfRanks(bytes.map(cell), { rows, columns })),
    );
}

function expectPlainValues(board, odds, depth, newTiles) {
  const search = searchOn(sizeOf(board), odds, depth, newTiles);
  const values = search.values(ranksOf(board));
  expect(values).toEqual(
    plainValues(ranksOf(board), new GeneralField(rulesOf(sizeOf(board), odds, newTiles)), depth).map((value) =>
      expect.closeTo(value, 5),
    ),
  );
  expect(search.choose(ranksOf(board))).toBe(legalMoves(at(board)).length ? values.indexOf(Math.max(...values)) : -1);
}

// biome-ignore format: pairs
const SMALL = [[2, 2], [2, 3], [3, 3], [4, 2], [3, 4], [4, 4], [2, 8], [5, 3]];

describe('the search gives the values of plain expectimax', () => {
  test.each([
    [1, 200],
    [2, 150],
    [3, 25],
  ])('at depth %i', (depth, numRuns) => {
    const check = (board) => expectPlainValues(board, USUAL, depth);
    fc.assert(
      fc.property(
        boards(SMALL, (byte) => byte % 8),
        check,
      ),
      { numRuns },
    );
  });

  test('at every depth, where losses are near', () => {
    const crowded = boards([[2, 2]], (byte) => byte % 5);
    const check = (board, depth) => expectPlainValues(board, USUAL, depth);
    fc.assert(fc.property(crowded, fc.integer({ min: 1, max: MAX_DEPTH }), check), { numRuns: 40 });
  });

  test('where it tries only a sample of the new tiles', () => {
    // biome-ignore format: pairs
    const fields = boards([[4, 4], [4, 5], [5, 5], [3, 7], [8, 8]], (byte) => (byte % 3 ? byte % 11 : 0));
    const odds = fc.constantFrom(USUAL, '2:0.5,4:0.3,16:0.2', '8:0.9,16:0.1');
    const check = (board, spawn, newTiles) => expectPlainValues(board, spawn, 2, newTiles);
    fc.assert(fc.property(fields, odds, fc.constantFrom(1, 1, 2, 9), check), { numRuns: 40 });
  });

  test('on roomy fields', () => {
    // biome-ignore format: pairs
    const roomy = boards([[6, 6], [6, 7], [8, 8]], (byte) => byte % 12);
    fc.assert(fc.property(roomy, (board) => expectPlainValues(board, USUAL, 1)));
  });

  test.each([15, 16, 17, 18, 19])(
    'on a chequer of 2s and tiles of rank %i, whose climb nears or passes 16 bits',
    (rank) => {
      const ranks = Uint8Array.from({ length: 64 }, (_, cell) => ((cell + (cell >> 3)) % 2 ? rank : 1)).with(63, 0);
      expectPlainValues(boardOfRanks(ranks, { rows: 8, columns: 8 }), USUAL, 2);
    },
  );

  test.each(['2:1', '2:0.5,4:0.3,16:0.2', '2:0.25,64:0.75'])('with the spawn odds %s', (spawn) => {
    const check = (board) => expectPlainValues(board, spawn, 2);
    fc.assert(
      fc.property(
        boards(SMALL.slice(0, 4), (byte) => byte % 7),
        check,
      ),
      { numRuns: 40 },
    );
  });

  test('with tiles past 32768', () => {
    const tall = boards(SMALL.slice(0, 6), (byte) => (byte % 2 ? 14 + (byte % 5) : byte % 3));
    fc.assert(
      fc.property(tall, (board) => expectPlainValues(board, USUAL, 2)),
      { numRuns: 60 },
    );
  });
});

describe('with several new tiles', () => {
  const mostRoom = (board) => Math.max(...KEYS.map((key) => emptyCells(slide(at(board), key).position.board).length));

  // The room is the most empty cells on which every spawn is still tried.
  // biome-ignore format: a table
  test.each([
    [2, '2:0.9,4:0.1', 4, [[2, 3], [3, 3], [4, 4], [2, 7]]],
    [3, '2:0.9,4:0.1', 4, [[2, 3], [3, 3], [3, 5]]],
    [2, '2:0.5,4:0.3,16:0.2', 3, [[2, 2], [3, 3]]],
    [2, '2:1', 6, [[5, 5], [4, 6], [2, 17]]],
    [100, '2:0.9,4:0.1', 4, [[3, 3], [5, 5]]],
  ])('%i of %s give the plain values on up to %i empty cells', (newTiles, spawn, room, sizes) => {
    const crowded = boards(sizes, (byte) => byte % 13).filter((board) => mostRoom(board) <= room);
    const check = (board) => {
      const whole = wholeValues(board, rulesOf(sizeOf(board), spawn, newTiles));
      const values = searchOn(sizeOf(board), spawn, 2, newTiles).values(ranksOf(board));
      expect(values).toEqual(whole.map((value) => expect.closeTo(value, 5)));
      expectPlainValues(board, spawn, 2, newTiles);
    };
    fc.assert(fc.property(crowded, check), { numRuns: 15 });
  });

  test('deeper searches give the plain values', () => {
    const check = (board, depth, newTiles) => expectPlainValues(board, USUAL, depth, newTiles);
    const tiny = boards([[2, 2]], (byte) => byte % 5);
    fc.assert(fc.property(tiny, fc.constantFrom(3, 4), fc.constantFrom(2, 3), check), { numRuns: 15 });
  });

  test.each([2, 3])('a sample of %i lies far nearer the plain values than a tile fewer does', (newTiles) => {
    const roomy = boards([[3, 3]], (byte) => (byte % 2 ? 0 : 1 + (byte % 5))).filter((board) => mostRoom(board) === 5);
    const errors = fc.sample(roomy, { numRuns: 6, seed: 1 }).map((board) => {
      const plain = wholeValues(board, rulesOf(sizeOf(board), USUAL, newTiles));
      return [newTiles, newTiles - 1].map((count) => {
        const values = searchOn(sizeOf(board), USUAL, 2, count).values(ranksOf(board));
        return total(values.map((value, move) => Math.abs(value - plain[move]) || 0));
      });
    });
    const [sampled, fewer] = [0, 1].map((at) => total(errors.map((pair) => pair[at])));
    expect(sampled).toBeGreaterThan(0);
    expect(sampled).toBeLessThan(fewer / 4);
  });
});

test.each([15, 16, 30, 31, 32, 45])('two tiles of rank %i merge, and unequal ones do not', (rank) => {
  const search = searchOn({ rows: 2, columns: 2 }, USUAL, 2);
  expect(search.values([rank, rank, 1, 2]).map(Number.isFinite)).toEqual([true, true, false, false]);
  expect(search.choose([rank, rank + 1, 1, 2])).toBe(-1);
});

test('larger new tiles only relabel the game', () => {
  const [size, larger] = [{ rows: 3, columns: 3 }, '1024:0.9,2048:0.1'];
  const usual = searchOn(size, USUAL, 3).values(Uint8Array.of(5, 3, 1, 2, 0, 0, 1, 0, 0));
  expect(searchOn(size, larger, 3).values(Uint8Array.of(14, 12, 10, 11, 0, 0, 10, 0, 0))).toEqual(usual);
  // No such game reaches this board, but a hint may be asked for it.
  expectPlainValues(
    [
      [2, 1024],
      [0, 2],
    ],
    larger,
    2,
  );
});

test('a value does not depend on earlier searches', () => {
  const size = { rows: 3, columns: 3 };
  const veteran = searchOn(size, USUAL, 4);
  const check = (board) => {
    expect(veteran.values(ranksOf(board))).toEqual(searchOn(size, USUAL, 4).values(ranksOf(board)));
  };
  fc.assert(
    fc.property(
      boards([[3, 3]], (byte) => byte % 4),
      check,
    ),
  );
});

describe('large fields', () => {
  // biome-ignore format: pairs
  const LARGE = [[5, 5], [4, 20], [30, 2], [9, 9], [17, 23]];
  const sparse = boards(LARGE, (byte) => (byte % 32 === 5 ? 1 + (byte % 3) : 0));
  const manyTiles = Array.from({ length: 20 }, (_, kind) => `${2 << kind}:0.05`).join(',');

  test('exactly the legal moves have a value', () => {
    const anyField = fc.oneof(
      sparse,
      boards(LARGE, (byte) => byte % 50),
    );
    const check = (board, odds, depth, newTiles) => {
      const values = searchOn(sizeOf(board), odds, depth, newTiles).values(ranksOf(board));
      expect(KEYS.filter((_, move) => Number.isFinite(values[move]))).toEqual(legalMoves(at(board)));
    };
    const [odds, newTiles] = [fc.constantFrom(USUAL, manyTiles), fc.constantFrom(1, 1, 3, 100)];
    fc.assert(fc.property(anyField, odds, fc.integer({ min: 1, max: 3 }), newTiles, check));
  });

  test('squeezing changes neither the points of a move nor whether it is legal', () => {
    const check = (board, key) => {
      const ranks = new Uint8Array(board.flat().length);
      const { points, moved } = slide(at(board), key);
      const size = squeeze(ranksOf(board), sizeOf(board), ranks);
      expect(slide(at(boardOfRanks(ranks, size)), key)).toMatchObject({ points, moved });
    };
    fc.assert(fc.property(sparse, fc.constantFrom(...KEYS), check));
  });

  test('the largest field is searched to the greatest depth', () => {
    const board = emptyBoard(1000, 1000);
    board[0][0] = board[0][700] = 1024;
    const values = searchOn(sizeOf(board), USUAL, MAX_DEPTH).values(ranksOf(board));
    expect(values.map(Number.isFinite)).toEqual([true, true, false, true]);
  });
});
