import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  createRandom,
  makeSession,
  newGame,
  Playthrough,
  replay,
  slide,
  spawn,
  timeline,
  trace,
} from '../../src/entries/2048.js';
import { refusal } from '../command.js';

const anySettings = fc.record({
  rows: fc.integer({ min: 2, max: 18 }),
  columns: fc.integer({ min: 2, max: 6 }),
  spawn: fc.constantFrom('2:0.9,4:0.1', '2:1', '2:0.2,8:0.3,64:0.5'),
  startTiles: fc.integer({ min: 1, max: 4 }),
  seed: fc.nat(),
});
const anyPresses = fc.array(fc.constantFrom(...'LRUD'), { maxLength: 300, size: 'max' });

function afterPresses(settings, presses) {
  return presses.reduce((game, key) => game.play(key)?.game ?? game, Playthrough.start(settings));
}

describe('Playthrough', () => {
  test('plays on from a given field and score, through undo and in its session', () => {
    const property = fc.property(anySettings, anyPresses, (settings, presses) => {
      const from = afterPresses(settings, presses.slice(0, 20)).position;
      const game = afterPresses({ ...settings, from }, presses);
      const { board, score } = replay(game.session());
      expect(game.session().board).toEqual(from.board);
      expect(game.position).toMatchObject({ board, score: from.score + score });
      expect(Playthrough.start(game.settings, game.keys).position).toEqual(game.position);
    });
    fc.assert(property, { numRuns: 10 });
    const small = newGame({ size: 3 }, createRandom(1));
    expect(refusal(() => Playthrough.start({ seed: 1, from: small }))).toContain('is 3x3, not 4x4');
  });

  test('plays as the plain calls do, and its keys rebuild it', () => {
    const property = fc.property(anySettings, anyPresses, (settings, presses) => {
      const random = createRandom(settings.seed);
      let position = newGame(settings, random);
      const session = { board: position.board, moves: [] };
      for (const key of presses) {
        const slid = slide(position, key);
        if (!slid.moved) continue;
        const spawned = spawn(slid.position, settings, random);
        position = spawned.position;
        session.moves.push({ key, tile: spawned.tile });
      }
      const game = afterPresses(settings, presses);
      expect(game.position).toEqual(position);
      expect(game.session()).toEqual(session);
      expect(Playthrough.start(settings, game.keys)).toEqual(game);
      if (game.keys) expect(game.undo().play(game.keys.at(-1)).game).toEqual(game);
    });
    fc.assert(property, { numRuns: 60 });
  });

  test('is won at the goal, and lost with no legal move', () => {
    const settings = { size: 2, spawn: '2:1', startTiles: 4, goal: 4, seed: 1 };
    expect(Playthrough.start(settings)).toMatchObject({ won: false, lost: false });
    expect(Playthrough.start(settings, 'L')).toMatchObject({ won: true, lost: false });
    expect(afterPresses({ ...settings, goal: null }, [...'LURD'.repeat(30)])).toMatchObject({ won: false, lost: true });
  });

  test.each([
    [{ goal: 100 }, '', /the goal must be .* not 100/],
    [{ goal: 4 }, '', /the goal must be .*4/],
    [{ seed: -1 }, '', /the seed must be/],
    [{}, 'X', /move 1, "X", is not a legal move/],
    [{ size: 2, spawn: '2:0.5,4:0.5', startTiles: 4 }, 'L'.repeat(40), /move \d+, "L", is not a legal move/],
  ])('refuses %j with the keys %j', (settings, keys, cause) => {
    expect(refusal(() => Playthrough.start({ seed: 1, ...settings }, keys))).toMatch(cause);
  });
});

describe('timeline', () => {
  test('gives the steps of a trace, in any order', () => {
    const property = fc.property(anySettings, anyPresses, (settings, presses) => {
      const text = makeSession(afterPresses(settings, presses).session());
      const steps = [...trace(text)].reverse();
      const { moves, stepAt } = timeline(text);
      expect(steps.map((_, back) => stepAt(moves - back))).toEqual(steps);
    });
    fc.assert(property, { numRuns: 30 });
  });

  test('refuses a bad session at its line, and a step past the end', () => {
    expect(refusal(() => timeline('4\n0\n1\nX 2 1 1'))).toMatch(/^4: a move must begin/);
    expect(refusal(() => timeline('4 0 0').stepAt(1))).toMatch(/from 0 to 0, not 1/);
  });
});

describe('a parsed session', () => {
  test('replays, traces and steps as its text does', () => {
    const property = fc.property(anySettings, anyPresses, (settings, presses) => {
      const session = afterPresses(settings, presses.slice(0, 80)).session();
      const text = makeSession(session);
      expect(replay(session)).toEqual(replay(text));
      expect(JSON.stringify([...trace(session)])).toBe(JSON.stringify([...trace(text)]));
      expect(timeline(session).stepAt(session.moves.length)).toEqual(timeline(text).stepAt(session.moves.length));
    });
    fc.assert(property, { numRuns: 20 });
  });

  const board = [
    [2, 0],
    [0, 0],
  ];
  const tile = { row: 1, column: 1, value: 2 };

  test.each([
    [{ board: [[2, 0], [0]], moves: [] }, 'board[1] has 1 cells'],
    [
      {
        board: [
          [2 ** 31, 0],
          [0, 0],
        ],
        moves: [],
      },
      'a tile must be a power of two from 2 to',
    ],
    [{ board }, 'a session needs a list of moves'],
    [{ board, moves: [null] }, 'move 1: a move must be L, R, U or D'],
    [
      {
        board,
        moves: [
          { key: 'L', tile },
          { key: 'X', tile },
        ],
      },
      'move 2: a move must be L, R, U or D, not "X"',
    ],
    [{ board, moves: [{ key: 'L' }] }, 'move 1: a tile must be a power of two'],
    [{ board, moves: [{ key: 'L', tile: { ...tile, value: '2' } }] }, 'move 1: a tile must be a power of two'],
    [{ board, moves: [{ key: 'L', tile: { ...tile, row: 2 } }] }, 'move 1: the row must be a whole number from 0 to 1'],
    [
      { board, moves: [{ key: 'D', tile: { ...tile, column: 0 } }] },
      'move 1 puts its tile on row 1, column 0, which holds a 2',
    ],
  ])('is refused as %j', (session, cause) => {
    for (const read of [replay, timeline]) expect(refusal(() => read(session))).toContain(`undefined: ${cause}`);
  });
});
