import fc from 'fast-check';
import { expect, test } from 'vitest';
import { click, createRandom, makeCases, parseCases, replay, trace } from '../../src/entries/drops.js';
import { refusal } from '../command.js';
import { randomBonus, randoms } from './brute-force.js';

const anyCase = fc
  .record({
    side: fc.constantFrom(1, 2, 3, 4, 6, 9, 15, 16, 17, 19, 31, 33),
    burst: fc.integer({ min: 1, max: 10 }),
    tank: fc.constantFrom(0, 1, 5, 1000, 1e9),
    density: fc.constantFrom(0, 0.1, 0.6, 1),
    ripe: fc.constantFrom(0, 0.5, 1),
    seed: fc.nat(),
  })
  .map(({ side, burst, tank, density, ripe, seed }) => {
    const random = createRandom(seed);
    const blob = () => (random() >= density ? 0 : random() < ripe ? burst - 1 : random.below(burst));
    const board = Array.from({ length: side }, () => Array.from({ length: side }, blob));
    const clicks = Array.from({ length: random.below(80) }, () => ({
      row: random.below(side),
      column: random.below(side),
    }));
    return { board, tank, burst, clicks };
  });

function playPlainly({ clicks, ...start }, rules, bonus) {
  const { tank, board } = clicks.reduce((state, { row, column }) => click(state, row, column).state, {
    ...start,
    rules,
    ...bonus,
  });
  return { tank, board };
}

test.each(['judge', 'arcade'])('the tuned field equals the plain %s rules', (rules) => {
  fc.assert(
    fc.property(fc.array(anyCase, { maxLength: 4 }), fc.boolean(), (cases, spaced) => {
      const text = makeCases(cases, { spaced });
      expect([...replay(text, { rules })]).toEqual(cases.map((one) => playPlainly(one, rules)));
      expect(parseCases(text)).toEqual(cases);
    }),
    { numRuns: 250 },
  );
});

test('the tuned field equals the plain rules under a bonus that changes from case to case', () => {
  fc.assert(
    fc.property(fc.array(anyCase, { maxLength: 4 }), randoms, (cases, random) => {
      const bonuses = cases.map(() => (random.below(4) ? randomBonus(random) : {}));
      const text = cases.map((one, at) => makeCases([one], { rules: 'arcade', ...bonuses[at] })).join('');
      expect([...replay(text)]).toEqual(cases.map((one, at) => playPlainly(one, 'arcade', bonuses[at])));
      const given = randomBonus(random);
      expect([...replay(text, given)]).toEqual(cases.map((one) => playPlainly(one, 'arcade', given)));
    }),
    { numRuns: 80 },
  );
});

test('the tuned field equals the plain rules where one chain sweeps a dense field', () => {
  const shapes = fc.tuple(fc.integer({ min: 45, max: 64 }), fc.constantFrom(2, 5, 10), fc.constantFrom(0.7, 0.9, 1));
  fc.assert(
    fc.property(shapes, fc.nat(), ([side, burst, ripe], seed) => {
      const random = createRandom(seed);
      const blob = () => (random() < ripe ? burst - 1 : random.below(burst));
      const board = Array.from({ length: side }, () => Array.from({ length: side }, blob));
      const clicks = Array.from({ length: 6 }, () => ({ row: random.below(side), column: random.below(side) }));
      const only = { board, tank: 6, burst, clicks };
      expect([...replay(makeCases([only]), { rules: 'arcade' })]).toEqual([playPlainly(only, 'arcade')]);
    }),
    { numRuns: 12 },
  );
});

test('damaged cases meet the same end on the scanned path and the general one', () => {
  const outcome = (text) => {
    const read = [];
    return [refusal(() => read.push(parseCases(text))), read];
  };
  const typos = fc.constantFrom(...'0129:/x-. \r\n', '', '100');
  fc.assert(
    fc.property(anyCase, fc.constantFrom('\n', '\r\n'), fc.nat(400), typos, (one, lineEnd, fromEnd, typo) => {
      const clean = makeCases([one]).replaceAll('\n', lineEnd);
      const at = Math.max(0, clean.length - 1 - fromEnd);
      const text = clean.slice(0, at) + typo + clean.slice(at + 1);
      // Tabs keep every line from the scanner.
      expect(outcome(text)).toEqual(outcome(text.replaceAll(' ', '\t')));
    }),
    { numRuns: 1000 },
  );
});

