// Which cells a network looks at together. A tuple has a table, with a weight for each way to fill its cells.
import { checkWhole, InputError } from '../../../core/input-error.js';
import { sum } from '../../../core/lists.js';
import { DOUBLING } from '../../rules/merge.js';
import { largestTile } from '../../rules/odds.js';
import type { Rules } from '../../rules/rules.js';
import { makeSize, type Size } from '../../rules/size.js';
import {
  GROUPS,
  LEARNING_WEIGHT_BYTES,
  MAX_CELLS,
  MAX_FEATURES,
  MAX_LEVELS,
  MAX_TUPLE_CELLS,
  STRIP,
} from './offsets.js';

/** Cells count in row order. */
type Tuple = number[];

/** Tuples that distinguish the same levels in a cell: empty, a first tile, twice that, and so on. */
interface Group {
  /** The first tile is the smallest new one, doubled this many times. It stands for every smaller tile too. */
  skipped: number;
  /** The last level stands for every larger tile too. */
  levels: number;
  tuples: Tuple[];
}

export interface Layout {
  groups: Group[];
}

/** A tuple, or one of its images under the field's symmetries, which all share its table. */
interface Feature {
  cells: Tuple;
  group: number;
  firstWeight: number;
}

/** Keeps every address below 2^31. */
export const MAX_MEGABYTES = 1536;

const SHAPES = {
  line: ['xxxx'],
  shortLine: ['xxx'],
  square: ['xx', 'xx'],
  block: ['xxx', 'xxx'],
  axe: ['xxxx', 'xx'],
};
/** On a larger field, more or finer long tuples cost more time than they repay. */
const SMALL_FIELD_CELLS = 16;
const SMALL_FIELD_GROUPS = [
  { shapes: [SHAPES.block], skipped: 0, levels: 11 },
  { shapes: [SHAPES.axe], skipped: 0, levels: 8 },
  { shapes: [SHAPES.axe], skipped: 3, levels: 11 },
  { shapes: [SHAPES.block], skipped: 5, levels: 11 },
];
const LARGE_FIELD_GROUPS = [
  { shapes: [SHAPES.block], skipped: 0, levels: 8 },
  { shapes: [SHAPES.block], skipped: 5, levels: 8 },
  { shapes: [SHAPES.block], skipped: 10, levels: 6 },
];
/** If a small field can hold no more levels than this, its long tuples distinguish all the tiles that games reach. */
const MOST_LEVELS_WITHOUT_LINES = 19;

/**
 * Each group of long tuples distinguishes only a range of tiles. What it learns about small tiles then holds beside any
 * large ones, and the reverse. Short tuples distinguish all tiles.
 */
export function chooseLayout({ size, spawn }: Rules, megabytes: number): Layout {
  const cells = checkCells(size);
  // Each cell can double the largest tile once.
  const possible = cells + DOUBLING.rankOf(largestTile(spawn)) - DOUBLING.rankOf(spawn[0].tile) + 1;
  const isSmall = cells <= SMALL_FIELD_CELLS;
  const lines = isSmall && possible <= MOST_LEVELS_WITHOUT_LINES ? [] : [SHAPES.line];
  const short = Math.max(size.rows, size.columns) < 4 ? [SHAPES.square, SHAPES.shortLine] : lines;
  const groups = [
    { shapes: short, skipped: 0, levels: MAX_LEVELS },
    ...(isSmall ? SMALL_FIELD_GROUPS : LARGE_FIELD_GROUPS),
  ]
    .map(({ shapes, skipped, levels }) => ({
      skipped,
      levels: Math.min(levels, possible - skipped),
      tuples: tuplesOf(size, shapes),
    }))
    .filter(({ levels, tuples }) => levels > 2 && tuples.length > 0);
  while (!fits({ groups }, megabytes)) groups.reduce((a, b) => (weightsIn(a) > weightsIn(b) ? a : b)).levels--;
  return { groups };
}

