// Reads a lone board of either game, in any of the forms that docs/solver.md lists.

import { InputError } from '../input-error.js';
import { counted, quoted } from '../wording.js';
import { type LineOptions, readBoardLines, type Token } from './board-lines.js';
import type { Input } from './chunks.js';
import { parseWhole, spelledDigits } from './numerals.js';

export interface BoardCell {
  /** A whole number, perhaps negative or huge: the game checks it. A blank cell, `_` and `.` are 0. */
  value: number;
  /** The cell as it was written. */
  text: string;
  line: number;
  grouped?: string;
}

export interface BoardOptions extends LineOptions {
  /** Cells are single digits, so `30401` is a row of five. */
  unspaced?: boolean;
  /** Refuse a board that is only rectangular. */
  square?: boolean;
  /** If given, a number that cannot be taken for a row may stand above the board. */
  onNumberAbove?: (number: BoardCell) => void;
}

/** The values of a row. `run` is the text that they were cut from, if the row was unspaced. */
interface Row {
  values: Token[];
  run?: Token;
}

const MEND_RUN = 'format the cells as text, or space the digits';

/** The rows of a board: at least one, and all of one length. The game checks the size and the values. */
export function readBoard(input: Input, options: BoardOptions = {}): BoardCell[][] {
  const lines = readBoardLines(input, options);
  const hasBrackets = lines.some((tokens) => tokens.some(({ kind }) => kind === 'open' || kind === 'close'));
  const groups = hasBrackets ? listRows(lines.flat()) : (tableRows(lines, options) ?? valuesByLine(lines.flat()));
  if (groups.length === 0) throw new InputError('the input holds no board', lines[0][0].line);
  let rows = groups.flatMap((values) => (options.unspaced ? unspacedRows(values) : [{ values }]));
  if (options.onNumberAbove && startsWithNumber(rows)) {
    options.onNumberAbove(cellOf(rows[0].run ?? rows[0].values[0]));
    rows = rows.slice(1);
  }
  // A stray word explains more than the ragged row that it makes.
  const cells = rows.map(({ values }) => values.map(cellOf));
  if (rows.length === 1) return folded(cells[0]);
  checkShape(rows, options);
  return cells;
}

/** An error on a cell's line, with a hint if the cell may be half of a number such as `1,024`. */
export function cellError({ line, grouped }: Pick<BoardCell, 'line' | 'grouped'>, cause: string): InputError {
  const hint = grouped ? ` (commas always separate values: if ${grouped} is one number, drop its comma)` : '';
  return new InputError(cause + hint, line);
}

function cellOf({ text, line, grouped }: Token): BoardCell {
  const value = /^[_.]?$/.test(text) ? 0 : /^\d$/.test(text) ? Number(text) : parseWhole(text);
  if (!Number.isNaN(value)) return { value, text, line, grouped };
  const hint = /\p{L}{2}/u.test(text) ? ' (if this line is a title or a note, put # before it)' : '';
  throw new InputError(`a cell must hold a whole number, not ${quoted(text)}${hint}`, line);
}

function valuesByLine(tokens: Token[]): Token[][] {
  const rows: Token[][] = [];
  for (const token of tokens) {
    if (token.kind !== 'value') continue;
    if (rows.at(-1)?.[0].line === token.line && !token.startsRow) rows[rows.length - 1].push(token);
    else rows.push([token]);
  }
  return rows;
}

