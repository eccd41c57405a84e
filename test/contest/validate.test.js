import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { validate as validate2048 } from '../../src/entries/2048.js';
import { validate as validateDrops } from '../../src/entries/drops.js';
import { refusal, tilelab } from '../command.js';

describe.each([
  ['2048', validate2048],
  ['drops', validateDrops],
])('%s cases', (game, validate) => {
  const validIn = (kind) => {
    const folder = `test/cases/${game}/${kind}`;
    const names = readdirSync(folder).filter((name) => name.endsWith('.in'));
    const isValid = (name) => refusal(() => validate(readFileSync(`${folder}/${name}`))) === 'not refused';
    return { names, valid: names.filter(isValid) };
  };

  test("the judge's are valid", () => expect(validIn('judge').valid).toEqual(validIn('judge').names));
  test.each(['bad', 'beyond'])('the %s ones are not', (kind) => expect(validIn(kind).valid).toEqual([]));
});

test.each([
  ['', '1: the input ends before the field size'],
  ['4\n0\n', '2: the input ends before the number of moves'],
  ['4\n0\n0', '3: the last line must end with a newline'],
  ['4\r\n0\r\n0\r\n', '1: a line must end with LF alone, not CRLF'],
  ['4\r0\r0\r', '1: a line must end with LF, not CR'],
  ['\ufeff4\n0\n0\n', '1: the file must be plain ASCII, without a byte-order mark'],
  [Buffer.from('\ufeff4\n0\n0\n', 'utf16le'), '1: the file must be plain ASCII, but this is UTF-16'],
  ['4\n1\n2\u00a01 1\n0\n', '3: the file must be plain ASCII, but this line holds U+00A0'],
  ['4\n\n0\n0\n', '2: blank lines are not allowed'],
  [' 4\n0\n0\n', '1: a line must not begin with a space'],
  ['4\n0 \n0\n', '2: a line must not end with a space'],
  ['4\n1\n2  1 1\n0\n', '3: values must be separated by single spaces, not several'],
  ['4\n1\n2\t1\t1\n0\n', '3: values must be separated by single spaces, not tabs'],
  ['4 0 0\n', '1: expected the field size as 1 value, but found 3'],
  ['04\n0\n0\n', '1: the field size must have no leading zero'],
  ['4\n-0\n0\n', '2: the number of starting tiles must be written in digits alone'],
  ['4.0\n0\n0\n', '1: the field size must be written in digits alone'],
  ['3\n0\n0\n', '1: the field size must be from 4 to 100, not 3'],
  ['101\n0\n0\n', '1: the field size must be from 4 to 100, not 101'],
  ['4\n17\n', '2: the number of starting tiles must be from 0 to 16, not 17'],
  ['4\n1\n2048 1 1\n0\n', '3: a starting tile must be from 2 to 1024, not 2048'],
  ['4\n1\n6 1 1\n0\n', '3: a starting tile must be a power of two, not 6'],
  ['4\n1\n2 0 1\n0\n', '3: the row must be from 1 to 4, not 0'],
  ['4\n1\n2 1 5\n0\n', '3: the column must be from 1 to 4, not 5'],
  ['4\n2\n2 1 1\n4 1 1\n0\n', '4: a tile must land on an empty cell, but row 1, column 1 holds a 2 already'],
  ['4\n0\n10001\n', '3: the number of moves must be from 0 to 10000, not 10001'],
  ['4\n0\n1\nl 2 1 1\n', '4: a move must begin with L, R, U or D, not "l"'],
  ['4\n0\n1\nL 8 1 1\n', '4: a new tile must be from 2 to 4, not 8'],
  ['4\n0\n1\nL 3 1 1\n', '4: a new tile must be a power of two, not 3'],
  ['4\n1\n2 1 4\n1\nL 2 1 1\n', '5: a tile must land on an empty cell, but row 1, column 1 holds a 2 after the slide'],
  ['4\n1\n2 1 4\n1\nL 2 1 4\n', 'not refused'],
  ['4\n0\n2\nL 2 1 1\n', '4: the input ends before move 2 of 2'],
  ['4\n0\n0\n\n', '4: nothing may follow the 0 moves announced, but found a blank line'],
  ['4\n0\n0\nL 2 1 1\n', '4: nothing may follow the 0 moves announced, but found "L 2 1 1"'],
])('2048 %j gives %s', (input, expected) => {
  expect(refusal(() => validate2048(input)).slice(0, expected.length)).toBe(expected);
});

