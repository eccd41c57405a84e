import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { emptyCells } from '../../src/2048/rules/move.js';
import { fit, legalMoves, makeSession, parseSession, replay, slide, timeline, trace } from '../../src/entries/2048.js';
import { refusal, scratchFolder, tilelab } from '../command.js';
import { andstatusOf, csv, entriesOf, jsonLines, randomGame, tableOf, verseOf, verseRecord } from './recordings.js';

const side = fc.integer({ min: 2, max: 6 });
const games = (fixed) =>
  fc
    .record({ rows: side, columns: side, newTiles: fc.constantFrom(1, 1, 2, 3), length: fc.nat(60), seed: fc.nat() })
    .map((settings) => randomGame({ ...settings, ...fixed?.(settings) }));
const RUNS = { numRuns: 40 };

const game = randomGame();
const entries = entriesOf(game);
const log = jsonLines(entries);
const table = tableOf(game);
const COLUMNS = { boardColumns: '3-18' };

const latin1 = (text) => Buffer.from(text, 'latin1');
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const fieldsOf = (input, options) => Array.from(trace(input, options), ({ position }) => position.board);
const timesOf = (input, options) => parseSession(input, options).moves.map(({ ms }) => ms);
const sessionOf = ({ board, moves }) => ({ board, moves });
const logOf = (...boards) => jsonLines(boards.map((board) => ({ board })));

/** In one buffer, as a file is read. */
function* inPieces(input, length) {
  const bytes = Buffer.from(input);
  const buffer = Buffer.alloc(length);
  for (let at = 0; at < bytes.length; at += length) yield buffer.subarray(0, bytes.copy(buffer, 0, at, at + length));
}

describe('a random game comes back', () => {
  test('from a board log, with the moves that the plain rules allow', () => {
    const leadsTo = (position, key, board, newTiles) => {
      const slid = slide(position, key).position.board;
      const keepsAll = slid.flat().every((tile, cell) => tile === 0 || tile === board.flat()[cell]);
      const room = emptyCells(slid).length;
      return keepsAll && room - emptyCells(board).length === Math.min(room, newTiles);
    };
    fc.assert(
      fc.property(games(), (played) => {
        const { positions, newTiles } = played;
        const session = parseSession(jsonLines(entriesOf(played)), { newTiles });
        expect(fieldsOf(session)).toEqual(positions.map((position) => position.board));
        for (const [at, move] of session.moves.entries()) {
          const keys = legalMoves(positions[at]).filter((key) =>
            leadsTo(positions[at], key, positions[at + 1].board, newTiles),
          );
          expect(keys).toContain(move.key);
          expect(move.ambiguous).toBe(keys.length > 1 || undefined);
          expect(move.ms).toBe(played.moves[at].ms);
        }
      }),
      RUNS,
    );
  });

  test('from a 2048verse file, in any encoding', () => {
    fc.assert(
      fc.property(
        games(() => ({ newTiles: 1 })),
        (played) => {
          const text = verseOf(played);
          for (const input of [latin1(text), text, Buffer.from(`\ufeff${text}\r\n`), utf16(text), utf16(text).swap16()])
            expect(parseSession(input)).toEqual(sessionOf(played));
        },
      ),
      RUNS,
    );
  });

  test('from an andstatus file', () => {
    fc.assert(
      fc.property(
        games(({ rows }) => ({ columns: rows })),
        fc.constantFrom(0, 2),
        (played, indent) => {
          const text = andstatusOf(played).map((value) => JSON.stringify(value, null, indent));
          expect(parseSession(text.join(''))).toEqual(sessionOf(played));
        },
      ),
      RUNS,
    );
  });
});

const FILES = {
  'JSON lines': [log],
  table: [csv(table), COLUMNS],
  '2048verse': [latin1(verseOf(game))],
  andstatus: [jsonLines(andstatusOf(game))],
  'parsed session': [JSON.stringify(sessionOf(game))],
};