/** Checks a layout that was read from a file. */
export function checkLayout(size: Size, { groups }: Layout): Layout {
  const cells = checkCells(size);
  const isList = (list: unknown, most: number): boolean => Array.isArray(list) && list.length <= most;
  const isTuple = (tuple: Tuple): boolean =>
    isList(tuple, MAX_TUPLE_CELLS) && tuple.every((cell) => Number.isInteger(cell) && cell >= 0 && cell < cells);
  const isGroup = (group: Group): boolean => isList(group?.tuples, MAX_FEATURES) && group.tuples.every(isTuple);
  if (!isList(groups, GROUPS) || !groups.every(isGroup)) throw new InputError('its tuples do not fit its field');
  for (const { levels, skipped } of groups) {
    checkWhole(levels, 'the number of levels', 1, MAX_LEVELS);
    checkWhole(skipped, 'the number of skipped tiles', 0, MAX_LEVELS);
  }
  if (featuresOf(size, { groups }).length > MAX_FEATURES || !fits({ groups }, MAX_MEGABYTES))
    throw new InputError('it has too many tuples');
  return { groups };
}

/** The number of features is a multiple of 4, since each tuple has 4 or 8 images. */
export function featuresOf(size: Size, { groups }: Layout): Feature[] {
  let weights = 0;
  return groups.flatMap(({ levels, tuples }, group) =>
    tuples.flatMap((tuple) => {
      const firstWeight = weights;
      weights += levels ** tuple.length;
      return imagesOf(size, tuple).map((cells) => ({ cells, group, firstWeight }));
    }),
  );
}

export function countWeights({ groups }: Layout): number {
  return STRIP * Math.ceil(sum(groups.map(weightsIn)) / STRIP);
}

function weightsIn({ levels, tuples }: Group): number {
  return sum(tuples.map(({ length }) => levels ** length));
}

function fits(layout: Layout, megabytes: number): boolean {
  return countWeights(layout) * LEARNING_WEIGHT_BYTES <= megabytes * 2 ** 20;
}

function checkCells(size: Size): number {
  const cells = size.rows * size.columns;
  if (cells <= MAX_CELLS) return cells;
  throw new InputError(`a network learns a field of at most ${MAX_CELLS} cells, but ${makeSize(size)} has ${cells}`);
}

/** Every placement of each shape, upright or on its side, except the images of an earlier placement. */
function tuplesOf(size: Size, shapes: string[][]): Tuple[] {
  const { rows, columns } = size;
  const keyOf = (tuple: Tuple): string => String(tuple.toSorted((a, b) => a - b));
  const seen = new Set<string>();
  const tuples: Tuple[] = [];
  for (const shape of shapes) {
    const upright = shape.flatMap((line, row) => [...line].map((_, column) => [row, column])).reverse();
    for (const offsets of [upright, upright.map((pair) => pair.toReversed())]) {
      for (let corner = 0; corner < rows * columns; corner++) {
        const placed = offsets.map(([row, column]) => [
          Math.floor(corner / columns) + row,
          (corner % columns) + column,
        ]);
        const tuple = placed.map(([row, column]) => row * columns + column);
        if (placed.some(([row, column]) => row >= rows || column >= columns) || seen.has(keyOf(tuple))) continue;
        tuples.push(tuple);
        for (const image of imagesOf(size, tuple)) seen.add(keyOf(image));
      }
    }
  }
  return tuples;
}

/** A tuple under each of the field's symmetries: four, or eight on a square field. */
function imagesOf({ rows, columns }: Size, tuple: Tuple): Tuple[] {
  const mirrored = (cell: number): number => cell + columns - 1 - 2 * (cell % columns);
  const turnedRound = (cell: number): number => rows * columns - 1 - cell;
  const transposed = (cell: number): number => (cell % columns) * columns + Math.floor(cell / columns);
  let images = [tuple];
  for (const symmetry of [mirrored, turnedRound, ...(rows === columns ? [transposed] : [])])
    images = images.flatMap((image) => [image, image.map(symmetry)]);
  return images;
}
