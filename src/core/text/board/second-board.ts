// A field need not be square, so two boards could pass for one.

import { InputError } from '../../input-error.js';
import type { Token } from './tokens.js';

export function secondBoard(line: number): InputError {
  return new InputError('a second board begins here; give one board at a time', line);
}

/** Throws if the rows look like two boards. It is for rows with no outer list or frame around them. */
export function checkOneBoard(rows: Token[][]): void {
  if (rows.length < 2 || rows.every((row) => row.length === rows.length)) return;
  const side = Math.sqrt(rows[0].length);
  const isFlat = Number.isInteger(side) && (side === 3 ? rows.length === 2 : side > 3 && rows.length <= 2 * side);
  if (isFlat && rows.every((row) => row.length === side ** 2)) throw mayBeSecondBoard(rows[1]);

  const isTitle = ([{ text, value }]: Token[]): boolean => Number.isNaN(value) && /^\p{L}{2}/u.test(text);
  const [first, second, ...more] = blocksOf(rows.filter((row) => !isTitle(row)));
  if (!second || first.length < 2 || second.length < 2) return;
  const isSquare = (block: Token[][]): boolean => block.every((row) => row.length === block.length);
  const areAlike = !rows.some(isTitle) && [second, ...more].every((block) => block.length === first.length);
  if (isSquare(first) || isSquare(second) || areAlike) throw mayBeSecondBoard(second[0]);
}

function mayBeSecondBoard([{ line }]: Token[]): InputError {
  const cause = 'a second board seems to begin here; give one board at a time, or write one as nested lists';
  return new InputError(cause, line);
}

/** Cuts wherever two rows are farther apart than the nearest two. */
function blocksOf(rows: Token[][]): Token[][][] {
  const steps = rows.map(([{ line }], at) => line - (rows[at - 1]?.[0].line ?? Number.NEGATIVE_INFINITY));
  const nearest = steps.reduce((least, step) => Math.min(least, step), Number.MAX_SAFE_INTEGER);
  const blocks: Token[][][] = [];
  for (const [at, row] of rows.entries()) {
    if (steps[at] > nearest) blocks.push([]);
    blocks.at(-1)?.push(row);
  }
  return blocks;
}
