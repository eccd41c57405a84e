// A call with an argument of the wrong kind throws InputError. It neither ignores it nor fails somewhere deep inside.
import { describe, expect, test } from 'vitest';
import * as twenty48 from '../dist/lib/2048.js';
import * as drops from '../dist/lib/drops.js';

const { createRandom, InputError } = twenty48;
const board = [
  [2, 2],
  [0, 4],
];
const position = { board, score: 0, moves: 0 };
const tile = { row: 0, column: 1, value: 2 };
const session = { board, moves: [{ key: 'L', tile }] };
const sessionText = twenty48.makeSession(session);
const state = { board: [[4]], tank: 10, burst: 5, rules: 'judge' };
const oneCase = { board: [[4]], tank: 10, burst: 5, clicks: [{ row: 0, column: 0 }] };
const caseText = drops.makeCases([oneCase]);
const tiny = { sizes: 2, games: 1, seed: 1 };

/** Each call with arguments that work. */
const CALLS = [
  [twenty48.newGame, {}, createRandom(1)],
  [twenty48.spawn, position, {}, createRandom(1)],
  [twenty48.slide, position, 'L'],
  [twenty48.legalMoves, position],
  [twenty48.hint, position, {}],
  [twenty48.createBot, 'greedy', {}],
  [twenty48.createBot('random'), position, createRandom(1)],
  [twenty48.makeSession, session],
  [twenty48.replay, sessionText, {}],
  [twenty48.trace, sessionText, {}],
  [twenty48.parseSession, sessionText, {}],
  [twenty48.timeline, sessionText, {}],
  [twenty48.parseBoard, '2 2\n0 4\n', {}],
  [twenty48.validate, twenty48.generate({ seed: 1, maxSize: 4 }).input],
  [twenty48.generate, {}],
  [twenty48.exact, { size: 2 }, {}],
  [twenty48.study, tiny, {}],
  [twenty48.design, { want: 'random win=0-1', sizes: 2, goals: 8, newTiles: 1 }, {}],
  [twenty48.review, sessionText, {}, {}],
  [twenty48.compare, { a: 'random', b: 'greedy', size: 2, games: 1 }, {}],
  [twenty48.record, { size: 2, bot: 'random', seed: 1, game: 0 }],
  [(settings) => twenty48.Playthrough.start(settings), { seed: 1 }],
  [drops.click, state, 0, 0],
  [drops.outcome, state],
  [drops.makeBoard, state],
  [drops.makeCases, [oneCase], {}],
  [drops.makeAnswer, { tank: 1, board: [[0]] }],
  [drops.replay, caseText, {}],
  [drops.trace, caseText, {}],
  [drops.parseCases, caseText, {}],
  [drops.parseBoard, '4\n', {}],
  [drops.validate, caseText],
  [drops.generate, {}],
  [drops.solve, state, {}],
  [drops.rate, state, {}],
  [drops.findLevel, { clicks: 1, size: 2, seed: 1 }],
  [drops.campaignLevel, { seed: 1, rules: 'judge', size: 3, burst: 5, tank: 10 }, 1],
];

async function outcomeOf(call, args) {
  try {
    const result = await call(...args);
    if (result?.[Symbol.toStringTag] === 'Generator') result.next();
    return 'works';
  } catch (error) {
    return error instanceof InputError || error instanceof drops.InputError ? 'refuses' : String(error);
  }
}

test.each(CALLS.map(([call, ...args]) => [call.name, call, args]))(
  '%s refuses what it cannot use',
  async (_, call, args) => {
    expect(await outcomeOf(call, args)).toBe('works');
    const faults = [];
    for (const [place, sound] of args.entries()) {
      const others = [5.5, true, ...(typeof sound === 'string' ? [] : ['greedy'])];
      for (const wrong of [...others, undefined, null, {}]) {
        const outcome = await outcomeOf(call, args.with(place, wrong));
        // To leave an argument out, or every setting in it, may be allowed.
        if (outcome !== 'refuses' && (outcome !== 'works' || others.includes(wrong)))
          faults.push(`argument ${place} as ${JSON.stringify(wrong)}: ${outcome}`);
      }
    }
    expect(faults).toEqual([]);
  },
);

describe('a part of an argument', () => {
  test('a position without a score or a count of moves starts them at 0', () => {
    expect(twenty48.slide({ board }, 'L').position).toMatchObject({ score: 4, moves: 1 });
    expect(() => twenty48.slide({ board, score: '8' }, 'L')).toThrow('the score');
  });

  test.each([
    [{ key: 'X', tile }, 'move 1: a move must be L, R, U or D, not "X"'],
    [{ key: 'L' }, 'move 1: a tile must be'],
    [{ key: 'L', tile: { ...tile, row: 0.5 } }, 'move 1: the row'],
    [{ key: 'L', tile, moreTiles: [{ ...tile, value: 3 }] }, 'move 1: '],
  ])('makeSession refuses the move %j', (move, cause) => {
    expect(() => twenty48.makeSession({ board, moves: [move] })).toThrow(cause);
  });

  test('makeCases refuses a click that is no cell', () => {
    expect(() => drops.makeCases([{ ...oneCase, clicks: [[0, 0]] }])).toThrow('case 1: the row');
  });

  test('a call may be mapped over a list, though that passes it an index', () => {
    expect([sessionText, sessionText].map(twenty48.replay)).toHaveLength(2);
    expect(['greedy', 'expectimax:1'].map(twenty48.createBot)[1](position)).toMatch(/[LRUD]/);
  });

  test('unknown fields in settings are allowed', () => {
    expect(twenty48.newGame({ size: 3, theme: 'dark' }, createRandom(1)).board).toHaveLength(3);
  });
});

test('a BigInt is refused by name, wherever a number belongs', async () => {
  const calls = [
    [twenty48.hint, board.with(0, [2n, 2n])],
    [twenty48.slide, position, 1n],
    [twenty48.newGame, 4n, createRandom(1)],
    [twenty48.study, { ...tiny, goal: 64n }],
    [twenty48.makeSession, { board, moves: [{ key: 'L', tile: { ...tile, value: 2n } }] }],
    [drops.click, { ...state, board: [[4n]] }, 0, 0],
    [drops.solve, { ...state, rules: 1n }],
    [drops.makeCases, [{ ...oneCase, board: [[4n]] }]],
  ];
  for (const [call, ...args] of calls) expect(await outcomeOf(call, args), call.name).toBe('refuses');
});
