// The answer is only a score, so a tile in the wrong place shows only if a later move merges it, or fails to.
// That is why most shapes use few values, and follow their opening with random moves.

import { type Move, tilesOf } from '../../../2048/formats/session.js';
import { replay } from '../../../2048/replay/replay.js';
import { type Board, type Cell, KEYS, type Key } from '../../../2048/rules/move.js';
import { EMPTY } from '../../../2048/rules/tiles.js';
import type { Random } from '../../../core/random.js';
import { anyCell, between, listOf, oneOf, shuffled, squareOf } from '../../draws.js';
import type { Shape } from '../../problem.js';
import { legalised, MAX_MOVES, MAX_SIDE, MAX_STARTING_TILE, MIN_SIDE, type Test, writeTest } from './test.js';

export const SHAPES: readonly Shape<Test>[] = [
  { name: 'smallest', description: 'a 4x4 field with a few tiles and moves', mostSide: MIN_SIDE, make: smallest },
  { name: 'no-moves', description: 'tiles that could merge, but no move', make: noMoves },
  { name: 'no-tiles', description: 'an empty field at the start', make: noTiles },
  { name: 'runs', description: 'three or more equal tiles in a line', make: runs },
  { name: 'cascades', description: 'lines such as 2 2 4 8, which tempt a tile to merge twice', make: cascades },
  { name: 'idle-moves', description: 'moves that change nothing', make: idleMoves },
  { name: 'full-field', description: 'a tile on every cell', make: fullField },
  { name: 'nearly-stuck', description: 'a full field with one pair, or with one gap', make: nearlyStuck },
  { name: 'edges', description: 'tiles in the first and last rows and columns', make: edges },
  { name: 'random', description: 'any density, tiles and moves', make: anySession },
  { name: 'big-tiles', description: 'tiles of 1024 that merge past 65536', leastSide: 16, make: bigTiles },
  {
    name: 'long-game',
    description: '10,000 moves on a small field',
    leastSide: 10,
    mostSide: 12,
    heavy: true,
    make: longGame,
  },
  {
    name: 'largest',
    description: 'the largest field, full, and 10,000 moves',
    leastSide: MAX_SIDE,
    heavy: true,
    make: largest,
  },
  {
    name: 'slowest',
    description: 'thousands of tiles that cross the field 10,000 times',
    leastSide: MAX_SIDE,
    heavy: true,
    make: slowest,
  },
  {
    name: 'high-score',
    description: 'a score above 100 million, which a float cannot hold',
    leastSide: MAX_SIDE,
    oncePerSeries: true,
    make: highScore,
  },
];

function smallest(random: Random): Test {
  const board = scattered(random, MIN_SIDE, 0.15, [2, 4]);
  return session(random, board, anyMoves(random, MIN_SIDE, random.below(4)));
}

function noMoves(random: Random, side: number): Test {
  return session(random, scattered(random, side, oneOf(random, [0, 0.5, 1]), palette(random)), []);
}

function noTiles(random: Random, side: number): Test {
  return session(random, scattered(random, side, 0, []), someMoves(random, side));
}

function runs(random: Random, side: number): Test {
  const values = palette(random);
  return lined(random, side, () => new Array(between(random, 3, side)).fill(oneOf(random, values)));
}

function cascades(random: Random, side: number): Test {
  return lined(random, side, () => {
    const least = oneOf(random, [2, 2, 4, 32, 256]);
    const rising = listOf(between(random, 3, 6), (at) => Math.min(least << Math.max(0, at - 1), MAX_STARTING_TILE));
    return oneOf(random, [rising, rising.toReversed(), [least, least, least, least]]);
  });
}

/** Each row is packed to the left with no equal neighbours, and each new tile keeps it so. */
function idleMoves(random: Random, side: number): Test {
  const lengths = listOf(side, () => random.below(side));
  const valueAt = (row: number, column: number): number => 2 << ((row + column) % 2);
  const board = squareOf(side, (row, column) => (column < lengths[row] ? valueAt(row, column) : EMPTY));
  const idle = listOf(between(random, 1, 2 * side), () => random.below(side)).flatMap((row): Move[] => {
    const column = lengths[row]++;
    return column < side ? [{ key: 'L', tile: { row, column, value: valueAt(row, column) } }] : [];
  });
  return session(random, board, [...idle, ...someMoves(random, side)]);
}

function fullField(random: Random, side: number): Test {
  return session(random, scattered(random, side, 1, palette(random)), someMoves(random, side));
}

function nearlyStuck(random: Random, side: number): Test {
  const values = shuffled(random, [2, 4, 8, 16]);
  const board = squareOf(side, (row, column) => values[(2 * row + column) % 4]);
  const { row, column } = anyCell(random, side - 1);
  board[row][column + 1] = oneOf(random, [EMPTY, board[row][column]]);
  return session(random, board, [moveTo(random, 'L', anyCell(random, side)), ...someMoves(random, side)]);
}

function edges(random: Random, side: number): Test {
  const isEdge = (line: number): boolean => line === 0 || line === side - 1;
  const board = squareOf(side, (row, column) => (isEdge(row) || isEdge(column) ? oneOf(random, [0, 2, 2, 4]) : EMPTY));
  const line = (): number => oneOf(random, [0, side - 1, random.below(side)]);
  const moves = someMoves(random, side).map(({ key }) => moveTo(random, key, { row: line(), column: line() }));
  return session(random, board, moves);
}