/** Each innermost list is a row. A single list holds a row on each line, or else all the cells in any layout. */
function listRows(tokens: Token[]): Token[][] {
  const pieces: { values: Token[]; isList: boolean }[] = [];
  const open: Token[] = [];
  let values: Token[] = [];
  let lastBracket: Token | undefined;
  for (const token of tokens) {
    if (token.kind === 'value') values.push(token);
    if (token.kind !== 'open' && token.kind !== 'close') continue;
    if (token.kind === 'open') open.push(token);
    else if (!open.pop()) throw new InputError(`this ${quoted(token.text)} closes no list`, token.line);
    const isList = token.kind === 'close' && lastBracket?.kind === 'open';
    if (isList && values.length === 0)
      throw new InputError('this list is empty; write 0 for an empty cell', token.line);
    pieces.push({ values, isList });
    values = [];
    lastBracket = token;
  }
  if (open.length > 0) {
    const { text, line } = open[open.length - 1];
    throw new InputError(`the input ends before the ${quoted(text)} of line ${line} is closed`, tokens.at(-1)?.line);
  }
  pieces.push({ values, isList: false });
  const isNested = pieces.filter(({ isList }) => isList).length > 1;
  return pieces.flatMap(({ values, isList }) => {
    const lines = valuesByLine(values);
    const isColumn = lines.every((line) => line.length === 1 && line[0].text.length !== lines.length);
    return isList && (isNested || isColumn) ? [values] : lines;
  });
}

/** The rows of a spreadsheet's table in which blank cells count. Undefined if runs of delimiters only separate. */
function tableRows(lines: Token[][], { unspaced, square, onNumberAbove }: BoardOptions): Token[][] | undefined {
  const fields = lines.map(fieldsOf);
  const width = fields.at(-1)?.length ?? 0;
  const [first] = valuesByLine(lines[0]);
  const hasNumberAbove = onNumberAbove && first?.length === 1 && (fields[0]?.length !== width || lines.length > width);
  const above = hasNumberAbove ? [first] : [];
  const table = fields.slice(above.length);
  if (width < 2 || !table.every((row): row is Token[] => row?.length === width)) return undefined;
  if (unspaced && table.every(([cell]) => isRun(cell))) return undefined;

  const isBlank = ({ text }: Token): boolean => text === '';
  const filled = table.filter((row) => !row.every(isBlank));
  const hasGaps = filled.some((row) => row.some((cell, column) => isBlank(cell) !== isBlank(filled[0][column])));
  // Whoever writes 0 for an empty cell means whole blank rows and columns as margins.
  const hasMargins = !hasGaps && filled.some((row) => row.some(({ text }) => text === '0'));
  if (hasMargins && filled.length === filled[0].filter((cell) => !isBlank(cell)).length) return undefined;
  // Blank rows on one side only are a margin too, as are blank columns on the right of a board that must be square.
  let kept = table;
  if (square && hasGaps && table.length < width) kept = table.map((row) => row.slice(0, table.length));
  else if (filled[0] === table[0]) kept = table.slice(0, width);
  else if (filled.at(-1) === table.at(-1)) kept = table.slice(-width);
  const countValues = (rows: Token[][]): number => rows.flat().filter((cell) => !isBlank(cell)).length;
  if (kept.length === kept[0]?.length && countValues(kept) === countValues(table)) return [...above, ...kept];
  if (!hasGaps) return undefined;
  const gap = filled.flat().find(isBlank) as Token;
  const size = `${counted(table.length, 'row')} of ${width}`;
  throw new InputError(`blank cells count only in a square table, and this has ${size}; write 0 in them`, gap.line);
}

/** A line's cells between its delimiters, blank ones too. Undefined if a cell holds several values. */
function fieldsOf(tokens: Token[]): Token[] | undefined {
  const blank: Token = { kind: 'value', text: '', line: tokens[0].line };
  const fields = [blank];
  for (const token of tokens) {
    if (token.kind === 'delimiter') fields.push(blank);
    else if (fields.at(-1) === blank) fields[fields.length - 1] = token;
    else return undefined;
  }
  return fields;
}

function isRun({ text }: Token): boolean {
  return text.length > 1 && (/^\d\d+(\.0*)?$/.test(text) || parseWhole(text) > 9);
}

