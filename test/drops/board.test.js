import { describe, expect, test } from 'vitest';
import { readBoard } from '../../src/core/text/board/read-board.js';
import { makeBoard, parseBoard } from '../../src/entries/drops.js';
import { refusal } from '../command.js';

const BOARD = [
  [0, 4, 1],
  [0, 0, 0],
  [3, 0, 2],
];

describe('a Ten Drops board', () => {
  test.each([
    '041\n000\n302',
    '0 4 1\r\n\r\n0 0 0 # empty\r\n3 0 2\r\n\x1a',
    '. 4 1\n_ _ _\n3 . 2',
    '0,,4,,1\n0,,0,,0\n3,,0,,2',
    '0,4,1,\n0,0,0,\n3,0,2,',
    '0.0;4.0;1E+00\n0\u00a00\u00a00\n"3","0","2"',
    '```text\nLevel 7: (hard)\n041\n000\n302\n```',
    '[[0, 4, 1],\n [0, 0, 0],\n [3, 0, 2]]',
    '{{0,4,1},{0,0,0},{3,0,2}};',
    'int field[3][3] = {\n{0,4,1},{0,0,0},{3,0,2}};',
    'board = np.array([[0,4,1],[0,0,0],[3,0,2]])',
    JSON.stringify(BOARD, null, 2),
    JSON.stringify(BOARD.flat(), null, 2),
    JSON.stringify({ board: BOARD }),
    '[0,4,1,\n0,0,0,\n3,0,2]',
    '["041", "000", "302"]',
    '[\n"041",\n"000",\n"302"\n]',
    "'041',\n'000',\n'302',",
    '041 000 302',
    '041000302',
    '0 4 1 0 0 0 3 0 2',
    ',4,1\n,,\n3,,2\n',
    ',4,1,\n,,,\n3,,2,\n',
    '\t4\t1\n\t\t\n3\t\t2\n',
    'Level;;\n;;\n"";4;1\n;;\n3;;2\n',
    ',,,\n,0,4,1\n,0,0,0\n,3,0,2\n',
    'Tank battle\n041\n000\n302',
    'Ten Drops 2, level 7\n# Water game, 3x3\n# 3 clicks, saved 2024-01-05\n041\n000\n302',
    '.41\n...\n3.2',
    '-41\n---\n3-2',
    '_41 ___ 3_2',
    '.41...3.2',
    '.41,,\n...,,\n3.2,,',
    '["_41", "___", "3_2"]',
    '  012\n0 041\n1 000\n2 302',
    '+---+\n|.41|\n|...|\n|3.2|\n+---+',
    '    0 1 2\n0 | . 4 1\n1 | . . .\n2 | 3 . 2',
  ])('is read from %j', (text) => {
    const state = { board: BOARD, tank: 10, burst: 5, rules: 'arcade' };
    expect(parseBoard(text)).toEqual(state);
    expect(parseBoard(Buffer.from(`\ufeff${text}`, 'utf16le'))).toEqual(state);
  });

  test.each([
    'tank 12\n041\n000\n302',
    'Tank: 12\n041000302',
    'TANK=12 # left\n041 000 302',
    ...[
      'Drops: 12',
      'Drops left = 12',
      '12 drops',
      'Twelve drops remaining',
      'You have 12 drops in the tank.',
      '**Water:** 12',
      'Level 7 (tank 12)',
      '# Level 7, tank 12',
      '# Ten Drops level 3 - 12 drops',
      '// starting tank of 12',
      'arcade rules, burst size 5, tank 12',
      'tank 12\n# tank 3 is too few',
      '剩余水滴：12',
    ].flatMap((words) => [`${words}\n041\n000\n302`, `[[0,4,1],[0,0,0],[3,0,2]]\n\n${words}`]),
    '041 # tank 12\n000\n302',
    ',4,1\n,,\n3,,2\nDrops,12,',
    '|   | 4 | 1 |\n|   |   |   |\n| 3 |   | 2 |\ntank 12',
    JSON.stringify({ board: BOARD, dropsLeft: 12 }),
    JSON.stringify({ board: BOARD, settings: { tank: 12 } }),
    JSON.stringify({ board: BOARD, startTank: 12, tank: 4 }),
    JSON.stringify({ kind: 'start', state: { board: BOARD, tank: 12 } }),
    '12\n.41\n...\n3.2',
    '12\n041\n000\n302',
    '12\n0 4 1\n\n0 0 0\n3 0 2',
    '12\n041000302',
    '12 041 000 302',
    '12\n[[0,4,1],[0,0,0],[3,0,2]]',
    '12,,\n,4,1\n,,\n3,,2',
    '12\n,4,1\n,,\n3,,2',
    '"tank","12",""\n,4,1\n,,\n3,,2',
    '# rules arcade, burst 5, tank 12\n041\n000\n302',
    JSON.stringify({ tank: 12, board: BOARD }),
    JSON.stringify({ name: '}', board: BOARD, tank: 12 }, null, 2),
    '{"tank": 12,\n "board": [[0,4,1],\n[0,0,0],\n[3,0,2]]}',
  ])('takes its tank from %j', (text) => {
    expect(parseBoard(text, { onTitle: expect.unreachable })).toMatchObject({ board: BOARD, tank: 12 });
    expect(parseBoard(text, { tank: 0 }).tank).toBe(0);
  });

  test.each([
    ['1000\n041\n000\n302', 1000],
    ['100\n1 2\n3 4', 100],
    ['12\n1234', 12],
  ])('takes its tank from %j, whose rows no spreadsheet can have shortened', (text, tank) => {
    expect(parseBoard(text).tank).toBe(tank);
  });

  test.each([
    '# tank 3 is too few',
    'Tank: full',
    'about 3 drops',
    '3 or 4 drops',
    '# Drops: 3/10',
    'Moves left: 3',
    'Clicks: 3',
  ])('needs a tank from elsewhere beside %j', (words) => {
    const text = `# ${words.replace('# ', '')}\n041\n000\n302`;
    expect(refusal(() => parseBoard(text))).toMatch(/^1: settings are written like.*--tank$/);
    expect(parseBoard(text, { tank: 2 })).toMatchObject({ board: BOARD, tank: 2 });
  });

  test('keeps a first column of 1, 2, 3 beside a margin', () => {
    expect(parseBoard('1,4,4,\n2,0,1,\n3,1,1,').board.map(([first]) => first)).toEqual([1, 2, 3]);
  });

  test('is read from Windows-1252, with its no-break spaces and curly quotes', () => {
    const titles = [];
    const bytes = Buffer.from('Bob\x92s level\n\x930\xa04\xa01\x94\n0\xa00\xa00\n3\xa00\xa02', 'latin1');
    expect(parseBoard(bytes, { onTitle: ({ text }) => titles.push(text) }).board).toEqual(BOARD);
    expect(titles).toEqual(['Bob\ufffds level']);
  });

  test('keeps its settings when written and read, unless options override them', () => {
    const state = { board: [[7]], tank: 4, burst: 8, rules: 'judge' };
    expect(parseBoard(makeBoard(state))).toEqual(state);
    expect(parseBoard(makeBoard(state), { rules: 'arcade', burst: 9 })).toEqual({
      ...state,
      rules: 'arcade',
      burst: 9,
    });
    expect(parseBoard('1', { rules: 'judge' }).tank).toBe(1000);
  });

  test.each([
    ['', /^1: the input holds no board/],
    ['\nLevel 1\n', /^2: no board found under the title/],
    ['041\n0000\n302', /^2: the row "0000" has 4 cells, but the board is 3 wide$/],
    ['041\n00\n302', /^2: the row "00" has 2 cells/],
    ['141\n10\n302', /^2: the row "10" has 2 cells/],
    ['401\n29\n111', /^2: the row "29" has 2 cells, but the board is 3 wide/],
    ['401\n29\n1111', /^2: the row "29" has 2 cells, but the board is 3 wide/],
    ['401\n1\n2', /^2: this row has 1 cell, but the board is 3 wide.*leading zeros/],
    ['401\n11\n11', /^2: the row "11" has 2 cells.*leading zeros.*"tank 10"/],
    ['12\n3', /^2: this row has 1 cell.*leading zeros.*"tank 10"/],
    ['41\n000\n302', /^1: the row "41" has 2 cells.*leading zeros/],
    ['0 4\n0 0 0\n3 0 2', /^1: this row has 2 cells/],
    ['[[0,4,1],\n[0,0],\n[3,0,2]]', /^2: this row has 2 cells/],
    ['[[0,4,1],\n[0,0,0],\n\n', /^2: the input ends before the "\[" of line 1 is closed/],
    ['041\n000\n\n', /^2: the board must be square, but it has 2 rows of 3 cells/],
    ['100\n041\n000\n302', /^4: the board must be square.*"tank 10"/],
    ['04100030', /^1: .*square number of cells.*not 8/],
    ['041\n000\n352', /^3: a cell must hold 0 to 4, below the burst size 5, not 5/],
    ['0 4 1\n0 12 0\n3 0 2', /^2: a cell must hold 0 to 4.*not 12/],
    ['0 4 1\n0 -1 0\n3 0 2', /^2: a cell must hold 0 to 4.*not -1/],
    ['041\n0x0\n302', /^2: a cell must hold a whole number, not "0x0"/],
    ['2nd round\n041\n000\n302', /^1: .*put # before it/],
    ['3.04E+15\n1', /^1: .*rounded by a spreadsheet/],
    ['1,,2\n,3,4', /^1: blank cells count only in a square table/],
    ['\n{\n "board": [[1]],\n', /^2: the object that begins here is not valid JSON/],
    ['tank 1,000\n1', /^1: settings are written like/],
    ['tank 3\n1\nDrops: 4', /^3: the setting "tank" is given twice/],
    ['0,4,1\n0,0,0,tank,3\n3,0,2', /^2: .*not "tank"/],
    [',1,2,3\n1,,4,1\n2,,,\n3,3,,2', /^1: .*may be labels or cells/],
    ['.41\n..\n3.2', /^2: .* has 2 cells/],
    ['3 10 5 1\n041\n000\n302\n0 1', /^1: this is a case for "tilelab drops replay"/],
    ['tank -1\n1', /^1: the tank must be a whole number from 0/],
    ['tank 3\n4\n12\n34', /^2: the setting "tank" is given twice/],
    ['# rules flash, burst 5, tank 1\n1', /^1: the rules must be "judge" or "arcade"/],
    ['1\n\x1a\n2', /^2: a Ctrl-Z/],
  ])('is refused as %j', (text, message) => {
    expect(refusal(() => parseBoard(text))).toMatch(message);
  });
});

describe('a board of spaced values', () => {
  const values = (text) => readBoard(text).map((row) => row.map(({ value }) => value).join(' '));

  test('may be rectangular, and hold long numbers', () => {
    expect(values('1024 _ 2\n. 16 0')).toEqual(['1024 0 2', '0 16 0']);
    expect(values('16 32 64 128')).toEqual(['16 32', '64 128']);
    expect(values(',,\n2,,\n,,')).toEqual(['0 0 0', '2 0 0', '0 0 0']);
  });

  test('gets a hint about a comma within a number', () => {
    expect(refusal(() => values('2 4\n1,024 2'))).toMatch(/^2: this row has 3 cells.*if 1,024 is one number/);
  });
});

test.each(['Remaining: 3', '# 3 remaining', '# left: 3', 'Restant : 3', 'Ammo = 3', 'You have 3'])(
  'the line %j is questioned',
  (line) => {
    expect(() => parseBoard(`${line}\n41\n14\n`)).toThrow('settings are written like');
    expect(parseBoard(`${line}\n41\n14\n`, { tank: 3 }).tank).toBe(3);
  },
);

test('a label below the rows is questioned as it is above them', () => {
  expect(() => parseBoard('41\n14\nRemaining: 3\n')).toThrow('settings are written like');
  expect(parseBoard('41\n14\nRemaining: 3\n', { tank: 3 }).board).toHaveLength(2);
});

test('defaults give way to what a board states', () => {
  const defaults = { rules: 'judge', burst: 6, tank: 3 };
  expect(parseBoard('Difficulty: 2\n41\n14\n', { defaults })).toMatchObject(defaults);
  expect(parseBoard('Drops: 7\n41\n14\n', { defaults })).toMatchObject({ ...defaults, tank: 7 });
});
