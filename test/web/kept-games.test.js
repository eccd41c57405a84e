import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { keep, keepProgress, keptGames, newId } from '../../src/web/browser/kept-games.js';

function store(text = null) {
  let stored = text;
  vi.stubGlobal('localStorage', { getItem: () => stored, setItem: (_, value) => (stored = value) });
}
afterEach(() => vi.unstubAllGlobals());

const gameOf = (moves) => ({ id: newId(), view: '2048', query: 'seed=7', progress: { moves }, undone: 0 });
const keptMoves = () => keptGames('2048').map(({ progress }) => progress.moves);

test('whatever three tabs do to one game, no step costs a move, but for the copy of an old slip', () => {
  const action = fc.oneof(fc.constantFrom('L', 'R'), fc.integer({ min: 1, max: 8 }));
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(2), action), { minLength: 20, maxLength: 35 }), (steps) => {
      store();
      const first = gameOf('LRLRLRLR');
      keep(first);
      const tabs = Array.from({ length: 3 }, () => ({ saved: first, moves: first.progress.moves }));
      for (const [at, step] of steps) {
        const [tab, before] = [tabs[at], keptMoves()];
        const oldSlip = keptGames('2048').filter(({ slip }) => slip)[4]?.progress.moves;
        tab.moves = typeof step === 'string' ? tab.moves + step : tab.moves.slice(0, -step);
        tab.saved = keepProgress(tab.saved, { moves: tab.moves }).saved;
        const after = keptMoves();
        expect(after[0].slice(0, after[0].length - tab.saved.undone)).toBe(tab.moves);
        const lost = before.filter((moves) => !after.some((kept) => kept.startsWith(moves)));
        expect(lost.filter((moves) => !oldSlip?.startsWith(moves))).toEqual([]);
      }
    }),
  );
});

test('unplayed games push none out, and short ones do not push out a long one', () => {
  store();
  for (const moves of ['LLLLL', 'R', ...Array(50).fill('')]) keep(gameOf(moves));
  expect(keptMoves()).toEqual(['', 'R', 'LLLLL']);
  for (let count = 0; count < 50; count++) keep(gameOf('UD'));
  expect(keptMoves()).toEqual([...Array(39).fill('UD'), 'LLLLL']);
});

test('the copies of many slips push out no game', () => {
  store();
  keep(gameOf('U'));
  let saved = gameOf('LLL');
  for (const key of 'RL'.repeat(25)) {
    saved = keepProgress(keepProgress(saved, { moves: 'LL' }).saved, { moves: `LL${key}` }).saved;
  }
  expect(keptMoves()).toEqual(['LLL', 'LLR', 'LLL', 'LLR', 'LLL', 'LLR', 'U']);
});

test('the first write after format 1 keeps its games of both kinds', () => {
  store(readFileSync('test/stored/page-1.json', 'utf8'));
  keep(gameOf('L'));
  expect(JSON.parse(localStorage.getItem('tilelab'))).toMatchObject({ format: 2, theme: 'dark' });
  expect(keptMoves()).toEqual(['L', 'LDRULDRULDRD']);
  expect(keptGames('drops').map(({ progress }) => progress)).toEqual([{ moves: ['1,2', '0,0'], level: 2, tank: 3 }]);
});