describe.each(Object.entries(FILES))('%s', (_, [file, options]) => {
  test('gives the same in every call, in pieces, and beside the flags of a table', () => {
    const last = game.positions.at(-1);
    expect(replay(file, options)).toMatchObject(last);
    expect(timeline(file, options).stepAt(last.moves).position).toEqual(last);
    for (const length of [1, 7, 5000]) expect(replay(inPieces(file, length), COLUMNS)).toMatchObject(last);
  });

  test('damaged, is read as a legal game, or refused', () => {
    const bytes = Buffer.from(file);
    const place = fc.nat(bytes.length);
    const scraps = ['', '"', '{', '}', '[', ']', ',', '\n', '-', '9', 'null', '[]', '{}', '1e999', '\xff', '\0'];
    fc.assert(
      fc.property(place, fc.constantFrom(0, 1, 3, 60, 1e6), fc.constantFrom(...scraps), (at, lost, scrap) => {
        const damaged = Buffer.concat([bytes.subarray(0, at), latin1(scrap), bytes.subarray(at + lost)]);
        const cause = refusal(() => replay(damaged, options));
        if (cause !== 'not refused') expect(refusal(() => parseSession(damaged, options))).toBe(cause);
        else expect(replay(damaged, options)).toMatchObject(replay(makeSession(parseSession(damaged, options))));
      }),
      { numRuns: 60 },
    );
  });

  test('lets go of an input that it does not finish', () => {
    const pieces = inPieces(file, 50);
    for (const _ of trace(pieces, options)) break;
    expect(pieces.next().done).toBe(true);
  });
});