test.each([
  ['', 'not refused'],
  ['1 0 2 0\n1\n2 1000 10 1\n9 0\n0 1\n1 1\n1 0 2 0\n0\n', 'not refused'],
  ['2 1 5 0\n1 0\n01\n', '3: this row is unspaced, but those above are spaced'],
  ['2 1 5 0\n10\n01\n1 1 2 0\n1\n2 1 5 0\n1 0\n0 1\n', '7: this row is spaced, but those above are unspaced'],
  ['1 1 5 0\n1\n\n1 1 5 0\n1\n', '3: blank lines are not allowed'],
  ['0 1 5 0\n', '1: the field size must be from 1 to 19, not 0'],
  ['20 1 5 0\n', '1: the field size must be from 1 to 19, not 20'],
  ['1 1001 5 0\n1\n', '1: the tank must be from 0 to 1000, not 1001'],
  ['1 1 1 0\n0\n', '1: the burst size must be from 2 to 10, not 1'],
  ['1 1 11 0\n0\n', '1: the burst size must be from 2 to 10, not 11'],
  ['2 1 5 0\n100\n00\n', '2: a row must have 2 cells, but "100" has 3'],
  ['2 1 5 0\n15\n00\n', '2: with burst size 5, a cell must be from 0 to 4, not 5'],
  ['2 1 5 0\n1 01\n0 0\n', '2: with burst size 5, a cell must have no leading zero'],
  ['2 1 5 1\n10\n00\n0 2\n', "4: a click's column must be from 0 to 1, not 2"],
  ['2 1 5 2\n10\n00\n0 1\n', '4: the input ends before click 2 of 2'],
  ['1 1 5 0\n1', '2: the last line must end with a newline'],
])('Ten Drops %j gives %s', (input, expected) => {
  expect(refusal(() => validateDrops(input)).slice(0, expected.length)).toBe(expected);
});

test('pieces may end anywhere', () => {
  const pieces = (text) => [...Buffer.from(text)].map((byte) => Uint8Array.of(byte));
  expect(refusal(() => validate2048(pieces('4\n1\n1024 1 1\n0\n')))).toBe('not refused');
  expect(refusal(() => validate2048(pieces('\ufeff4\n0\n0\n')))).toContain('byte-order mark');
});

test('an endless line is refused without being read to its end', () => {
  function* endless() {
    while (true) yield Buffer.alloc(65536, '1');
  }
  expect(refusal(() => validateDrops(endless()))).toMatch(/^1: the line is far too long/);
});

test('the command checks every file, and its exit code tells the worst', () => {
  const [good, bad] = ['examples/2048.in', 'test/cases/2048/bad/spawn-on-a-tile.in'];
  expect(tilelab(['2048', 'validate', bad, good])).toMatchObject({
    status: 1,
    stdout: `${good}: valid\n`,
    stderr: expect.stringMatching(/^test.*spawn-on-a-tile.in:\d+: a tile must land on an empty cell/),
  });
  expect(tilelab(['2048', 'validate', good]).status).toBe(0);
  expect(tilelab('drops validate --kattis', { input: '1 0 2 0\n0\n' }).status).toBe(42);
  expect(tilelab('drops validate --kattis', { input: '1 0 2 0\n' })).toMatchObject({
    status: 43,
    stderr: '<stdin>:1: the input ends before row 1 of 1\n',
  });
  expect(tilelab(['2048', 'validate', '--kattis', 'absent.in', bad]).status).toBe(2);
});

test('a problem package may not hold an empty test, though it is a valid file of no cases', () => {
  const statuses = ['drops validate --kattis', 'drops validate'].map((args) => tilelab(args, { input: '' }).status);
  expect(statuses).toEqual([43, 0]);
});