test('flights across the largest field wrap around the timetable', () => {
  const board = Array.from({ length: 1000 }, () => new Array(1000).fill(0));
  for (const [row, column] of [
    [0, 0],
    [0, 999],
    [999, 999],
    [999, 1],
    [1, 1],
    [1, 998],
  ])
    board[row][column] = 4;
  board[500][998] = 1;
  const only = { board, tank: 1, burst: 5, clicks: [{ row: 0, column: 0 }] };
  const [answer] = replay(makeCases([only]));
  expect(answer.board.flat().filter(Boolean)).toEqual([2]);
});

test('a row that was saved as a number is read while all its digits are there', () => {
  const [{ board }] = parseCases('3 1 5 0\n304.0\n1.23E+02\n0.0 1.0 4E+00\n');
  expect(board).toEqual([
    [3, 0, 4],
    [1, 2, 3],
    [0, 1, 4],
  ]);
});

test.each([
  ['5 1 5 0\n401\n', /^2: the row "401" has 3 cells, not 5 .*leading zeros/],
  ['5 1 5 0\n0\n', /^2: .*leading zeros/],
  ['16 1 5 0\n3.04E+15\n', /^2: .*rounded by a spreadsheet/],
  ['5 1 5 0\n3.04E+04\n', /^2: .*rounded by a spreadsheet/],
  ['2 1 5 0\n123\n', /^2: the row "123" has 3 cells, not 2$/],
  ['3 1 5 0\n1 2\n', /^2: a row needs 3 cells, but the line has only 2 values/],
  ['2 1 5 0\n1 2 3\n1 2\n', /^2: the line ends with 1 value left over/],
  ['2 1 5 0\n1x\n', /^2: a row must hold 2 digits, not "1x"/],
  ['2 1 5 0\n11\n', /^2: the field has 2 rows, but the input ends after 1/],
  ['2 1,000 5 0\n', /^1: .*if 1,000 is one number/],
  ['1 1,005 0\n1\n', /^1: .*if 1,005 is one number/],
  ['2 1.000 5 0\n', /^1: the tank 1.000 may mean 1 or 1000/],
  ['2 1000000001 5 0\n', /^1: the tank must be from 0 to 1000000000/],
  ['2 1 5\n11\n11\n', /^1: a case begins with 4 values.*only 3 values/],
  ['1 1 5 0\n1\nCase 2\n', /^3: no case found under the title "Case 2"/],
  ['1 1 5 0\n1\n2nd case\n', /^3: .*put # before it/],
  [`2 1 5 20\n11\n11\n${'0 0\n'.repeat(12)}0 2\n`, /^16: row 0, column 2 is outside/],
  [`2 1 5 20\r\n11\r\n11\r\n${'0 0\r\n'.repeat(12)}\r\n`, /^15: 20 clicks announced, but the input ends after 12/],
])('refuses %j', (text, cause) => {
  expect(refusal(() => [...replay(text)])).toMatch(cause);
});

test('a comment sets the rules of the cases below it, unless the caller gives some', () => {
  // A click on an empty cell is free under the judge's rules, and costs a drop under arcade ones.
  const one = { board: [[0]], tank: 5, burst: 5, clicks: [{ row: 0, column: 0 }] };
  const plain = makeCases([{ ...one, rules: 'arcade' }]);
  const text = plain + makeCases([one, one], { rules: 'arcade' }) + makeCases([one], { rules: 'judge' });
  const tanks = (input, options) => Array.from(replay(input, options), ({ tank }) => tank);
  expect(tanks(text)).toEqual([5, 4, 4, 5]);
  expect([...trace(text)].flatMap(({ kind, state }) => (kind === 'end' ? state.tank : []))).toEqual([5, 4, 4, 5]);
  expect(parseCases(text).map(({ rules }) => rules)).toEqual([undefined, 'arcade', 'arcade', 'judge']);
  expect(tanks(text, { rules: 'judge' })).toEqual([5, 5, 5, 5]);
  expect(tanks(text, { rules: 'arcade' })).toEqual([4, 4, 4, 4]);
  for (const above of ['#Rules: Arcade', '\ufeff"# rules arcade",,,', '# rules arcade\r\nMy game\r\n# level 2'])
    expect(tanks(`${above}\r\n${plain}`), above).toEqual([4]);
  for (const above of ['# rules arcade would give 4', '# rules flash', 'rules arcade', '1 5 5 0\n0 # rules arcade'])
    expect(tanks(`${above}\n${plain}`).at(-1), above).toBe(5);
});
