// Random games by the plain rules, and writers of the forms in which people record them.
import { emptyCells } from '../../src/2048/rules/move.js';
import { createRandom, legalMoves, slide } from '../../src/entries/2048.js';
import { emptyBoard, withTile } from './plain.js';

/** `{ board, moves, positions }`. Each move takes whole seconds, which every form can hold. */
export function randomGame({ rows = 4, columns = rows, newTiles = 1, length = 40, seed = 1, from } = {}) {
  const random = createRandom(seed);
  let position = from ?? { board: emptyBoard(rows, columns), score: 0, moves: 0 };
  const add = (count) =>
    Array.from({ length: Math.min(count, emptyCells(position.board).length) }, () => {
      const cells = emptyCells(position.board);
      const tile = { ...cells[random.below(cells.length)], value: random.below(5) ? 2 : 4 };
      position = withTile(position, tile);
      return tile;
    });
  if (!from) add(2);
  const positions = [position];
  const moves = [];
  for (let keys = legalMoves(position); keys.length > 0 && moves.length < length; keys = legalMoves(position)) {
    const key = keys[random.below(keys.length)];
    position = slide(position, key).position;
    const [tile, ...moreTiles] = add(newTiles);
    moves.push({ key, tile, ...(moreTiles.length > 0 && { moreTiles }), ms: 1000 * random.below(2) });
    positions.push(position);
  }
  return { board: positions[0].board, moves, positions, newTiles };
}

export const exponentOf = (tile) => tile && Math.log2(tile);

/** `{ ms, board }` for each field. */
export function entriesOf({ positions, moves }) {
  let ms = 0;
  return positions.map(({ board }, at) => {
    ms += moves[at - 1]?.ms ?? 0;
    return { ms, board };
  });
}

export const jsonLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');

/** The field begins in column 3. */
export function tableOf(game) {
  const names = game.board.flat().map((_, cell) => `c${cell}`);
  return [['player', 'ms', ...names], ...entriesOf(game).map(({ ms, board }) => ['p1', ms, ...board.flat()])];
}

export const csv = (rows, delimiter = ',') => rows.map((row) => `${row.join(delimiter)}\n`).join('');

const codes = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
const VERSE_DIGITS = [...codes(48, 57), ...codes(97, 122), ...codes(65, 90), ...codes(0xc0, 0xff), 0xa4, 0xbe];

/** `time` is the scale and the steps. */
export function verseRecord({ key = 'U', tile }, [q, t]) {
  const bits = 'UDLR'.indexOf(key) + (tile.value / 2 - 1) * 4 + tile.column * 16 + tile.row * 128 + q * 1024 + t * 8192;
  return String.fromCharCode(...[bits >> 14, (bits >> 7) % 128, bits % 128].map((digit) => VERSE_DIGITS[digit]));
}

/** As text, which the site stores as Latin-1. */
export function verseOf({ board, moves }) {
  const start = startOf(board).map((tile) => verseRecord({ tile }, [7, 255]));
  const played = moves.map((move) => verseRecord(move, move.ms ? [1, 248] : [0, 0]));
  return `${board.length}x${board[0].length}-1_${start.join('')}${played.join('')}`;
}

/** The values of an andstatus file. */
export function andstatusOf(game) {
  const place = (seconds, { row, column, value }) => ({
    seconds,
    moves: [{ move: 'place', first: { piece: exponentOf(value), square: { x: column, y: row } } }],
  });
  const entries = entriesOf(game);
  const pieces = entries.at(-1).board.flat().map(exponentOf);
  return [
    { note: 'a } and a " in a note', finalBoard: { pieces }, type: 'org.andstatus.game2048:GameRecord:2' },
    ...startOf(game.board).map((tile) => place(0, tile)),
    ...game.moves.flatMap(({ key, tile, moreTiles = [] }, at) => {
      const seconds = entries[at + 1].ms / 1000;
      const ply = { L: 'left', R: 'right', U: 'up', D: 'down' }[key];
      return [{ seconds, moves: [], player: 'user', ply }, ...[tile, ...moreTiles].map((one) => place(seconds, one))];
    }),
  ];
}

function startOf(board) {
  return board.flatMap((values, row) => values.flatMap((value, column) => (value ? [{ row, column, value }] : [])));
}
