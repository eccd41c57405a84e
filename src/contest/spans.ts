import type { Cell } from '../2048/rules/move.js';
import type { Size } from '../2048/rules/size.js';

/** The indexes from `start` up to, but without, `end`. */
export interface Span {
  start: number;
  end: number;
}

/** More parts than this would be more edits than a solution could ever be run on. */
const MAX_PARTS = 4096;

/** A list's whole, then its halves, its quarters and so on down to single items; each size from the back. */
export function spansOf(length: number): Span[] {
  const spans: Span[] = [];
  for (const width of halvings(length)) {
    if (length / width > MAX_PARTS) break;
    for (let end = length; end > 0; end -= width) spans.push({ start: Math.max(0, end - width), end });
  }
  return spans;
}

/** `count`, half of it, a quarter and so on down to 1, each rounded up. */
export function halvings(count: number): number[] {
  if (count < 1) return [];
  return count === 1 ? [1] : [count, ...halvings(Math.ceil(count / 2))];
}

export function without<T>(items: readonly T[], { start, end }: Span): T[] {
  return items.toSpliced(start, end - start);
}

export function isWithin(index: number, { start, end }: Span): boolean {
  return index >= start && index < end;
}

/** Rows, and as many columns, to take out of a field. */
export interface Cut {
  rows: Span;
  columns: Span;
}

export function isCutOut({ row, column }: Cell, { rows, columns }: Cut): boolean {
  return isWithin(row, rows) || isWithin(column, columns);
}

/** A cell's place on the `smaller` field that a cut leaves. One that is cut out moves next to the cut. */
export function afterCut({ row, column }: Cell, cut: Cut, smaller: Size): Cell {
  const moved = (index: number, { start, end }: Span, length: number): number =>
    Math.min(length - 1, index < start ? index : Math.max(start, index - (end - start)));
  return { row: moved(row, cut.rows, smaller.rows), column: moved(column, cut.columns, smaller.columns) };
}

/** The cuts that take at most `most` off a side: strips along the edges, widest first, then any row with any column. */
export function cutsOf(rows: number, columns: number, most: number): Cut[] {
  const cuts: Cut[] = [];
  const add = (row: number, column: number, width: number): void => {
    cuts.push({ rows: { start: row, end: row + width }, columns: { start: column, end: column + width } });
  };
  for (const width of halvings(most)) {
    for (const row of [rows - width, 0]) for (const column of [columns - width, 0]) add(row, column, width);
  }
  if (most < 1 || rows * columns > MAX_PARTS) return cuts;
  // The pairs are listed by diagonals, so that every row and every column is tried early.
  for (let shift = 0; shift < columns; shift++)
    for (let row = 0; row < rows; row++) add(row, (row + shift) % columns, 1);
  return cuts;
}
