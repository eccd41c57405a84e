import { inspect } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as plain from '../../src/2048/rules/move.js';
import { emptyCells, KEYS } from '../../src/2048/rules/move.js';
import { classicOn } from '../../src/2048/rules/rules.js';
import { sizeOf } from '../../src/2048/rules/size.js';
import { createRandom, legalMoves, MutableField, newGame, slide, spawn } from '../../src/entries/2048.js';
import { refusal } from '../command.js';
import { withTile } from './plain.js';

const side = fc.constantFrom(2, 3, 4, 4, 5, 9);
const palettes = fc.constantFrom(
  [0, 2],
  [0, 0, 0, 2, 4],
  [2, 4, 8, 16, 32],
  [0, 2, 4, 8],
  [0, 2 ** 30, 2 ** 31, 2 ** 40],
);
const positions = fc.tuple(side, side, palettes).chain(([rows, columns, tiles]) => {
  const listOf = (item, length) => fc.array(item, { minLength: length, maxLength: length });
  const board = listOf(listOf(fc.constantFrom(...tiles), columns), rows);
  return fc.record({ board, score: fc.nat(), moves: fc.nat() }, { noNullPrototype: true });
});
const rules = fc.record({
  spawn: fc.constantFrom(undefined, '2:1', '2:0.5,8:0.45,64:0.05', `${2 ** 29}:0.5,${2 ** 30}:0.5`),
  newTiles: fc.constantFrom(undefined, 1, 2, 5, 100),
});
const keys = fc.array(fc.constantFrom(...KEYS), { minLength: 1, maxLength: 12 });
const seeds = fc.nat(2 ** 32 - 1);
const hasRoom = ({ board }) => board.flat().includes(0);

test('the pure calls equal the plain rules, and leave their argument alone', () => {
  fc.assert(
    fc.property(positions, rules, seeds, (position, settings, seed) => {
      const before = structuredClone(position);
      const classic = classicOn(sizeOf(position.board));
      for (const key of KEYS) expect(slide(position, key)).toStrictEqual(plain.slide(position, key, classic));
      expect(plain.legalMoves(position.board, classic)).toEqual(legalMoves(position));
      const changing = KEYS.filter((key) => String(slide(position, key).position.board) !== String(position.board));
      expect(legalMoves(position)).toEqual(changing);
      expect(KEYS.filter((key) => slide(position, key).moved)).toEqual(changing);
      if (hasRoom(position)) spawn(position, settings, createRandom(seed));
      expect(position).toEqual(before);
    }),
    { numRuns: 400 },
  );
});

test('settings that change between two moves are read anew', () => {
  const settings = { spawn: '2:1' };
  const position = newGame({}, createRandom(1));
  expect(spawn(position, settings, createRandom(1)).tile.value).toBe(2);
  settings.spawn = '8:1';
  expect(spawn(position, settings, createRandom(1)).tile.value).toBe(8);
  settings.newTiles = 0;
  for (let tries = 0; tries < 2; tries++)
    expect(refusal(() => spawn(position, settings, createRandom(1)))).toMatch(/from 1 to 100/);
});

test('a mutable field equals the plain rules, through any shapes, and a copy stands alone', () => {
  const [field, copy] = [new MutableField(), new MutableField()];
  fc.assert(
    fc.property(positions, rules, keys, seeds, (start, settings, played, seed) => {
      const [random, twin] = [createRandom(seed), createRandom(seed)];
      let position = start;
      copy.copy(field.load(start));
      for (const key of played) {
        expect(copy.legalMoves()).toEqual(legalMoves(position));
        const slid = slide(position, key);
        expect(copy.slide(key)).toBe(slid.moved);
        position = slid.position;
        if (!slid.moved) continue;
        copy.spawn(settings, random);
        position = spawn(position, settings, twin).position;
        expect(copy.position()).toEqual(position);
      }
      const empty = emptyCells(position.board);
      if (empty.length > 0) {
        const tile = { ...empty[seed % empty.length], value: 4 };
        copy.place(tile.row, tile.column, tile.value);
        position = withTile(position, tile);
      }
      const { board, score, moves } = position;
      expect(board.map((cells, row) => cells.map((_, column) => copy.tileAt(row, column)))).toEqual(board);
      expect([copy.rows, copy.columns, copy.score, copy.moves]).toEqual([board.length, board[0].length, score, moves]);
      expect(copy.emptyCells).toBe(Math.max(0, empty.length - 1));
      expect(field.position()).toEqual(start);
    }),
    { numRuns: 400 },
  );
});

const full = () =>
  new MutableField({
    board: [
      [2, 4],
      [4, 2],
    ],
  });

test('a mutable field shows its position in the console', () => {
  expect(inspect(full())).toBe(inspect(full().position()));
});

test.each([
  [() => new MutableField(4), /needs a board/],
  [
    () =>
      full().load({
        board: [
          [2, 1],
          [0, 0],
        ],
      }),
    /board\[0\]\[1\]/,
  ],
  [
    () =>
      full().load({
        board: [
          [2, '2'],
          [0, 0],
        ],
      }),
    /board\[0\]\[1\]/,
  ],
  [() => full().copy(full().position()), /load takes a position/],
  [() => full().slide('left'), /L, R, U or D/],
  [() => full().tileAt(0, 2), /not on the field/],
  [() => full().tileAt(-1, 0), /not on the field/],
  [() => full().place(1, 1, 2), /already holds a tile/],
  [() => new MutableField().place(0, 0, 3), /power of two/],
  [() => full().spawn({}, createRandom(1)), /full/],
  [() => new MutableField().spawn({}, Math.random), /createRandom/],
])('a mutable field refuses %s', (action, cause) => {
  expect(refusal(action)).toMatch(cause);
});
