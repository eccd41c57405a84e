import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createBot, createRandom, hint, newGame, parseBoard, slide, spawn } from '../../src/entries/2048.js';
import { refusal, scratchFolder, tilelab } from '../command.js';

const BOARD = [
  [2, 4, 65536],
  [0, 8, 16],
  [0, 0, 2],
];
const ROWS = '2 4 65536\n0 8 16\n0 0 2\n';

function gameState(board) {
  const cells = board.map((_, x) => board.map((row, y) => (row[x] ? { position: { x, y }, value: row[x] } : null)));
  return { grid: { size: board.length, cells }, score: 12, over: false, won: false, keepPlaying: false };
}

describe('parseBoard', () => {
  const stored = JSON.stringify(gameState(BOARD));

  test.each([
    ['rows', ROWS],
    ['marks for empty cells', '2 4 65536\r\n_ 8 16\r\n. . 2'],
    ['one line', '2 4 65536 0 8 16 0 0 2'],
    ['lists', JSON.stringify(BOARD)],
    ['braces', '{{2,4,65536},\n{0,8,16},\n{0,0,2}};'],
    ['quoted rows', '"2 4 65536"\n"0 8 16"\n"0 0 2"'],
    ['a spreadsheet', '2;4.0;6.5536E+04\n;8;16\n;;2\n'],
    ['a title, a fence and a comment', `My game\n\`\`\`\n# not a "grid": just rows\n${ROWS}\`\`\`\n`],
    ['a position', JSON.stringify({ board: BOARD, score: 0, moves: 3 })],
    ['a line of a trace', JSON.stringify({ position: { board: BOARD, score: 0 }, move: null, points: 0 })],
    ['thousands', '2 4 64k\n0 8 16\n0 0 2'],
    ['rounded thousands', '2 4 65K\n0 8 16\n0 0 2'],
    ['a score below', `${ROWS}Score: 120`],
    ['a gameState', stored],
    ['an indented gameState', JSON.stringify(gameState(BOARD), null, 2)],
    ['a gameState in single quotes', `'${stored}'`],
    ['a gameState as a string', JSON.stringify(stored)],
    ['a gameState in a spreadsheet', `"${stored.replaceAll('"', '""')}"`],
    ['a gameState with its grid last', JSON.stringify({ won: false, best: { score: 4 }, grid: gameState(BOARD).grid })],
    ['all of the local storage', JSON.stringify({ bestScore: '12', gameState: stored })],
    ['a gameState under a title', `Saved {today}\n\`\`\`json\n${stored}\n\`\`\`\n\x1a`],
    ['a gameState in UTF-16', Buffer.from(`\ufeff${stored}`, 'utf16le')],
  ])('reads %s', (_, input) => {
    expect(parseBoard(input)).toEqual(BOARD);
  });

  test.each(['1 2 16\n0 3 4\n. . 1', '[1,2,16,0,3,4,0,0,1]', '12g034001', 'Game\n"12G034001"', '12g\n034\n001'])(
    'reads the exponents %j only when told to',
    (input) => {
      expect(parseBoard(input, { exponents: true })).toEqual(BOARD);
      expect(refusal(() => parseBoard(input))).toMatch(/give --exponents/);
    },
  );

  test('reads a run of exponents that begins with a letter', () => {
    expect(parseBoard('ba01', { exponents: true }).flat()).toEqual([2048, 1024, 0, 2]);
  });

  test.each([
    [ROWS, /^1: .*not "65536".*leave out --exponents/],
    ['1 2 3\n0 0 1\n0 0 0\n2 0 0', /^1: the first row may be labels or cells/],
  ])('refuses %j as exponents', (input, message) => {
    expect(refusal(() => parseBoard(input, { exponents: true }))).toMatch(message);
  });

  test('reads a field that is not square', () => {
    expect(parseBoard('2 0 4\n0 0 8')).toEqual([
      [2, 0, 4],
      [0, 0, 8],
    ]);
  });

  test.each(['["2 0 4", "0 0 8"]', "'2,0,4' '0,0,8'"])('takes each quoted row of %s for a row', (input) => {
    expect(parseBoard(input)).toEqual(parseBoard('2 0 4\n0 0 8'));
  });

  test.each([
    ['"2 4 8 2", "0 0", "2 4 8"', /^1: this row has 4 cells/],
    ['2 4\n3 0', /^2: .*power of two.*not "3"/],
    ['2 -4\n0 0', /^1: .*not "-4"/],
    ['2 1,024\n0 0 0', /^1: .*drop its comma/],
    ['2\n4\n8', /^1: each side .* not 1/],
    ['lost,4,8\n0,2,4\n0,0,2', /^1: .*looks like a row/],
    ['2 3k\n0 0', /^1: .*not "3k"/],
    ['2,4,,2\n4,0,,8\n2,8,,4', /^1: blank cells count only in a square table/],
    ['2,4,8\n,,\n4,2,4\n2,8,2', /^2: blank cells count only in a square table/],
    ['2,,4,,8\n4,,2,,4', /^1: blank cells count only in a square table/],
    ['2,,4\n4,2', /^1: blank cells count only in rows of one length/],
    ['| | | |\n|---|---|---|\n|2|4|8|\n|4|2|4|', /^1: this blank header may be a row/],
    ['4\n1\n2 1 1\n1\nL 2 2 2\n', /^1: this is a whole session.*replay --json/],
    ['4\n1\n2 1 1\n0\n', /^1: this is a whole session/],
    [`${stored}\n${stored}`, /^2: a second board/],
    ['', /^1: .*no board/],
    [`\n${stored.slice(0, -30)}`, /^2: this gameState is not valid JSON/],
    ['{"grid": {"size": 2}}', /^1: .*"cells"/],
    [stored.replace('"size":3', '"size":4'), /3 columns, but its size is 4/],
    [stored.replace('null,', ''), /cells\[0\] must be a list of 3 cells/],
    [stored.replace('"value":8', '"value":9'), /cells\[1\]\[1\] must be null or/],
    [stored.replace('"x":1,"y":0', '"x":0,"y":1'), /cells\[1\]\[0\] gives its position as/],
  ])('refuses %j', (input, message) => {
    expect(refusal(() => parseBoard(input))).toMatch(message);
  });
});

