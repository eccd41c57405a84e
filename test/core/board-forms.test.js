import { describe, expect, test } from 'vitest';
import * as twenty48 from '../../src/entries/2048.js';
import * as drops from '../../src/entries/drops.js';
import { refusal } from '../command.js';

const BOARD = [
  [0, 4, 2],
  [0, 0, 0],
  [4, 0, 2],
];
const ROWS = '0 4 2\n0 0 0\n4 0 2\n';
const GRID =
  '+---+---+---+\n|   | 4 | 2 |\n+---+---+---+\n|   |   |   |\n+---+---+---+\n| 4 |   | 2 |\n+---+---+---+\n';
const MARKDOWN_ROWS = '| | 4 | 2 |\n| | | |\n| 4 | | 2 |\n';
const LISTS = JSON.stringify(BOARD);

describe.each([
  ['2048', twenty48.parseBoard],
  ['Ten Drops', (text) => drops.parseBoard(text).board],
])('a board of %s', (_, read) => {
  test.each([
    ['dashes', '- 4 2\n- - -\n4 - 2'],
    ['underscores', '__ 4  2\n__ __ __\n4  __ 2'],
    ['None', 'None,4,2\nNone,None,None\n4,None,2'],
    ['null in a program', 'board = [[null, 4, 2], [null, null, null], [4, null, 2]]'],
    ["NumPy's print", '[[0. 4. 2.]\n [0. 0. 0.]\n [4. 0. 2.]]'],
    ["NumPy's repr", 'array([[0, 4, 2],\n       [0, 0, 0],\n       [4, 0, 2]], dtype=uint8)'],
    ['a list of arrays', '[array([0, 4, 2]), array([0, 0, 0]), array([np.int64(4), 0, 2])]'],
    ['a grid', GRID],
    ['a footer', `${ROWS}\nNo moves left.\n*** GAME OVER ***`],
    ['a score box above', `+-----------+\n| Score 936 |\n+-----------+\n\n${GRID}`],
    [
      'a score box of two lines below',
      `${GRID}\n+-------+------+\n| SCORE | BEST |\n|    12 | 2048 |\n+-------+------+`,
    ],
    ['figures under their captions', `SCORE BEST\n128 2048\n\n${ROWS}`],
    ['a score in the frame', `+-----------+\n| Score: 12 |\n${GRID}`],
    ['a score beside the rows', '0 4 2    Score: 12\n0 0 0    Best: 2048\n4 0 2'],
    [
      'a score box beside the grid',
      GRID.replace('\n', '  +-------+\n').replace('2 |\n+---+---+---+', '2 |  | Score |\n+---+---+---+  |    12 |'),
    ],
    ['comments with slashes', '// level 2\nconst level = [\n  [0, 4, 2], // top\n  [0, 0, 0],\n  [4, 0, 2] // 3\n];'],
    ['rows under "grid"', `{"size": 3, "grid": ${LISTS}}`],
    ['a grid under a ruled title', `=======\nMy game\n=======\n${GRID}`],
    ['box drawing', '┌─┬─┬─┐\n│ │4│2│\n├─┼─┼─┤\n│ │ │ │\n├─┼─┼─┤\n│4│ │2│\n└─┴─┴─┘'],
    ['tall cells', GRID.replace(/^\|.*\n/gm, '|   |   |   |\n$&|   |   |   |\n')],
    ['bars without walls', '  | 4 | 2\n  |   |\n4 |   | 2'],
    ['dashes between bars', '|-|4|2|\n|-|-|-|\n|4|-|2|'],
    ['an outer box', '+-------+\n| 0 4 2 |\n| 0 0 0 |\n| 4 0 2 |\n+-------+'],
    ['rules alone', `-----\n${ROWS}-----`],
    ['Markdown with a blank header', `| | | |\n|:-:|:-:|:-:|\n${MARKDOWN_ROWS}`],
    ['Markdown with names', `| left | middle | right |\n|-|-|-|\n${MARKDOWN_ROWS}`],
    ['Markdown with a row for a header', MARKDOWN_ROWS.replace('\n', '\n|---|---|---|\n')],
    ['Markdown with labels', '| | 0 | 1 | 2 |\n|--:|--:|--:|--:|\n| 0 | | 4 | 2 |\n| 1 | | | |\n| 2 | 4 | | 2 |'],
    ['numbers on both edges', ',1,2,3\n1,0,4,2\n2,0,0,0\n3,4,0,2'],
    ['a printed data frame', '   0  1  2\n0  0  4  2\n1  0  0  0\n2  4  0  2'],
    ['numbered columns', '0,1,2\n0,4,2\n0,0,0\n4,0,2'],
    ['lettered columns and numbered rows', ',A,B,C\n1,,4,2\n2,,,\n3,4,,2'],
    ['lettered rows', ',1,2,3\nA,,4,2\nB,,,\nC,4,,2'],
    ['lettered rows alone', 'a 0 4 2\nb 0 0 0\nc 4 0 2'],
    ['named rows', 'Row 1: 0 4 2\nRow 2: 0 0 0\nRow 3: 4 0 2'],
    ["a chessboard's labels", '3 0 4 2\n2 0 0 0\n1 4 0 2\n  a b c'],
    ['comments that look like errors', `#TODO!\n#### 2048\n####,,\n#REF! was here\n${ROWS}`],
    ['a blank line within a square', '0 4 2\n0 0 0\n\n4 0 2'],
  ])('is read from %s', (_, text) => {
    expect(read(text)).toEqual(BOARD);
  });

  test.each(['#REF!', '#N/A', '#DIV/0!', '#NAME?', '#WERT!', '#¡VALOR!', '####', 'Err:502'])(
    'is refused with %s in any cell',
    (error) => {
      for (let cell = 0; cell < 9; cell++) {
        const rows = BOARD.map((row, y) => row.map((value, x) => (3 * y + x === cell ? error : value)));
        expect(refusal(() => read(rows.join('\n')))).toContain(`${Math.floor(cell / 3) + 1}: the cell "${error}"`);
      }
    },
  );

  test.each([
    [`${ROWS}\n${ROWS}`, 5],
    [`Before\n${ROWS}After\n${ROWS}`, 6],
    [`${ROWS}-----\n${ROWS}`, 5],
    [`${ROWS},,\n${ROWS}`.replaceAll(' ', ','), 5],
    [`${LISTS}\n${LISTS}`, 2],
    [`[${LISTS},\n${LISTS}]`, 2],
    [`${LISTS}\n${ROWS}`, 2],
    [`${ROWS}${LISTS}`, 4],
    [`[${BOARD}]\n[${BOARD}]`, 2],
    [`{"board":${LISTS}}\n{"board":${LISTS}}`, 2],
    [GRID + GRID, 9],
    [`${GRID}\n${GRID}`, 9],
    [GRID.replace(/.+/g, '$&  $&'), 1],
    [ROWS.replace(/.+/g, '$& | $&'), 1],
  ])('is refused with a second in %j', (text, line) => {
    expect(refusal(() => read(text))).toMatch(new RegExp(`^${line}: a second`));
  });

  test.each([
    ['- 0 4\n- 2 0', /^1: each "-" may be a bullet/],
    ['+-------+\n|   4 2 |\n| 4   2 |\n| 2 4   |\n+-------+', /^2: blank cells count only between bars/],
    ['N/A,4,2\n0,0,0\n4,0,2\n2,2,2', /^1: .*not "N\/A"/],
    ['nan 4 2\n0 0 0\n4 0 2', /^1: .*not "nan"/],
  ])('is refused as %j', (text, message) => {
    expect(refusal(() => read(text))).toMatch(message);
  });
});
