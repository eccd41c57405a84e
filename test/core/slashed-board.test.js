import { expect, test } from 'vitest';
import { parseBoard as parse2048 } from '../../src/entries/2048.js';
import { parseBoard as parseDrops } from '../../src/entries/drops.js';

test.each(['041/000/302', '"041/000/302"', '.41/.../3.2', '0 4 1 / 0 0 0 / 3 0 2', '0,4,1/0,0,0/3,0,2/ # a/b'])(
  'slashes part the rows of the Ten Drops board %s',
  (text) => expect(parseDrops(`tank 3\n${text}\n`)).toEqual(parseDrops('tank 3\n041\n000\n302')),
);

test('slashes part the rows of a 2048 board', () => {
  expect(parse2048('2 0 4/0 1k 8')).toEqual(parse2048('2 0 4\n0 1k 8'));
});

test('a short row, lone values and two slashed boards are refused', () => {
  expect(() => parseDrops('041/00/302')).toThrow('the row "00" has 2 cells');
  expect(() => parseDrops('04/11\n04/11')).toThrow('04/11');
  expect(() => parse2048('2/4/8/16')).toThrow('2/4/8/16');
});
