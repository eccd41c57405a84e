// The ways to shrink a session.

import { type Cell, KEYS, type Tile } from '../../../2048/rules/move.js';
import type { Size } from '../../../2048/rules/size.js';
import { sum } from '../../../core/lists.js';
import type { Random } from '../../../core/random.js';
import { anyCell, oneOf } from '../../draws.js';
import type { Edit, Pass } from '../../problem.js';
import { afterCut, cutsOf, halvings, isCutOut, spansOf, without } from '../../spans.js';
import { legalised, MIN_SIDE, skippedAhead, type Test } from './test.js';

export const PASSES: readonly Pass<Test>[] = [
  dropMoves,
  skipAhead,
  cutField,
  (test) => dropTiles(test, 'row', 'column'),
  (test) => dropTiles(test, 'column', 'row'),
  closeUp,
  lowerValues,
  startWithNewTile,
];

export function weigh({ size, tiles, moves }: Test): number[] {
  const placed = [...tiles, ...moves.map(({ tile }) => tile)];
  return [moves.length, size.rows, sum(placed.map(({ value }) => value))];
}

/** Puts some new tiles elsewhere, and may turn one move. */
export function vary(test: Test, random: Random): Test {
  const side = Math.min(test.size.rows, test.size.columns);
  const turned = random.below(2 * test.moves.length);
  const moves = test.moves.map(({ key, tile }, at) => ({
    key: at === turned ? oneOf(random, KEYS) : key,
    tile: random() < 0.5 ? tile : { ...tile, ...anyCell(random, side) },
  }));
  return legalised({ ...test, moves });
}

function dropMoves(test: Test): Edit<Test>[] {
  return spansOf(test.moves.length).map((span) => () => legalised({ ...test, moves: without(test.moves, span) }));
}

/** Dropping an early move changes all that follows it; starting from the field after it changes nothing. */
function skipAhead(test: Test): Edit<Test>[] {
  const { length } = test.moves;
  const counts = new Set([...[1, 2, 3].map((kept) => length - kept), ...halvings(length - 1)]);
  return [...counts].filter((count) => count > 0).map((count) => () => skippedAhead(test, count));
}

function cutField(test: Test): Edit<Test>[] {
  const { rows, columns } = test.size;
  return cutsOf(rows, columns, Math.min(rows, columns) - MIN_SIDE).map((cut) => () => {
    const width = cut.rows.end - cut.rows.start;
    const smaller = { rows: rows - width, columns: columns - width };
    const tiles = test.tiles.filter((tile) => !isCutOut(tile, cut));
    return moved({ ...test, tiles }, smaller, (cell) => afterCut(cell, cut, smaller));
  });
}

/** Drops tiles that are neighbours when sorted by `first` and then by `second`, whatever their order in the input. */
function dropTiles(test: Test, first: keyof Cell, second: keyof Cell): Edit<Test>[] {
  const sorted = test.tiles.toSorted((a, b) => a[first] - b[first] || a[second] - b[second]);
  return spansOf(sorted.length).map(({ start, end }) => () => {
    const dropped = new Set(sorted.slice(start, end));
    return legalised({ ...test, tiles: test.tiles.filter((tile) => !dropped.has(tile)) });
  });
}

/** Takes out every row and column that no tile is placed on. */
function closeUp(test: Test): Edit<Test>[] {
  const placed = [...test.tiles, ...test.moves.map(({ tile }) => tile)];
  const used = (axis: keyof Cell): number[] => [...new Set(placed.map((tile) => tile[axis]))].sort((a, b) => a - b);
  const [rows, columns] = [used('row'), used('column')];
  const side = Math.max(MIN_SIDE, rows.length, columns.length);
  const closed = ({ row, column }: Cell): Cell => ({ row: rows.indexOf(row), column: columns.indexOf(column) });
  return [() => moved(test, { rows: side, columns: side }, closed)];
}

function lowerValues(test: Test): Edit<Test>[] {
  const values = [...new Set(test.tiles.map(({ value }) => value))].sort((a, b) => a - b);
  const divided = (divisor: number) => (value: number) => Math.max(2, value / divisor);
  const replaced = (from: number, to: number) => (value: number) => (value === from ? to : value);
  const changes = [
    divided((values[0] ?? 2) / 2),
    divided(2),
    ...values.flatMap((value) => [2, 4, 8].filter((low) => low < value).map((low) => replaced(value, low))),
  ];
  return changes.map((change) => () => legalised(withTiles(test, (tile) => ({ ...tile, value: change(tile.value) }))));
}

/** Turns a move's new tile into a starting tile, since the move may matter only for that tile. */
function startWithNewTile(test: Test): Edit<Test>[] {
  return test.moves.map(({ tile }, at) => () => {
    const others = test.tiles.filter(({ row, column }) => row !== tile.row || column !== tile.column);
    return legalised({ ...test, tiles: [...others, tile], moves: test.moves.toSpliced(at, 1) });
  });
}

function moved(test: Test, size: Size, move: (cell: Cell) => Cell): Test {
  return legalised(withTiles({ ...test, size }, (tile) => ({ ...tile, ...move(tile) })));
}

/** Changes the starting tiles and the new ones alike. */
function withTiles({ size, tiles, moves }: Test, change: (tile: Tile) => Tile): Test {
  return { size, tiles: tiles.map(change), moves: moves.map(({ key, tile }) => ({ key, tile: change(tile) })) };
}
