import { InputError } from '../../input-error.js';
import { counted, quoted } from '../../wording.js';
import { commaHint } from '../numerals.js';
import type { BoardFormat } from './format.js';
import type { Token } from './tokens.js';
import { MEND_RUN } from './unspaced.js';

/** Makes a board of the rows that any form gave, or says which row is to blame. */
export function shapedBoard(written: Token[][], format: BoardFormat): Token[][] {
  const spelled = (cell: Token): Token =>
    Number.isNaN(cell.value) && format.spelledValue ? { ...cell, value: format.spelledValue(cell.text) } : cell;
  const rows = written.map((row) => row.map(spelled));
  if (format.onNumberAbove && startsWithNumber(rows)) {
    const [first] = rows.shift() as Token[];
    format.onNumberAbove(numberIn(first.run ?? first), first.line);
  }
  // Words are reported before the shape, since a stray word is also the cause of its row's wrong length.
  for (const row of rows) row.forEach(numberIn);
  if (rows.length === 1) return folded(rows[0]);
  checkShape(rows, format);
  return rows;
}

function numberIn({ text, value, line }: Token): number {
  if (!Number.isNaN(value)) return value;
  const hint = /\p{L}{2}/u.test(text) ? ' (if this line is a title or a note, put # before it)' : '';
  throw new InputError(`a cell must hold a whole number, not ${quoted(text)}${hint}`, line);
}

/** Whether the first row is one number, unlike the rows of the board below it. */
function startsWithNumber([first, ...rest]: Token[][]): boolean {
  if (rest.length === 0 || (first[0].run ? hasLeadingZero(first) : first.length > 1)) return false;
  if (first.length === rest.length + 1 && mayHaveLostDigits(rest)) return false;
  const width = usualWidth(rest);
  const alike = rest.filter((row) => row.length === first.length && (row[0].run || width === 1));
  if (2 * alike.length >= rest.length) return false;
  return rest.length === 1 ? Number.isInteger(Math.sqrt(width)) : rest.length >= width;
}

/** Whether a spreadsheet may have dropped the rows' leading zeros, as when `401`, `011`, `011` becomes `401`, `11`, `11`. */
function mayHaveLostDigits(rows: Token[][]): boolean {
  if (rows.length === 1) return rows[0].length === 1;
  return rows.every(isOneValue) && !(isSquare(rows) && rows.some(hasLeadingZero));
}

const isOneValue = (row: Token[]): boolean => row.length === 1 || !!row[0].run;
const hasLeadingZero = ([{ run }]: Token[]): boolean => run?.text[0] === '0';
const isSquare = (rows: Token[][]): boolean => rows.every((row) => row.length === rows.length);

function folded(cells: Token[]): Token[][] {
  const side = Math.sqrt(cells.length);
  if (Number.isInteger(side)) return Array.from({ length: side }, (_, y) => cells.slice(y * side, (y + 1) * side));
  const { line, grouped } = cells.find((cell) => cell.grouped) ?? cells[0];
  const cause = `a board on one line needs a square number of cells, such as 16 or 36, not ${cells.length}`;
  throw new InputError(cause + commaHint(grouped), line);
}

/** The commonest length of a row, so that the odd row gets the blame. A tie goes to the one that makes a square. */
function usualWidth(rows: Token[][]): number {
  const votes = new Map([[rows.length, 0.5]]);
  for (const { length } of rows) votes.set(length, (votes.get(length) ?? 0) + 1);
  return [...votes].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}

function checkShape(rows: Token[][], { square, onNumberAbove }: BoardFormat): void {
  const longest = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const width = square && longest === rows.length ? longest : usualWidth(rows);
  const mayBeNumber = onNumberAbove && isOneValue(rows[0]) && isSquare(rows.slice(1));
  const numberHint = mayBeNumber ? ' (if the first line is no row, write its name before it, as in "tank 10")' : '';
  const odd = rows.find((row) => row.length !== width);
  if (odd) {
    const mayBeCut = odd.length < width && isOneValue(odd) && !hasLeadingZero(odd) && rows.some(([{ run }]) => run);
    const zerosHint = mayBeCut ? ` (if a spreadsheet dropped its leading zeros, ${MEND_RUN})` : '';
    const name = odd[0].run ? `the row ${quoted(odd[0].run.text)}` : 'this row';
    const split = odd.find(({ grouped, run }) => grouped && !run);
    const cause = `${name} has ${counted(odd.length, 'cell')}, but the board is ${width} wide`;
    throw new InputError(cause + zerosHint + numberHint + commaHint(split?.grouped), (split ?? odd[0]).line);
  }
  if (!square || rows.length === width) return;
  const cause = `the board must be square, but it has ${counted(rows.length, 'row')} of ${counted(width, 'cell')}`;
  throw new InputError(cause + numberHint, rows[Math.min(width, rows.length - 1)][0].line);
}
