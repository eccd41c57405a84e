// How a field of up to 9 cells lies in a vector of 16 bytes, and the byte shuffles that turn it.

import type { Size } from '../rules/size.js';
import { FROM_LINES, IMAGES, TO_LINES } from './offsets.js';

/** A shuffle gives 0 for this index. */
const NOTHING = 255;
const LINE_BYTES = 4;

type Grid = number[][];

export function writeShuffles(target: Uint8Array, size: Size): void {
  const grid = byteOfEachCell(size);
  const bytes = grid.flat();
  const vectorOf = (length: number, sourceOf: (byte: number) => number): number[] =>
    padded([...bytes.keys()].map(sourceOf), length);
  const facings = [grid, mirrored(grid), transposed(grid), mirrored(transposed(grid))];
  const toLines = facings
    .map((lines) => lines.flatMap((line) => padded(line, LINE_BYTES)))
    .map((all) => padded(all, 16));
  const fromLines = toLines.map((shuffle) => vectorOf(16, (byte) => shuffle.indexOf(byte)));
  // A field that is not square has only four images, which are listed twice.
  const turned = size.rows === size.columns ? transposed(grid) : grid;
  const images = [grid, turned]
    .flatMap((image) => [image, mirrored(image)])
    .flatMap((image) => [image, image.toReversed()])
    .map((image) => vectorOf(8, (byte) => image.flat()[bytes.indexOf(byte)]));
  target.set(toLines.flat(), TO_LINES);
  target.set(fromLines.flat(), FROM_LINES);
  target.set(images.flat(), IMAGES);
}

/** Row order, except that the centre of 3x3 comes last. */
function byteOfEachCell({ rows, columns }: Size): Grid {
  const bytes = rows * columns === 9 ? [0, 1, 2, 3, 8, 4, 5, 6, 7] : [0, 1, 2, 3, 4, 5, 6, 7];
  return Array.from({ length: rows }, (_, row) => bytes.slice(row * columns, (row + 1) * columns));
}

function mirrored(grid: Grid): Grid {
  return grid.map((row) => row.toReversed());
}

function transposed(grid: Grid): Grid {
  return grid[0].map((_, column) => grid.map((row) => row[column]));
}

function padded(bytes: number[], length: number): number[] {
  return Array.from({ length }, (_, at) => bytes[at] ?? NOTHING);
}
