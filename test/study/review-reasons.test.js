import fc from 'fast-check';
import { expect, test } from 'vitest';
import { legalMoves, slide } from '../../src/entries/2048.js';
import { reasonText } from '../../src/study/review/report/reasons.js';

const boardOf = (text) => text.split('/').map((row) => row.split(' ').map((cell) => (cell === 'X' ? -1 : +cell)));
const FIBONACCI = { merge: 'fibonacci' };
const WALLED = { walls: '1:1' };

test.each([
  ['64 2 0/4 8 0/2 4 0', 'R', 'U', {}, 'Moving right pulls the 64 out of its corner.'],
  ['X 64 2/4 8 4/2 0 0', 'D', 'R', WALLED, 'Moving down pulls the 64 out of its corner.'],
  ['2 64 4/16 16 2/4 0 8', 'D', 'L', {}, 'Moving left would have merged two 16s; down merges nothing.'],
  [
    '1 55 2/8 13 1/2 0 21',
    'D',
    'L',
    FIBONACCI,
    'Moving left would have merged the 8 and the 13; down merges only smaller tiles.',
  ],
  [
    '4 256 4 128/32 512 128 64/2 2 8 8/0 0 2 0',
    'R',
    'D',
    {},
    'After down, two 128s touch and can merge next; after right, no such pair is lined up.',
  ],
  [
    '4 256 4 128/64 512 128 64/0 4 32 8/2 0 2 4',
    'L',
    'D',
    {},
    'After left, row 1 is blocked: its 4 in column 3 is shut in by tiles of 128 or more. Moving down avoids that.',
  ],
  ['0 0 0/0 2 0/0 0 0', 'L', 'R', {}, 'The two fields show no plain reason: the difference comes out in later moves.'],
])('on %s, %s for %s has its reason', (text, played, best, rules, reason) => {
  expect(reasonText({ board: boardOf(text), played, best }, rules)).toBe(reason);
});

test('the tiles that a reason names are where it says, under walls and either merge rule', () => {
  const sequences = { doubling: [0, 2, 4, 8, 16, 32, 64], fibonacci: [0, 1, 2, 3, 5, 8, 13, 21] };
  const games = fc.constantFrom('doubling', 'fibonacci').chain((merge) =>
    fc.record({
      merge: fc.constant(merge),
      cells: fc.array(fc.constantFrom(...sequences[merge]), { minLength: 12, maxLength: 12 }),
      wall: fc.nat(17),
    }),
  );
  const kinds = new Set();
  const check = ({ merge, cells, wall }) => {
    const board = [0, 4, 8].map((first) => cells.map((tile, at) => (at === wall ? -1 : tile)).slice(first, first + 4));
    const rules = { merge, ...(wall < 12 && { walls: `${(wall >> 2) + 1}:${(wall & 3) + 1}` }) };
    const position = { board, score: 0, moves: 0, rules };
    for (const played of legalMoves(position))
      for (const best of legalMoves(position)) {
        const text = reasonText({ board, played, best }, rules);
        const [bad, good] = [played, best].map((key) => slide(position, key));
        const [kind, isTrue] = Object.entries(CLAIMS).find(([words]) => text.includes(words)) ?? [];
        kinds.add(kind);
        if (kind) expect(isTrue(text.match(/\d+/g).map(Number), bad.position, good, text), text).toBe(true);
      }
  };
  fc.assert(fc.property(games, check), { numRuns: 200 });
  expect([...kinds]).toEqual(expect.arrayContaining(Object.keys(CLAIMS)));
});

const at = (board, row, column) => board[row]?.[column] ?? -1;
const somewhere = (board, holds) => board.some((cells, row) => cells.some((tile, column) => holds(tile, row, column)));
const around = (board, row, column) =>
  [-1, 1].flatMap((by) => [at(board, row + by, column), at(board, row, column + by)]);
const isInCorner = (board, top) =>
  somewhere(board, (tile, row, column) => {
    const [up, left, down, right] = around(board, row, column).map((other) => other < 0);
    return tile === top && (up || down) && (left || right);
  });

const CLAIMS = {
  'out of its corner': ([top], bad, { position: { board } }) =>
    somewhere(board, (tile) => tile >= top) && (!isInCorner(bad.board, top) || bad.score >= top),
  'would have merged': ([one, other = one], _, { movements }) =>
    [one, other].every((tile) => movements.some(({ merged, value }) => merged && value === tile)),
  'touch and can merge': ([one, other = one], _, { position: { board } }) =>
    somewhere(board, (tile, row, column) => tile === one && around(board, row, column).includes(other)),
  'is shut in': (numbers, { board }, _, text) => {
    const [row, column] = [/row (\d)/, /column (\d)/].map((place) => place.exec(text)[1] - 1);
    const isNamed = text.includes(` ${board[row][column]} in `);
    return isNamed && around(board, row, column).every((tile) => tile < 0 || tile >= numbers.at(-1));
  },
};
