import { InputError } from '../../core/input-error.js';
import { parseWhole, ungrouped } from '../../core/text/numerals.js';
import { quoted } from '../../core/wording.js';

export interface Size {
  rows: number;
  columns: number;
}

export const MIN_SIDE = 2;
export const MAX_SIDE = 1000;

/** Reads `4`, or `4x5` for 4 rows by 5 columns. */
export function parseSize(text: string): Size {
  const sides = text.split(/[x×]/i).map((side) => parseWhole(ungrouped(side.trim())));
  if (sides.length > 2 || sides.some(Number.isNaN)) {
    throw new InputError(`the field size must be a whole number, or rows by columns such as 4x5, not ${quoted(text)}`);
  }
  return checkSize({ rows: sides[0], columns: sides.at(-1) as number });
}

export function sizeOf(board: number[][]): Size {
  return { rows: board.length, columns: board[0]?.length };
}

export function makeSize({ rows, columns }: Size): string {
  return `${rows}x${columns}`;
}

export function checkSize({ rows, columns }: Size): Size {
  return { rows: checkSide(rows), columns: checkSide(columns) };
}

function checkSide(side: number): number {
  if (Number.isInteger(side) && side >= MIN_SIDE && side <= MAX_SIDE) return side;
  throw new InputError(`each side of the field must be from ${MIN_SIDE} to ${MAX_SIDE}, not ${side}`);
}
