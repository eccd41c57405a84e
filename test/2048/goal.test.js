// Advice for a game with a goal.
import { expect, test } from 'vitest';
import {
  createRandom,
  hint,
  legalMoves,
  makeTextReport,
  newGame,
  Playthrough,
  record,
  review,
  slide,
  spawn,
} from '../../src/entries/2048.js';
import { tilelab } from '../command.js';

/** Left and right win, and leave a field that the next tile is likely to end. */
const TWO_1024S = [
  [1024, 1024, 4, 2],
  [8, 32, 16, 128],
  [2, 4, 32, 64],
  [16, 8, 4, 2],
];
const top = ({ board }) => Math.max(...board.flat());

test('a winning move has no risk', () => {
  expect(hint(TWO_1024S, { goal: 2048, risk: true, seed: 1 })).toMatchObject({ winsIn: 1, risks: { L: 0, R: 0 } });
  const toTheEnd = hint(TWO_1024S, { risk: true, seed: 1 });
  expect(Math.max(toTheEnd.risks.L, toTheEnd.risks.R)).toBeGreaterThan(0.5);
  expect(toTheEnd.winsIn).toBeUndefined();
});

test('the hint passes over no win, and keeps each that it promises', () => {
  const promises = new Set();
  for (let seed = 0; seed < 25; seed++) {
    const random = createRandom(seed);
    let position = newGame({}, random);
    for (let promised = Infinity; top(position) < 64; promised--) {
      const { move, winsIn = Infinity } = hint(position, { goal: 64, bot: 'expectimax:2' });
      expect(winsIn).toBeLessThanOrEqual(promised);
      expect(winsIn === 1).toBe(legalMoves(position).some((key) => top(slide(position, key).position) === 64));
      position = spawn(slide(position, move).position, {}, random).position;
      expect(top(position) === 64).toBe(winsIn === 1);
      promised = winsIn;
      promises.add(winsIn);
    }
  }
  expect([...promises].sort()).toEqual([1, 2, 3, Infinity]);
});

test('a review calls a won game won, and no move from the win on a mistake', async () => {
  const start = Playthrough.start({ seed: 7, from: { board: TWO_1024S } });
  const game = ['L', 'R'].map((key) => start.play(key).game).find(({ lost }) => lost);
  const won = await review(game.session(), { goal: 2048, startScore: 100, seed: 1 });
  expect(won).toMatchObject({ lost: false, wonAt: 1, mistakes: [], score: 2148, curve: [{ move: 1, risk: 0 }] });
  expect(makeTextReport(won)).toContain('The game was won after 1 move');
  expect(makeTextReport(await review(game.session(), { goal: 4096, seed: 1 }))).toContain('The game was lost');
});

test('a review says that the moves after a win are not judged', async () => {
  const game = record({ size: 3, bot: 'greedy', goal: null, seed: 1, game: 0 });
  const { wonAt, ...rest } = await review(game, { goal: 8, seed: 1 });
  expect(makeTextReport({ wonAt, ...rest }).replace(/\s+/g, ' ')).toContain(
    `at move ${wonAt}, so later moves are not judged`,
  );
});

test('both commands take the goal', () => {
  const hinted = tilelab('2048 hint --goal 2048 --risk', { input: JSON.stringify(TWO_1024S) }).stdout;
  expect(hinted).toMatch(/This move wins\..*before reaching 2048.*L +under 1%\s+R +under 1%/s);
  expect(JSON.parse(tilelab('2048 review examples/2048.in --goal 8 --json').stdout)).toMatchObject({
    goal: 8,
    lost: false,
  });
});
