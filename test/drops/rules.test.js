import { expect, test } from 'vitest';
import { click } from '../../src/entries/drops.js';
import { refusal } from '../command.js';

const rows = (text) => text.split(' ').map((row) => [...row].map(Number));
const state = (text, rules = 'judge', tank = 10) => ({ board: rows(text), tank, burst: 5, rules });

test('a click that bursts nothing has no ticks', () => {
  expect(click(state('10 00'), 0, 0)).toEqual({ state: state('20 00', 'judge', 9), ticks: [] });
});

test('ticks list the drops and bursts, and the state given is left alone', () => {
  const before = state('404 000 001');
  const { state: after, ticks } = click(before, 0, 0);
  expect(after).toEqual(state('000 000 002', 'judge', 9));
  expect(before).toEqual(state('404 000 001'));
  expect(ticks.map(({ bursts }) => bursts)).toEqual([[{ row: 0, column: 0 }], [], [{ row: 0, column: 2 }], [], [], []]);
  expect(ticks[2].drops).toEqual([
    { row: 2, column: 0, heading: 'south', fate: 'flying' },
    { row: 0, column: 2, heading: 'east', fate: 'landed' },
  ]);
  expect(ticks[1].board).toEqual(rows('004 000 001'));
});

test('of two drops that arrive together, the one from the north lands and the other flies on', () => {
  expect(click(state('440 441 010'), 0, 0).state.board).toEqual(rows('000 003 020'));
});

test.each([
  ['judge', '01 00', 10, '01 00', 10],
  ['arcade', '01 00', 10, '11 00', 9],
  ['arcade', '41 00', 0, '41 00', 0],
  ['arcade', '44 01', 10, '00 02', 9],
  ['arcade', '44 41', 10, '00 03', 10],
  ['arcade', '40 00', 1, '00 00', 1],
  ['arcade', '44 44', 10, '00 00', 11],
  ['judge', '44 44', 10, '00 00', 9],
])('%s rules: %s with tank %i', (rules, board, tank, boardAfter, tankAfter) => {
  expect(click(state(board, rules, tank), 0, 0).state).toEqual(state(boardAfter, rules, tankAfter));
});

test.each([
  [() => click(state('10 00'), 2, 0), /the row must be a whole number from 0 to 1/],
  [() => click(state('15 00'), 0, 0), /board\[0\]\[1\]/],
  [() => click(state('10 0'), 0, 0), /square/],
  [() => click(state('10 00', 'flash'), 0, 0), /"judge" or "arcade"/],
])('refuses %s', (action, cause) => {
  expect(refusal(action)).toMatch(cause);
});
