// Takes the fields out of a record, once it is known where they stand and how they are written.

import { InputError, shown } from '../../../core/input-error.js';
import { sum } from '../../../core/lists.js';
import { counted } from '../../../core/wording.js';
import { DOUBLING, type MergeRule } from '../../rules/merge.js';
import { WALL_RANK } from '../../rules/offsets.js';
import { makeSize, type Size } from '../../rules/size.js';
import { anyTile, EMPTY, isTile, MAX_PLACED_TILE, WALL } from '../../rules/tiles.js';
import { checkWallsFit, type Walls } from '../../rules/walls.js';
import { isGrid, unwrapped } from './json.js';
import { cellsIn, type LogRecord } from './record.js';
import { sizesOf, stepsBetween, sumOfTiles } from './steps.js';

/** A run of a record's values that holds a field. */
export interface Place {
  /** That of the first value. */
  name: string;
  count: number;
}

/** How cells are written. */
export interface Notation {
  merge: MergeRule;
  /** A cell holds its tile's rank. */
  exponents: boolean;
  /** These two are as the user gave them. A log may show a wall as an empty cell. */
  size?: Size;
  walls: Walls;
}

export interface LoggedField {
  ranks: Uint8Array;
  sum: number;
  /** The sizes that it may have, the likeliest first. */
  sizes: Size[];
}

const knownSizes = new Map<string, Size[]>();

/** Undefined if the record has nothing there, or a field without tiles. A string says what is wrong with the field. */
export function fieldAt(record: LogRecord, { name, count }: Place, how: Notation): LoggedField | string | undefined {
  const first = record.names.indexOf(name);
  if (first < 0) return undefined;
  const values = record.values.slice(first, first + count);
  if (values.length < count)
    return `the field ends in column ${first + count}, but this line has only ${record.values.length}; it may be cut off`;
  return fieldIn(values, how);
}

/** The sound fields among some values, each of which may be one. */
export function fieldsAmong(values: readonly unknown[], how: Notation): LoggedField[] {
  return values.flatMap((value) => {
    const field = isGrid(value) && fieldIn([value], how);
    return field && typeof field === 'object' ? [field] : [];
  });
}

export type Pair = [before: LoggedField, after: LoggedField];

/** In how many pairs a key leads from the one field to the other, and under which size it does so most often. */
export function movesAmong(pairs: Pair[], { merge }: Notation): { moves: number; size?: Size } {
  const rising = pairs.filter(([before, after]) => before.sizes === after.sizes && before.sum <= after.sum);
  // To change the size takes longer than many moves, so each size gets all its pairs in turn.
  const bests = [...new Set(rising.map(([{ sizes }]) => sizes))].map((sizes) => {
    const alike = rising.filter(([before]) => before.sizes === sizes);
    let best: { moves: number; size?: Size } = { moves: 0 };
    for (const size of sizes) {
      let moves = 0;
      for (const [at, [before, after]] of alike.entries()) {
        if (at > 8 * moves + 4) break; // the size is wrong, or the fields are of different games
        if (stepsBetween(before.ranks, after.ranks, size, merge).length > 0) moves++;
      }
      if (moves > best.moves) best = { moves, size };
      if (moves === alike.length) break;
    }
    return best;
  });
  const size = bests.sort((one, other) => other.moves - one.moves)[0]?.size;
  return { moves: sum(bests.map(({ moves }) => moves)), size };
}

export function isSameField({ ranks }: LoggedField, other: LoggedField): boolean {
  return ranks.length === other.ranks.length && ranks.every((rank, cell) => rank === other.ranks[cell]);
}

function fieldIn(values: readonly unknown[], how: Notation): LoggedField | string | undefined {
  const { merge, exponents } = how;
  const cells = cellsIn(values);
  const ranks = new Uint8Array(cells.length);
  const topRank = exponents ? topRankUnder(merge) : 0;
  for (let at = 0; at < cells.length; at++) {
    const cell = cells[at];
    if (cell === WALL) ranks[at] = WALL_RANK;
    else if (exponents ? Number.isInteger(cell) && cell >= 0 && cell <= topRank : cell === EMPTY || isTile(cell, merge))
      ranks[at] = exponents ? cell : merge.rankOf(cell);
    else {
      const written = values.flat(Infinity);
      const found = Number.isNaN(cell) ? shown(written[written.length === cells.length ? at : 0]).slice(0, 60) : cell;
      const wanted = exponents ? `an exponent from 0 to ${topRank}` : `${anyTile(merge)}, or 0 if empty`;
      return `a cell must hold ${wanted}, not ${found}`;
    }
  }
  const total = sumOfTiles(ranks, merge);
  if (total === 0 && cells.length > 0) return undefined;
  try {
    const sizes = sizesFor(values.length === 1 ? unwrapped(values[0]) : undefined, cells.length, how);
    const { columns } = checkWallsFit(how.walls, sizes[0]);
    for (const { row, column } of how.walls) ranks[row * columns + column] ||= WALL_RANK;
    return { ranks, sum: total, sizes };
  } catch (error) {
    return (error as InputError).message;
  }
}

function topRankUnder(merge: MergeRule): number {
  let rank = DOUBLING.rankOf(MAX_PLACED_TILE);
  while (merge.tileOf(rank + 1) <= MAX_PLACED_TILE) rank++;
  return rank;
}

/** Fields of one shape share their list of sizes, since a log holds very many. */
function sizesFor(value: unknown, cells: number, { size }: Notation): Size[] {
  const widths = Array.isArray(value) && Array.isArray(value[0]) && value[0].length > 1 ? value : undefined;
  const odd = widths?.findIndex((row) => row?.length !== widths[0].length) ?? -1;
  if (odd >= 0)
    throw new InputError(`row ${odd + 1} of this field must have ${widths?.[0].length} cells, as its first has`);
  const rows = widths?.length ?? size?.rows;
  const shape = widths ? `${counted(widths.length, 'row')} of ${widths[0].length}` : counted(cells, 'cell');
  if (size && (size.rows * size.columns !== cells || size.rows !== rows))
    throw new InputError(`--size is ${makeSize(size)}, but this field has ${shape}`);
  const key = `${rows} ${cells}`;
  const sizes = knownSizes.get(key) ?? sizesOf(cells).filter((one) => one.rows === (rows ?? one.rows));
  if (sizes.length === 0) throw new InputError(`no field has ${shape}; a cell may be missing`);
  knownSizes.set(key, sizes);
  return sizes;
}