describe('hint', () => {
  test.each(['expectimax:1', 'expectimax:3', 'expectimax:2~0.5', 'greedy', 'ordered', 'random'])(
    'is the move that %s plays',
    (bot) => {
      const settings = { size: '3x4', spawn: '2:0.5,8:0.5' };
      const play = createBot(bot, settings);
      const random = createRandom(1);
      let position = newGame(settings, random);
      for (let seed = 0; seed < 15; seed++) {
        const { move } = hint(position, { bot, spawn: settings.spawn, seed });
        expect(move).toBe(play(position, createRandom(seed)));
        position = spawn(slide(position, move).position, settings, random).position;
      }
    },
  );

  test('avoids a certain loss', () => {
    // After R, the new tile stands between 16 and 32 and nothing can move.
    const { move, values } = hint(
      [
        [8, 16, 8],
        [16, 8, 16],
        [32, 16, 0],
      ],
      { bot: 'expectimax:2' },
    );
    expect(move).toBe('D');
    expect(values).toMatchObject({ L: null, U: null });
    expect(values.D).toBeGreaterThan(values.R);
  });

  test('rates by points for greedy, and names its seed only where chance decides', () => {
    expect(
      hint(
        [
          [4, 4],
          [2, 8],
        ],
        { bot: 'greedy', seed: 3 },
      ),
    ).toMatchObject({ values: { L: 8, R: 8, U: null, D: null }, seed: 3 });
    expect(hint(BOARD, { seed: 3 })).not.toHaveProperty('seed');
  });

  test.each([
    [null, {}, /needs a board/],
    [
      [
        [2, 3],
        [0, 0],
      ],
      {},
      /power of two/,
    ],
    [BOARD, { bot: 'expectimax:0' }, /from 1 to 6/],
    [BOARD, { bot: './mine.js' }, /a hint comes from/],
    [BOARD, { spawn: '2:2' }, /spawn odds/],
  ])('refuses %j with %j', (board, settings, message) => {
    expect(refusal(() => hint(board, settings))).toMatch(message);
  });
});

describe('tilelab 2048 hint', () => {
  test('prints the move first, and the same as JSON', () => {
    const file = join(scratchFolder(), 'state.json');
    writeFileSync(file, JSON.stringify(gameState(BOARD)));
    expect(JSON.parse(tilelab(['2048', 'hint', file, '--json']).stdout)).toEqual({ ...hint(BOARD), board: BOARD });
    expect(tilelab('2048 hint', { input: ROWS }).stdout).toMatch(
      new RegExp(`^${hint(BOARD).move} [^]*65536[^]*U +not legal`),
    );
  });

  test('has no move on a lost board', () => {
    expect(tilelab('2048 hint --json', { input: '2 4 4 2' })).toMatchObject({
      status: 0,
      stdout: '{"move":null,"values":{"L":null,"R":null,"U":null,"D":null},"board":[[2,4],[4,2]]}\n',
    });
  });

  test.each([
    ['2048 hint', '2 4\n4 5', /^<stdin>:2: .*"5"/],
    ['2048 hint --bot clever', ROWS, /--bot.*expectimax:D/],
    ['2048 hint --spawn 3:1', ROWS, /--spawn.*power of two/],
  ])('%s refuses bad input', (command, input, stderr) => {
    expect(tilelab(command, { input })).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(stderr) });
  });
});
