import fc from 'fast-check';
import { expect, test } from 'vitest';
import { emptyCells, topTile } from '../../src/2048/rules/move.js';
import { createRandom, makeSession, parseSession, replay, slide, timeline, trace } from '../../src/entries/2048.js';
import { refusal, tilelab } from '../command.js';
import { emptyBoard, withTile } from './plain.js';

const side = fc.constantFrom(2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33);
const settings = fc.record({
  rows: side,
  columns: side,
  density: fc.constantFrom(0, 0.05, 0.5, 0.95, 1),
  ranks: fc.constantFrom(1, 2, 5, 30),
  keys: fc.constantFrom('LRUD', 'LR', 'UD', 'LU', 'RD', 'LLLLRUD'),
  mostFurther: fc.constantFrom(0, 0, 1, 3, 12),
  seed: fc.nat(),
});

/** A legal session, and its positions by the plain rules. */
function playPlainly({ rows, columns, density, ranks, keys, mostFurther, seed }) {
  const random = createRandom(seed);
  const tile = () => 2 ** (1 + random.below(ranks));
  const board = Array.from({ length: rows }, () =>
    Array.from({ length: columns }, () => (random() < density ? tile() : 0)),
  );
  const positions = [{ board, score: 0, moves: 0 }];
  const moves = [];
  while (moves.length < 60) {
    const key = keys[random.below(keys.length)];
    let { position } = slide(positions.at(-1), key);
    const cells = emptyCells(position.board);
    if (cells.length === 0) break;
    const [first, ...moreTiles] = Array.from(
      { length: Math.min(cells.length, 1 + random.below(mostFurther + 1)) },
      () => ({
        ...cells.splice(random.below(cells.length), 1)[0],
        value: tile(),
      }),
    );
    for (const added of [first, ...moreTiles]) position = withTile(position, added);
    moves.push({ key, tile: first, ...(moreTiles.length > 0 && { moreTiles }) });
    positions.push({ ...position, moves: moves.length });
  }
  return { session: { board, moves }, positions };
}

test('the tuned field equals the plain rules after every move', () => {
  fc.assert(
    fc.property(settings, (chosen) => {
      const { session, positions } = playPlainly(chosen);
      const text = makeSession(session);
      const last = positions.at(-1);
      expect(JSON.stringify([...trace(text)].map((step) => step.position))).toBe(JSON.stringify(positions));
      expect(replay(text)).toEqual({ ...last, topTile: topTile(last.board) });
      expect(parseSession(text)).toStrictEqual(session);
      expect(replay(session)).toEqual(replay(text));
      expect(timeline(text).stepAt(last.moves).position).toEqual(last);
    }),
    { numRuns: 200 },
  );
});

test('a damaged session meets the same end on the scanned path and the general one', () => {
  const outcome = (text) => {
    let result;
    const fault = refusal(() => {
      result = replay(text);
    });
    return [fault, result];
  };
  const sessions = fc.sample(settings, 100).map((chosen) => makeSession(playPlainly({ ...chosen, rows: 4 }).session));
  fc.assert(
    fc.property(
      fc.constantFrom(...sessions),
      fc.nat(),
      fc.constantFrom(...'0123489LRX+-. \n', '', '99999999999'),
      (clean, where, typo) => {
        const at = where % clean.length;
        const text = clean.slice(0, at) + typo + clean.slice(at + 1);
        // Tabs keep every line from the scanner.
        expect(outcome(text)).toEqual(outcome(text.replaceAll(' ', '\t')));
      },
    ),
    { numRuns: 600 },
  );
});

test.each(['\n', '\r\n', '\r', ' ', '\n\n# note\n'])('further tiles are read across any cut, after %j', (lineEnd) => {
  const chosen = { rows: 5, columns: 5, density: 0, ranks: 1, keys: 'LRUD', mostFurther: 2, seed: 1 };
  const { session } = playPlainly(chosen);
  const text = makeSession(session).replaceAll('\n', lineEnd);
  for (const length of [7, 60, 61]) {
    const pieces = text.match(new RegExp(`.{1,${length}}`, 'gs')).map((piece) => Buffer.from(piece));
    expect(parseSession(pieces)).toEqual(session);
    expect(replay(pieces)).toEqual(replay(session));
  }
});