function anySession(random: Random, side: number): Test {
  const board = scattered(random, side, random(), palette(random));
  return session(random, board, anyMoves(random, side, between(random, side, side * side)));
}

/** Folds the field into its top left corner, while the new tiles keep out of the way in the opposite one. */
function bigTiles(random: Random, side: number): Test {
  const folds = Math.ceil(Math.log2(side));
  const corner = { row: side - 1, column: side - 1 };
  const folding = listOf(2 * folds, (at) => moveTo(random, at < folds ? 'L' : 'U', corner));
  const board = squareOf(side, () => MAX_STARTING_TILE);
  return session(random, board, [...folding, ...someMoves(random, side), ...someMoves(random, side)]);
}

/** Above 2^26 a float holds only multiples of 8, so the game ends at a score that is not a multiple of 8. */
function highScore(random: Random, side: number): Test {
  const folded = bigTiles(random, side);
  const test = legalised({ ...folded, moves: [...folded.moves, ...anyMoves(random, side, 2 * side)] });
  let count = test.moves.length;
  const upToCount = (): Test => ({ ...test, moves: test.moves.slice(0, count) });
  while (count > folded.moves.length && replay(writeTest(upToCount())).score % 8 === 0) count--;
  return upToCount();
}

function longGame(random: Random, side: number): Test {
  return session(random, scattered(random, side, 0.2, palette(random)), anyMoves(random, side, MAX_MOVES));
}

function largest(random: Random, side: number): Test {
  const board = scattered(random, side, 1, tilesFrom(2, 10));
  board[0][0] = board[0][1];
  return session(random, board, anyMoves(random, side, MAX_MOVES));
}

/** Stripes that hardly merge, on half of the field or more, thrown from wall to wall. */
function slowest(random: Random, side: number): Test {
  const width = Math.floor(side * oneOf(random, [0.5, 0.7, 0.8]));
  const board = squareOf(side, (row, column) => (column < width ? 8 << ((3 * row + column) % 8) : EMPTY));
  const moves = listOf(MAX_MOVES, (at) => moveTo(random, at % 2 ? 'L' : 'R', anyCell(random, side)));
  return session(random, board, moves);
}

/** Rows that are empty or hold patterns, with or without gaps, and a first move along them. */
function lined(random: Random, side: number, pattern: () => number[]): Test {
  const board = listOf(side, () => {
    const row: number[] = [];
    const gaps = oneOf(random, [0, 0, 0.3]);
    while (row.length < side && random() < 0.75) {
      for (const value of pattern()) row.push(...(random() < gaps ? [EMPTY, value] : [value]));
    }
    return listOf(side, (column) => row[column] ?? EMPTY);
  });
  const first = moveTo(random, oneOf(random, ['L', 'R']), anyCell(random, side));
  return session(random, board, [first, ...someMoves(random, side)]);
}

/** Turns a session to face any way, so that a shape need be written for one direction only. */
function session(random: Random, board: Board, moves: Move[]): Test {
  const side = board.length;
  const [flipRows, flipColumns, transpose, shuffle] = listOf(4, () => random() < 0.5);
  const turned = <T extends Cell>(cell: T): T => {
    const row = flipRows ? side - 1 - cell.row : cell.row;
    const column = flipColumns ? side - 1 - cell.column : cell.column;
    return transpose ? { ...cell, row: column, column: row } : { ...cell, row, column };
  };
  const turnedKey = (key: Key): Key => {
    const at = KEYS.indexOf(key); // L, R, U, D: bit 0 is the wall, and bit 1 the axis
    return KEYS[at ^ Number(at < 2 ? flipColumns : flipRows) ^ (transpose ? 2 : 0)];
  };
  const tiles = tilesOf(board).map(turned);
  return legalised({
    size: { rows: side, columns: side },
    tiles: shuffle ? shuffled(random, tiles) : tiles,
    moves: moves.map(({ key, tile }) => ({ key: turnedKey(key), tile: turned(tile) })),
  });
}

/** The values for one field: mostly the few that new tiles can merge with. */
function palette(random: Random): number[] {
  return oneOf(random, [[2], [2, 4], [2, 4], [2, 4, 8], tilesFrom(2 << random.below(9), 2), tilesFrom(2, 10)]);
}

function tilesFrom(least: number, count: number): number[] {
  return listOf(count, (at) => least << at);
}

function scattered(random: Random, side: number, density: number, values: number[]): Board {
  return squareOf(side, () => (random() < density ? oneOf(random, values) : EMPTY));
}

function someMoves(random: Random, side: number): Move[] {
  return anyMoves(random, side, between(random, side, 4 * side));
}

function anyMoves(random: Random, side: number, count: number): Move[] {
  return listOf(count, () => moveTo(random, oneOf(random, KEYS), anyCell(random, side)));
}

function moveTo(random: Random, key: Key, cell: Cell): Move {
  return { key, tile: { ...cell, value: oneOf(random, [2, 2, 4]) } };
}
