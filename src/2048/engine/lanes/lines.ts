import type { Size } from '../../rules/size.js';
import { CELLS, LANES } from './offsets.js';

/** The rows or the columns of the field. */
export interface Lines {
  count: number;
  /** From one line to the next. */
  stride: number;
  /** The cells of the first line. */
  addresses: number[];
}

export function linesOf({ rows, columns }: Size): [rows: Lines, columns: Lines] {
  const lines = (count: number, lineStep: number, length: number, placeStep: number): Lines => ({
    count,
    stride: LANES * lineStep,
    addresses: Array.from({ length }, (_, place) => CELLS + LANES * place * placeStep),
  });
  return [lines(rows, columns, columns, 1), lines(columns, 1, rows, columns)];
}