/** Where most values are runs of digits, each is a row. Otherwise they are the cells of one row. */
function unspacedRows(values: Token[]): Row[] {
  if (2 * values.filter(isRun).length <= values.length) return [{ values }];
  return values.map((run) => {
    if (!isRun(run)) return { values: [run] };
    const digits = spelledDigits(run.text);
    if (digits !== undefined) return { values: Array.from(digits, (text) => ({ ...run, text })), run };
    const cause = `the row ${quoted(run.text)} looks rounded by a spreadsheet, so its digits are lost; ${MEND_RUN}`;
    throw new InputError(cause, run.line);
  });
}

/** Whether the first row is one number, unlike the rows of the board below it. */
function startsWithNumber([first, ...rest]: Row[]): boolean {
  if (rest.length === 0 || (first.run ? /^0/.test(first.run.text) : first.values.length > 1)) return false;
  if (mayBeShortenedSquare([first, ...rest])) return false;
  const width = usualWidth(rest);
  const alike = rest.filter(({ values, run }) => values.length === first.values.length && (run || width === 1));
  if (2 * alike.length >= rest.length) return false;
  return rest.length === 1 ? Number.isInteger(Math.sqrt(width)) : rest.length >= width;
}

/** Whether the first row is as long as the board is high, and the others may have lost digits: `401`, `11`, `11`. */
function mayBeShortenedSquare([first, ...rest]: Row[]): boolean {
  if (first.values.length !== rest.length + 1) return false;
  if (rest.length === 1) return rest[0].values.length === 1;
  const keepsZeros = isSquare(rest) && rest.some(({ run }) => run?.text.startsWith('0'));
  return !keepsZeros && rest.every(({ values, run }) => run || values.length === 1);
}

function isSquare(rows: Row[]): boolean {
  return rows.every(({ values }) => values.length === rows.length);
}

function folded(cells: BoardCell[]): BoardCell[][] {
  const side = Math.sqrt(cells.length);
  if (Number.isInteger(side))
    return Array.from({ length: side }, (_, row) => cells.slice(row * side, (row + 1) * side));
  const cause = `a board on one line needs a square number of cells, such as 16 or 36, not ${cells.length}`;
  throw cellError(cells.find(({ grouped }) => grouped) ?? cells[0], cause);
}

/** The commonest length of a row, so that the odd row gets the blame. A tie goes to the one that makes a square. */
function usualWidth(rows: Row[]): number {
  const votes = new Map([[rows.length, 0.5]]);
  for (const { values } of rows) votes.set(values.length, (votes.get(values.length) ?? 0) + 1);
  return [...votes].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}

function checkShape(rows: Row[], { square, onNumberAbove }: BoardOptions): void {
  const longest = rows.reduce((most, { values }) => Math.max(most, values.length), 0);
  const width = square && longest === rows.length ? longest : usualWidth(rows);
  const mayBeNumber = onNumberAbove && (rows[0].run || rows[0].values.length === 1) && isSquare(rows.slice(1));
  const numberHint = mayBeNumber ? ' (if the first line is no row, write its name before it, as in "tank 10")' : '';
  const odd = rows.find(({ values }) => values.length !== width);
  if (odd) {
    const { values, run } = odd;
    const mayHaveLostZeros =
      values.length < width && (run ? !/^0/.test(run.text) : values.length === 1 && rows.some((row) => row.run));
    const hint = mayHaveLostZeros ? ` (if a spreadsheet dropped its leading zeros, ${MEND_RUN})` : '';
    const name = run ? `the row ${quoted(run.text)}` : 'this row';
    const cause = `${name} has ${counted(values.length, 'cell')}, but the board is ${width} wide${hint}${numberHint}`;
    throw cellError(values.find(({ grouped }) => grouped && !run) ?? { line: values[0].line }, cause);
  }
  if (!square || rows.length === width) return;
  const cause = `the board must be square, but it has ${counted(rows.length, 'row')} of ${counted(width, 'cell')}`;
  throw new InputError(cause + numberHint, rows[Math.min(width, rows.length - 1)].values[0].line);
}
