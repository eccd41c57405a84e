import type { ReadOptions, Title } from '../records.js';

/** What a game allows in and around its boards. */
export interface BoardFormat extends ReadOptions {
  /** Cells are single digits, so `30401` is a row of five. */
  unspaced?: boolean;
  square?: boolean;
  /** True if a line of 1, 2, 3 could be cells as well as labels, whatever the board's shape. */
  labelsMayBeCells?: boolean;
  /** The value of a cell that is no plain number, or else NaN. */
  spelledValue?: (text: string) => number;
  /** Called with each comment and each line that has words. It returns true if it has used the line. */
  onWords?: (words: Title) => boolean;
  /** Called with the fields of a JSON object that holds the board. */
  onFields?: (fields: Record<string, unknown>, line: number) => void;
  /** If given, a number that cannot be taken for a row may stand above the board. */
  onNumberAbove?: (value: number, line: number) => void;
}
