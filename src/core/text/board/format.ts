import type { ReadOptions, Title } from '../records.js';

/** What a game allows in and around its boards. */
export interface BoardFormat extends ReadOptions {
  /** Cells are single digits, so `30401` is a row of five. */
  unspaced?: boolean;
  square?: boolean;
  /** Neither the shape nor the values can tell a line of 1, 2, 3 from cells. */
  labelsMayBeCells?: boolean;
  /** The value of a cell that is no plain number, or else NaN. */
  spelledValue?: (text: string) => number;
  /** Offered each comment and each line with words in it. True claims the line. */
  onWords?: (words: Title) => boolean;
  /** Given the fields of a JSON object that holds the board. */
  onFields?: (fields: Record<string, unknown>, line: number) => void;
  /** If given, a number that cannot be taken for a row may stand above the board. */
  onNumberAbove?: (value: number, line: number) => void;
}