test('JSON of any wrong shape is refused or reported as skipped, unless the game is still the same', () => {
  const pathsIn = (value) => [
    [],
    ...Object.entries(Object(value)).flatMap(([key, inner]) =>
      typeof value === 'object' ? pathsIn(inner).map((path) => [key, ...path]) : [],
    ),
  ];
  const replaced = (value, [key, ...path], wrong) =>
    key === undefined ? wrong : Object.assign(structuredClone(value), { [key]: replaced(value[key], path, wrong) });
  const short = randomGame({ rows: 2, length: 1 });
  for (const values of [andstatusOf(short), entriesOf(short), [sessionOf(short)]]) {
    for (const path of pathsIn(values).slice(1))
      for (const wrong of [null, -2, 'y', [], {}]) {
        if (path.join() === '0,moves' && wrong && typeof wrong === 'object') continue; // a sound session of no moves
        let answer;
        const skipped = [];
        const cause = refusal(() => {
          answer = replay(jsonLines(replaced(values, path, wrong)), { onTitle: ({ line }) => skipped.push(line) });
        });
        if (!answer) {
          expect(cause).not.toMatch(/\[object/);
          continue;
        }
        const label = `${path} = ${JSON.stringify(wrong)}`;
        expect([[], [Number(path[0]) + 1]], label).toContainEqual(skipped);
        expect(answer, label).toEqual(replay(jsonLines(values.filter((_, at) => !skipped.includes(at + 1)))));
      }
  }
});

describe('a board log as people have it', () => {
  const each = (change) => jsonLines(entries.map(change));
  const cells = (change) => table.map((row, line) => row.map((cell, at) => (line > 0 && at > 1 ? change(cell) : cell)));
  const listed = (write) => csv([['ms', 'board'], ...entries.map(({ ms, board }) => [ms, `"${write(board)}"`])]);
  const numpy = (board) => `[${board.map((row) => `[ ${row.join('.  ')}.]`).join('\n ')}]`;

  test.each([
    ['CRLF and blank lines', log.replaceAll('\n', '\r\n\r\n')],
    ['UTF-16', utf16(log)],
    ['a title, a comment and a fence', `Round one\n# by p1\n\`\`\`json\n${log}\`\`\`\n`],
    ['pretty values', entries.map((entry) => JSON.stringify(entry, null, 2)).join('\n')],
    ['one pretty list', JSON.stringify(entries, null, 2)],
    ['a header and an event', `{"player":"p1"}\n${log}{"event":"end"}`],
    ['repeated fields', jsonLines(entries.flatMap((entry) => [entry, { board: entry.board }]))],
    ['the empty field first', logOf(Array(16).fill(0)) + log],
    [
      'null, and tiles as text',
      each(({ ms, board }) => ({ ms, board: board.flat().map((tile) => (tile ? `${tile}` : null)) })),
    ],
    ["Python's NaN", log.replaceAll('{', '{"loss": NaN, ')],
    ['times with a fraction', each(({ ms, board }) => ({ ms: ms + 0.1, board }))],
    ['seconds since 1970', each(({ ms, board }) => ({ time: 1.7e9 + ms / 1000, obs: board }))],
    ['dates', each(({ ms, board }) => ({ timestamp: new Date(1.7e12 + ms), state: { board } }))],
    [
      'semicolons and decimal commas',
      csv(
        cells((tile) => `${tile},0`),
        ';',
      ),
      COLUMNS,
    ],
    ['tabs in UTF-16', utf16(csv(table, '\t')), COLUMNS],
    ['a # in the first column', csv(table).replaceAll('p1', '#1'), COLUMNS],
    ['comments', `# ${csv(table, ' ')}# p1 ${table[1].slice(1).join(' ')}\n`, COLUMNS],
    [
      'grouped thousands',
      csv(
        table.map((row) => row.map((cell) => cell.toLocaleString('fr'))),
        ';',
      ),
      COLUMNS,
    ],
    ['spaces', csv(table, '   '), COLUMNS],
    ['quotes', csv(table.map((row) => row.map((cell) => `"${cell}"`))).replaceAll('p1', 'a; ""b"",\nc'), COLUMNS],
    ['blank cells, a title and a footer', `Round one,,,\n${csv(cells((tile) => tile || ''))},,,\nThe end\n`, COLUMNS],
    ['numbered columns', csv(table.with(0, ['', 'ms', ...Array(16).keys()])), COLUMNS],
    ['a column of lists', listed(JSON.stringify), { boardColumns: 2 }],
    ["a column of NumPy's arrays", listed(numpy), { boardColumns: 2 }],
    ['a dimension of 1 around the field', each(({ ms, board }) => ({ ms, board: [board] }))],
    ['one around each cell', each(({ ms, board }) => ({ ms, board: board.map((row) => row.map((tile) => [tile])) }))],
    ['printed arrays in JSON', each(({ ms, board }) => ({ ms, board: numpy(board) }))],
    ['one object around it', JSON.stringify({ tags: ['a'], steps: entries }, null, 2)],
  ])('with %s', (_, input, options) => {
    for (const given of new Set([options, undefined]))
      expect(sessionOf(parseSession(input, given))).toEqual(parseSession(log));
  });

  test('without names, as transitions, or as our own trace', () => {
    const boards = entries.map(({ board }) => board);
    const transitions = boards.slice(1).map((board, at) => ({ state: boards[at], next_state: board }));
    const lists = [boards, boards.map((board) => board.flat())].map((list) => JSON.stringify(list));
    for (const text of [...lists, ...[boards, transitions, [...trace(log)]].map((values) => jsonLines(values))])
      expect(fieldsOf(text)).toEqual(boards);
  });

  test('longer than a chunk, on one line', () => {
    const padded = entries.map((entry) => ({ ...entry, weights: Array(3000).fill(1) }));
    expect(parseSession(JSON.stringify(padded))).toEqual(parseSession(log));
  });

  const timed = (name, times) =>
    csv([['p', name, ...table[0].slice(2)], ...times.map((time, at) => table[at + 1].with(1, time))], ';');

  test.each([
    ['ms', ['0', '1.400', '2.000', '1.002.000'], [1400, 600, 1e6]],
    ['ms', ['850', '1,400', '2 000', '3’000', '4\ufffd000'], [550, 600, 1000, 1000]],
    ['ms', ['0,00', '1.400,50'], [1400.5]],
    ['ms', ['0.00', '1,400.50'], [1400.5]],
    ['ms', ['0.000', '1.400'], [1.4]],
    ['seconds', ['0', '1,400', '2,125'], [1400, 725]],
    ['seconds', ['0', '1.400', '1,001.400'], [1400, 1e6]],
  ])('with %s written as %j', (name, times, expected) => {
    expect(timesOf(timed(name, times), COLUMNS)).toEqual(expected);
  });

  test('with a point in a tile of thousands', () => {
    expect(replay('1.024;1.024;0;0\n2.048;0;2.000;0\n', { boardColumns: '1-4' }).score).toBe(2048);
  });

  test.each([
    ['ms', [500, 700, 400, 900, 300], /^4: .* 4 moves: "ms" runs backward/],
    ['time', [0, 1.5, 2], /^2: .*no time of a known unit/],
    ['timestamp', ['1.7E+12', '1.7E+12'], /^2: .*lost its last digits/],
  ])('leaves out the %s of %j, and says why', (name, times, expected) => {
    const notes = [];
    const onNote = (note, line) => notes.push(`${line}: ${note}`);
    expect(timesOf(timed(name, times), { ...COLUMNS, onNote })).toEqual(times.slice(1).map(() => undefined));
    expect(notes).toEqual([expect.stringMatching(expected)]);
  });

  test('leaves out the times around a clock that jumps back', () => {
    const text = jsonLines([0, 500, 100, 300, 900, 1000].map((ms, at) => ({ ...entries[at], ms })));
    expect(timesOf(text)).toEqual([500, undefined, undefined, undefined, 100]);
  });

  test('tells exponents from tiles by the moves, or by the option', () => {
    expect(replay(logOf([2, 2, 0, 0], [3, 0, 0, 2])).score).toBe(8);
    expect(replay(logOf([2, 2, 0, 0]).repeat(30) + logOf([3, 0, 0, 2])).score).toBe(8);
    expect(replay(logOf([2, 2, 0, 0], [4, 0, 0, 2])).score).toBe(4);
    expect(replay(logOf([2, 2, 0, 0]), { exponents: true }).topTile).toBe(4);
  });
});

describe('a refusal names the line and the cause', () => {
  const boards = entries.map(({ board }) => board);
  const verse = verseOf(game);
  const andstatus = andstatusOf(game);
  const corner = { row: 0, column: 0, value: 2 };

  test.each([
    [/^12: .*a gap/, logOf(...boards.slice(0, 11), boards[20])],
    [/^1: .*no game is in columns 1 to 16/, csv(table), { boardColumns: '1-16' }],
    [/^1: .*more than one field.*no moves/, JSON.stringify({ board: game.board, moves: ['up', 'left'] })],
    [/^1: .*one field of a game under way/, logOf(boards[20])],
    [/^1: no game found/, 'id,price,weight,size\n1,3,7,9\n2,5,7,11\n'],
    [/runs backward/, logOf(...boards.toReversed())],
    [
      /no game is in columns 4 to 19.*leave out/,
      csv(table.slice(1).map((row) => [...row, 0])),
      { boardColumns: '4-19' },
    ],
    [/^2: .*no new one appeared/, logOf([0, 2, 0, 0], [2, 0, 0, 0])],
    [/^41: .*cut off/, log.slice(0, -9)],
    [/^3: .*not valid JSON/, log.split('\n').with(2, '{"board":[1,,]}').join('\n')],
    [/^5: a cell must hold a power of two.*not 6/, logOf(...boards.with(4, boards[4].flat().with(0, 6)))],
    [/^1: .*not square.*--size/, logOf([2, 0, 0, 0, 0, 2])],
    [/^1: --size is 2x8, but this field has 4 rows of 4/, log, { size: '2x8' }],
    [/UTF-16 with a byte-order mark/, Buffer.from(log, 'utf16le')],
    [/^42: .*cut off/, csv(table).slice(0, -9), COLUMNS],
    [/range such as 3-18/, csv(table), { boardColumns: '0-15' }],
    [/^1: .*cut off inside the record after 39 moves/, verse.slice(0, -1)],
    [/^1: .*another encoding/, latin1(verse).toString()],
    [/^1: .*another encoding/, Buffer.from(verse).toString('latin1')],
    [/^1: two starting tiles/, `4x4-1_${verseRecord({ tile: corner }, [0, 0]).repeat(2)}`],
    [/^1: .*outside the 2x2 field/, verse.replace('4x4', '2x2')],
    [/^80: .*finalBoard.*cut off/, jsonLines(andstatus.slice(0, -2))],
    [/a part of the file is missing/, jsonLines(andstatus.toSpliced(41, 2))],
    [/^1: only .*GameRecord:2/, jsonLines(andstatus).replace('Record:2', 'Record:1')],
  ])('%s', (expected, input, options) => {
    expect(refusal(() => replay(input, options))).toMatch(expected);
  });

  test('of a gap that looks like one move with two new tiles', () => {
    const long = entriesOf(randomGame({ length: 70, seed: 3 }));
    const isBridged = (at) => refusal(() => replay(jsonLines([long[at - 1], long[at + 1]]))) === 'not refused';
    const hidden = long.findIndex((_, at) => at > 10 && isBridged(at));
    expect(refusal(() => replay(jsonLines(long.toSpliced(hidden, 1))))).toMatch(
      new RegExp(`^${hidden + 1}: .*2 new tiles.*a gap`),
    );
  });
});

test("2048verse's times, in each scale", () => {
  const times = [0, 1, 2, 3, 4, 5, 6, 7].map((q) => [q, 2]).concat([[7, 255]]);
  const records = times.map((time, at) => verseRecord(game.moves[at], time));
  const text = verseOf({ ...game, moves: [] }) + records.join('\n');
  expect(timesOf(text)).toEqual([2, 262, 1048, 4192, 16768, 67072, 272878, 1077742, undefined]);
});

describe('fit', () => {
  test('takes its pace from a log, and judges no guessed move', async () => {
    const settings = { seed: 1, boardColumns: '3-6' };
    const guessed = csv([
      ['turn', 'ms', ...'abcd'],
      [0, 0, 2, 0, 0, 0],
      [1, 500, 0, 2, 2, 0],
    ]);
    expect(parseSession(guessed, settings).moves).toMatchObject([{ key: 'R', ambiguous: true }]);
    await expect(fit([guessed], settings)).rejects.toThrow('no choice');
    const sure = csv([
      ['turn', 'ms', ...'abcd'],
      [0, 0, 2, 0, 0, 0],
      [1, 500, 2, 2, 0, 0],
    ]);
    expect(await fit([guessed, sure], settings)).toMatchObject({ moves: 2, movesPerMinute: 120 });
  });

  test('counts the new tiles of sure moves only', async () => {
    const logs = [1, 2, 3, 4, 5, 6].map((seed) =>
      jsonLines(entriesOf(randomGame({ rows: 2, columns: 3, newTiles: 2, seed }))),
    );
    const moves = logs.flatMap((text) => parseSession(text).moves);
    expect(moves.some(({ ambiguous, moreTiles }) => ambiguous && !moreTiles)).toBe(true);
    expect(await fit(logs, { seed: 1 })).toMatchObject({ newTiles: 2 });
  });
});

test('the command replays and converts files of several forms', () => {
  const cwd = scratchFolder();
  const files = { 'a.csv': csv(table), 'b.vrs': latin1(verseOf(game)), 'c.in': makeSession(game), d: log.slice(0, -9) };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  expect(tilelab('2048 replay a.csv b.vrs c.in d --board-columns 3-18', { cwd })).toMatchObject({
    stdout: `${game.positions.at(-1).score}\n`.repeat(3),
    stderr: expect.stringMatching(/^d:41: .*cut off/),
    status: 2,
  });
  expect(tilelab('2048 convert b.vrs', { cwd }).stdout).toBe(makeSession(game));
  expect(JSON.parse(tilelab('2048 convert --json', { input: log }).stdout)).toEqual(parseSession(log));
});