test('a trace names every new tile, and a + line is no move', () => {
  const input = '2\n0\n1\nL 2 1 1\n+ 4 2 2\n';
  expect(tilelab('2048 replay --trace', { input }).stdout).toContain(
    'move 1: L, +0, score 0; new 2 on row 1, column 1, and 4 on row 2, column 2\n  2 .\n  . 4\n\n0\n',
  );
  expect(tilelab('2048 replay --trace --json', { input }).stdout).toContain(
    '"moves":1},"move":{"key":"L","tile":{"row":0,"column":0,"value":2},"moreTiles":[{"row":1,"column":1,"value":4}]}',
  );
});

test.each([
  [{}, /move 1: moreTiles must be a list/],
  [[null], /move 1: a tile must be a power of two/],
  [[{ row: 2, column: 0, value: 2 }], /move 1: the row must be/],
  [[{ row: 0, column: 0, value: 4 }], /move 1 puts a further tile on row 0, column 0, which already holds a 2/],
])('refuses the moreTiles %j of a parsed session', (moreTiles, cause) => {
  const moves = [{ key: 'L', tile: { row: 0, column: 0, value: 2 }, moreTiles }];
  expect(() => replay({ board: emptyBoard(2, 2), moves })).toThrow(cause);
});

test('a score past 2^53 - 1 is refused on its move', () => {
  const lines = ['1000', '1000000'];
  for (let cell = 0; cell < 1e6; cell++) lines.push(`${2 ** 30} ${Math.floor(cell / 1000) + 1} ${(cell % 1000) + 1}`);
  const moves = [...'LULULULULU'].map((key, move) => `${key} 2 ${1000 - move} ${1000 - move}`);
  const session = (count) => `${lines.join('\n')}\n${count}\n${moves.slice(0, count).join('\n')}`;
  expect(replay(session(6)).score).toBeGreaterThan(2 ** 52);
  expect(refusal(() => replay(session(10)))).toMatch(/^1000012: move 9 takes the score past 2\^53 - 1/);
});

test.each([
  ['', /^1: no session found/],
  ['\nMy game\n', /^2: no session found: the input holds only titles/],
  ['4\n17\n', /^2: 17 starting tiles announced, but a 4x4 field has 16 cells/],
  ['4\n0\n99999999999999999999\n', /^3: the number of moves is too large/],
  ['4\n0\n9000000000000\nL 2 1 1\n\n# end\n', /^4: 9000000000000 moves announced, but the input ends after 1/],
  ['4\n1\n2 1 1\n', /^3: the input ends before the number of moves/],
  ['4\n1\n2 1 1\n2 1 2\n0\n', /^4: .*more starting tiles than the 1 announced/],
  ['4\n-1\n', /^2: .* 0 or more/],
  ['2x3\n1\n2 3 1\n0', /^3: row 3, column 1 is outside the 2x3 field/],
  ['4\n1\n1,024 1 1\n0', /^3: .*if 1,024 is one number/],
  ['4\n1\n"2,048",1,1\n0', /^3: .*if 2,048 is one number/],
  ['2048 game one\n4\n0\n0', /^1: .*put # before it/],
  ['4 corners\n4\n0\n0', /^1: .*put # before it/],
  ['4\n1\n2.5 1 1\n0', /^3: a tile's value must be a whole number, not "2.5"/],
  ['4\n1\n2147483648 1 1\n0', /^3: a tile must be a power of two from 2 to 1073741824/],
  ['4\n0\n2\nL 2 1 1 1\nL 2 2 2', /^4: a move must begin with L, R, U or D, not "1"/],
  ['4\n0\n1\n+ 2 1 1\nL 2 2 2', /^4: a \+ line adds a further tile to the move above it, but no move has come/],
  ['4\n0\n0\n\n+ 2 1 1', /^5: a \+ line adds/],
  ['4\n0\n1\nL 2 1 1\n+ 4 2 2\n+ 2 2 2', /^6: move 1 puts a further tile on row 2, column 2, which already holds a 4/],
  ['4\n0\n9\nL 2 1 1\n+ 4 2 2\nR 2 3 3\n+ 2 2 4\nL 2 4 4\n', /^7: move 2 puts a further tile on row 2, column 4/],
  ['4\n0\n2\nL 2 1 1\n+ 4 2 2\n', /^5: 2 moves announced, but the input ends after 1/],
  ['4\n0\n1\nL 2 1 1\n+4 2 2', /^5: a further tile begins with a \+ and then a space, not "\+4"/],
  ['4\n0\n1\nL 2 1 1\n+ 4 2', /^5: a further tile needs a \+, a value, a row and a column, but/],
])('refuses %j', (text, cause) => {
  expect(refusal(() => replay(text))).toMatch(cause);
});
