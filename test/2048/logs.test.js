import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { tilesOf } from '../../src/2048/formats/session.js';
import { emptyCells } from '../../src/2048/rules/move.js';
import {
  fit,
  InputError,
  legalMoves,
  makeSession,
  parseGames,
  parseSession,
  record,
  replay,
  replayGames,
  slide,
  timeline,
  trace,
} from '../../src/entries/2048.js';
import { refusal, tilelab } from '../command.js';
import { gameWithUndos, SHAPES, writingOf } from './log-shapes.js';
import { withTile } from './plain.js';
import { andstatusOf, csv, exponentOf, jsonLines, randomGame } from './recordings.js';

const side = fc.integer({ min: 2, max: 7 });
const name = fc.stringMatching(/^[b-df-hj-np-tv-z]{5}$/);
const logs = fc.record({
  rules: fc.record({ rows: side, columns: side, newTiles: fc.integer({ min: 1, max: 4 }) }),
  games: fc.array(fc.record({ length: fc.integer({ min: 5, max: 40 }), undos: fc.nat(2), seed: fc.nat() }), {
    minLength: 1,
    maxLength: 4,
  }),
  writing: fc.record({
    name: fc.uniqueArray(name, { minLength: 5, maxLength: 5 }),
    isFlat: fc.boolean(),
    exponents: fc.boolean(),
    separator: fc.constantFrom(',', ';', '\t'),
    hasScore: fc.boolean(),
    hasKey: fc.boolean(),
  }),
  dropped: fc.nat(),
});
const RUNS = { numRuns: 10 };

function read(text) {
  const notes = [];
  return { answers: [...replayGames(text, { onNote: (note) => notes.push(note) })], notes };
}

/** Whether so many new tiles after some key, even a blocked one, make the one board of the other. */
function isOneMove(before, after, newTiles) {
  return [...legalMoves({ board: before }), undefined].some((key) => {
    const slid = key ? slide({ board: before, score: 0, moves: 0 }, key).position.board : before;
    const room = emptyCells(slid).length;
    const keepsAll = slid.flat().every((tile, cell) => tile === 0 || tile === after.flat()[cell]);
    return keepsAll && room - emptyCells(after).length === Math.min(room, newTiles);
  });
}

describe.each(Object.entries(SHAPES))('random games as %s', (_, write) => {
  test('give their scores, and with a field dropped the right ones or a refusal', () => {
    fc.assert(
      fc.property(logs, ({ rules, games: settings, writing, dropped }) => {
        const games = settings.map((one) => gameWithUndos({ ...rules, ...one }));
        // A game of a move or two shows too little of its size and its new tiles.
        fc.pre(
          games.every(({ moves }) => moves >= 4) && new Set(settings.map(({ seed }) => seed)).size === games.length,
        );
        const textOf = (played) =>
          write(
            played.map(({ steps }) => steps),
            writingOf(writing),
          );
        const whole = read(textOf(games));
        const isOpen = ({ notes }) => notes.some((note) => /may have scored|may be an undo/.test(note));
        const figures = (list) => list.map(({ score, moves, undos = 0 }) => ({ score, moves, undos }));
        if (!isOpen(whole)) expect(figures(whole.answers)).toEqual(figures(games));
        expect(whole.notes.filter((note) => !/may have scored|may be an undo/.test(note))).toEqual([]);

        const [{ steps }] = games;
        const at = 1 + (dropped % (steps.length - 2));
        if (isOneMove(steps[at - 1].board, steps[at + 1].board, rules.newTiles)) return;
        try {
          const damaged = read(textOf(games.with(0, { steps: steps.toSpliced(at, 1) })));
          if (!isOpen(damaged))
            expect(damaged.answers.map(({ score }) => score)).toEqual(games.map(({ score }) => score));
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      }),
      RUNS,
    );
  });
});

const game = randomGame();
const boards = game.positions.map(({ board }) => board);
const words = { L: 'left', R: 'right', U: 'up', D: 'down' };
const steps = game.positions.map(({ board, score }, at) => ({ board, score, key: words[game.moves[at - 1]?.key] }));
const { score } = game.positions.at(-1);
const others = [2, 3].map((seed) => randomGame({ seed, length: 20 }));
const logOf = (list) => jsonLines(list.map((board) => ({ board })));

describe('a game comes back from', () => {
  const afterSlide = (at) => slide(game.positions[at], game.moves[at].key).position.board;
  test.each([
    ['tuples', jsonLines(game.moves.map(({ key }, at) => [boards[at], key, 0.5, boards[at + 1], false]))],
    [
      'a key for each cell',
      jsonLines(
        boards.map((board, n) => ({ n, ...Object.fromEntries(board.flat().map((tile, at) => [`c${at}`, tile])) })),
      ),
    ],
    ['numbered keys', JSON.stringify(Object.fromEntries(boards.map((board, at) => [`move${at}`, board])))],
    ['a history without the last field', JSON.stringify({ board: boards.at(-1), history: boards.slice(0, -1) })],
    ['a last field under its own name', jsonLines([...steps.slice(0, -2), { ...steps.at(-2), final: boards.at(-1) }])],
    ['a first field under its own name', jsonLines([{ event: 'start', initial: boards[0] }, ...steps.slice(1)])],
    [
      'copies and masks beside the field',
      jsonLines(boards.map((board) => ({ mask: [1, 0, 1, 1], board, obs: board.flat().map(exponentOf) }))),
    ],
    [
      'fields before and after their new tile',
      logOf(boards.flatMap((board, at) => (at > 0 ? [afterSlide(at - 1), board] : [board]))),
    ],
    [
      "pandas' columns",
      JSON.stringify(
        Object.fromEntries(['board', 'score'].map((name) => [name, { ...steps.map((step) => step[name]) }])),
      ),
    ],
    [
      'an id that changes on the way',
      jsonLines(
        boards
          .map((board, at) => ({ game: at && 7, session: at < 20 ? 'a' : 'b', board }))
          .with(0, { board: boards[0] }),
      ),
    ],
    [
      'tall cells with a score beside them',
      steps
        .map(
          ({ board, score }) =>
            `${board.map((row) => `|${'  |'.repeat(4)}\n|${row.join('|').replace(/\b0/g, ' ')}|`).join('\n')}   Score: ${score}\n\n`,
        )
        .join(''),
    ],
    ["Python's dictionaries", jsonLines(steps).replaceAll('"', "'")],
    ['rows printed as lists', boards.map((board) => jsonLines(board)).join('\n')],
    ["NumPy's print", boards.map((board) => `[${board.map((row) => `[${row.join(' ')}]`).join('\n ')}]\n`).join('')],
    ['boards with nothing between them', csv(boards.flat(), ' ')],
    ['prompts without a line end', boards.map((board) => `${csv(board, ' ')}Move? `).join('')],
  ])('%s', (_, text) => {
    expect(read(text)).toEqual({ answers: [expect.objectContaining({ score, moves: 40 })], notes: [] });
  });

  test('a game with walls and Fibonacci tiles', () => {
    const session = parseSession(
      record({ size: 5, walls: '2:2', merge: 'fibonacci', bot: 'random', seed: 1, game: 0, maxMoves: 60 }),
    );
    const fields = Array.from(trace(session), ({ position }) => position.board);
    const expected = { score: replay(session).score, board: fields.at(-1), rules: { merge: 'fibonacci' } };
    expect(replay(logOf(fields))).toMatchObject(expected);
    expect(replay(logOf(fields).replaceAll('-1', '0'), { walls: '2:2' })).toMatchObject(expected);
  });

  test('a trace that states its rules, each game its own', () => {
    const all = [
      { goal: 64, moveLimit: 30 },
      { goalScore: 150, undos: 2 },
    ];
    const sessions = all.map((rules, game) => parseSession(record({ bot: 'random', seed: 1, game, ...rules })));
    const text = jsonLines(sessions.flatMap((session) => [...trace(session)]));
    expect(Array.from(parseGames(text), ({ rules }) => rules)).toMatchObject(all);
    expect(parseSession(text, { game: 1, moveLimit: 50 }).rules).toMatchObject({ goal: 64, moveLimit: 50 });
  });

  test('Fibonacci tiles written as their ranks', () => {
    const { board } = replay('[[1,1],[0,3]]\n[[2,0],[3,1]]\n', { merge: 'fibonacci', exponents: true });
    expect(board).toEqual([
      [2, 0],
      [3, 1],
    ]);
  });

  test('printed boards whose every row begins with a wall', () => {
    expect(replay('X 2 2\nX 0 0\n\nX 4 0\nX 0 2\n')).toMatchObject({ score: 4, moves: 1 });
  });

  test('a table with a number among its headings', () => {
    const session = parseSession(record({ bot: 'random', seed: 1, game: 0, maxMoves: 3 }));
    const rows = Array.from(trace(session), ({ position }, at) => [7, 100 * at, ...position.board.flat()]);
    const heading = [7, 'ms', ...rows[0].slice(2).map((_, at) => `c${at}`)];
    expect(replay([heading, ...rows].join('\n')).board).toEqual(replay(session).board);
  });

  test('a game in which a blocked key brings a tile', () => {
    const text = logOf(
      [
        [2, 4, 0, 0],
        [2, 4, 2, 0],
        [4, 4, 0, 2],
        [4, 4, 2, 2],
      ].map((cells) => [cells.slice(0, 2), cells.slice(2)]),
    );
    expect(read(text)).toMatchObject({ answers: [{ score: 4, moves: 3 }], notes: [] });
  });

  test('an andstatus file that lost the tile before each undo', () => {
    const values = andstatusOf(game).filter((_, at) => at !== 40 && at !== 70);
    expect(replay(jsonLines(values))).toMatchObject({ score, moves: 40, undos: 2 });
  });

  test("2048verse's older form", () => {
    const digits = `${String.fromCharCode(...Array.from({ length: 95 }, (_, at) => 32 + at))}ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá`;
    const digitOf = ({ key = 'U', tile }) =>
      digits[32 * 'URDL'.indexOf(key) + 8 * (tile.value - 2) + 4 * tile.column + tile.row];
    const text = `replay_${[...tilesOf(game.board).map((tile) => ({ tile })), ...game.moves].map(digitOf).join('')}\n`;
    expect(read(text + text).answers).toMatchObject([{ score }, { score }]);
  });
});

describe("a log's own scores and keys", () => {
  const mirrored = { left: 'right', right: 'left' };
  const late = (name) => steps.map((step, at) => ({ board: step.board, [name]: steps[at + 1]?.[name] }));
  test.each([
    ['are halved', steps.map((step) => ({ ...step, score: step.score / 2 })), /half the usual/],
    [
      'sum the tiles',
      steps.map((step) => ({ ...step, score: step.board.flat().reduce((a, b) => a + b) })),
      /sum of the tiles/,
    ],
    [
      'are mirrored',
      steps.map((step) => ({ ...step, key: mirrored[step.key] ?? step.key })),
      /left and right are swapped/,
    ],
    ['outlast the fields', late('key').slice(0, -1), /that move is not counted/],
    ['end higher', [{ score: score + 8, history: boards }], /final score.*fields are missing/],
  ])('get a note if they %s', (_, values, expected) => {
    expect(read(jsonLines(values)).notes).toEqual([expect.stringMatching(expected)]);
  });

  test('may stand beside the field before the move', () => {
    for (const name of ['key', 'score']) expect(read(jsonLines(late(name))).notes).toEqual([]);
  });

  test('give the points from before a start in mid-game', () => {
    const text = jsonLines(steps.slice(25));
    expect([replay(text).score, timeline(text).stepAt(15).position.score]).toEqual([score, score]);
    expect(read(logOf(boards.slice(25))).notes).toEqual([expect.stringMatching(/earlier points are not known/)]);
  });

  test('settle a move that two keys explain', () => {
    const fields = [
      [2, 0, 0, 0],
      [0, 2, 2, 0],
    ];
    expect(parseSession(logOf(fields)).moves).toMatchObject([{ key: 'R', ambiguous: true }]);
    expect(parseSession(jsonLines([{ board: fields[0] }, { board: fields[1], key: 'down' }])).moves).toEqual([
      { key: 'D', tile: { row: 0, column: 1, value: 2 } },
    ]);
  });
});

test('new tiles that always take the first empty cell get a note', () => {
  let position = game.positions[0];
  const fields = [position.board];
  for (let move = 0; move < 80; move++) {
    const keys = legalMoves(position);
    position = slide(position, keys[move % keys.length]).position;
    position = withTile(position, { ...emptyCells(position.board)[0], value: 2 });
    fields.push(position.board);
  }
  expect(read(logOf(fields)).notes).toEqual([expect.stringMatching(/far from evenly placed: row 1, column 1/)]);
});

test('two games side by side need --board-columns', () => {
  const text = csv(boards.slice(0, 21).map((board, at) => [...board.flat(), ...others[0].positions[at].board.flat()]));
  expect(refusal(() => replay(text))).toMatch(/columns 1-16 and 17-32.*--board-columns/);
  expect(replay(text, { boardColumns: '17-32' }).score).toBe(others[0].positions.at(-1).score);
});

describe('a file of several games', () => {
  const all = [game, ...others];
  const records = all.flatMap(({ positions }, at) =>
    positions.map(({ board }) => ({ episode: 7 + at, user_id: `t${at % 2}`, board })),
  );
  const damaged = jsonLines(records.toSpliced(50, 2));

  test('names each game and its tester, however seldom it states them', () => {
    const named = all.map((_, at) => ({ game: 7 + at, tester: `t${at % 2}` }));
    const headed = all.flatMap(({ positions }, at) => [
      { gameId: 7 + at, player: `t${at % 2}` },
      ...positions.map(({ board }) => ({ board })),
    ]);
    for (const values of [records, headed]) expect([...parseGames(jsonLines(values))]).toMatchObject(named);
  });

  test('may hold a step of every game on each line', () => {
    const text = jsonLines(
      others[0].positions.map((_, at) => ({ obs: all.map(({ positions }) => positions[at].board) })),
    );
    expect(read(text).answers).toMatchObject(all.map(({ positions }) => ({ score: positions[20].score, moves: 20 })));
  });

  test('keeps a game of one move', () => {
    const games = [boards, others[0].positions.slice(0, 2).map(({ board }) => board)].map((list) => ({ boards: list }));
    expect(read(JSON.stringify({ games }, null, 1)).answers).toMatchObject([{ moves: 40 }, { moves: 1 }]);
  });

  test('tells games with the same start from an undo', () => {
    expect(read(logOf([...boards, ...boards])).answers).toMatchObject([{ score }, { score }]);
  });

  test('keeps its sound games if one is damaged, or cut off', () => {
    for (const [text, lost] of [
      [damaged, 2],
      [jsonLines(records).slice(0, -9), 3],
    ]) {
      const numbers = [];
      expect([...parseGames(text, { onDamaged: (_, number) => numbers.push(number) })]).toHaveLength(2);
      expect(numbers).toEqual([lost]);
    }
    expect(refusal(() => read(damaged))).toMatch(/^51: game 2 \(id 8, by t1\): .*a gap/);
  });

  test('is answered game by game, or listed, by the command', () => {
    const input = jsonLines(records);
    expect(tilelab('2048 replay', { input }).stdout).toBe(
      all.map(({ positions }) => `${positions.at(-1).score}\n`).join(''),
    );
    expect(tilelab('2048 convert --game 3', { input: damaged }).stdout).toBe(makeSession(others[1]));
    expect(tilelab('2048 review', { input: damaged })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/3 games.*--game N.*\n.*40 moves\n.*by t1.*damaged at line 51\n/),
    });
    expect(refusal(() => replay(input, { game: 4 }))).toMatch(/no game 4.*3 games/);
  });

  test('is fitted without its damaged game', async () => {
    expect(await fit([damaged], { seed: 1, names: ['log'] })).toMatchObject({
      games: 2,
      notes: expect.arrayContaining([expect.stringMatching(/^log:51: game 2 .*left out/)]),
    });
  });
});
