import { InputError } from '../../input-error.js';
import { counted } from '../../wording.js';
import type { BoardFormat } from './format.js';
import { withoutLabels } from './labels.js';
import { secondBoard } from './second-board.js';
import { blankCell, isFilled, plainRows, type Token } from './tokens.js';
import { isMarkedRun, isRun } from './unspaced.js';

/** The rows of a spreadsheet's table in which blank cells count. Undefined if runs of delimiters only separate. */
export function tableRows(lines: Token[][], format: BoardFormat): Token[][] | undefined {
  const { unspaced, square, onNumberAbove } = format;
  const rows = lines.map(delimitedCells);
  const width = rows.at(-1)?.length ?? 0;
  const [first] = plainRows(lines[0]);
  const hasNumberAbove = onNumberAbove && first?.length === 1 && (rows[0]?.length !== width || lines.length > width);
  const table = hasNumberAbove ? rows.slice(1) : rows;
  if (width < 2 || !table.every((row) => row !== undefined)) return undefined;
  if (unspaced && table.every(([cell]) => isRun(cell) || isMarkedRun(cell, table.length))) return undefined;
  if (table.some((row) => row.length !== width)) {
    checkNoInnerBlank(table);
    return undefined;
  }

  const filled = table.filter((row) => row.some(isFilled));
  // A margin would make a board whose edge reads 1, 2, 3 look like labels beside a square.
  const mayHaveMargin = filled.length < table.length || !table.some((row) => isFilled(row[width - 1]));
  const cells = mayHaveMargin && table[0][0].value >= 0 && isFilled(table[0][0]) ? table : withoutLabels(table, format);
  if (cells !== table) return hasNumberAbove ? [first, ...cells] : cells;

  const hasGaps = filled.some((row) => row.some((cell, column) => isFilled(cell) !== isFilled(filled[0][column])));
  // If empty cells are written as 0, wholly blank rows and columns are margins.
  const hasMargins = !hasGaps && filled.some((row) => row.some(({ text }) => text === '0'));
  const isSquareWithout = hasMargins && filled.length === filled[0].filter(isFilled).length;
  if (isSquareWithout && (square || isEvenlySpaced(filled[0]))) return undefined;
  // Blank rows on one side only are a margin too, as are blank columns on the right of a board that must be square.
  let kept = table;
  if (square && hasGaps && table.length < width) kept = table.map((row) => row.slice(0, table.length));
  else if (filled[0] === table[0]) kept = table.slice(0, width);
  else if (filled.at(-1) === table.at(-1)) kept = table.slice(-width);
  if (kept.length === kept[0]?.length && countFilled(kept) === countFilled(table))
    return hasNumberAbove ? [first, ...kept] : kept;
  const gap = hasGaps ? filled.flat().find((cell) => !isFilled(cell)) : blankAcross(table, hasMargins);
  if (!gap) return undefined;
  const isStacked = table.length === 2 * width + 1 && !table[width].some(isFilled);
  if (isStacked) throw secondBoard(table[width + 1][0].line);
  const size = `${counted(table.length, 'row')} of ${width}`;
  throw new InputError(`blank cells count only in a square table, and this has ${size}; write 0 in them`, gap.line);
}

/** A cell of a blank row or column between filled ones, unless every second one is blank and so only spacing. */
function blankAcross(table: Token[][], writesZeros: boolean): Token | undefined {
  const row = table.find((cells) => cells.some(isFilled)) ?? [];
  const column = table.map((cells) => cells.find(isFilled) ?? cells[0]);
  const count = (cells: Token[]): number => cells.filter(isFilled).length;
  const isSpacing = (cells: Token[]): boolean =>
    isEvenlySpaced(cells) && count(cells) > 2 && (writesZeros || count(row) === count(column));
  return [row, column].map((cells) => (isSpacing(cells) ? undefined : innerBlank(cells))).find(Boolean);
}

/** Refuses blank cells in rows of unequal length. Dropping the blanks could give equal rows, and so a wrong board. */
function checkNoInnerBlank(rows: Token[][]): void {
  if (rows.some((row) => row.some((cell) => isFilled(cell) && cell.value === 0))) return;
  const blank = rows.map((row) => (row.some(isFilled) ? innerBlank(row) : undefined)).find(Boolean);
  if (blank) throw new InputError('blank cells count only in rows of one length; write 0 in them', blank.line);
}

function innerBlank(cells: Token[]): Token | undefined {
  return cells.slice(cells.findIndex(isFilled), cells.findLastIndex(isFilled)).find((cell) => !isFilled(cell));
}

function isEvenlySpaced(cells: Token[]): boolean {
  const places = cells.flatMap((cell, at) => (isFilled(cell) ? [at] : []));
  return places.every((place, at) => place === places[0] + at * (places[1] - places[0]) || at === 0);
}

/** A line's cells, blank ones too. Undefined if two have no delimiter between them. */
function delimitedCells(tokens: Token[]): Token[] | undefined {
  const blank = blankCell(tokens[0].line);
  const cells = [blank];
  for (const token of tokens) {
    if (token.kind === 'delimiter') cells.push(blank);
    else if (cells.at(-1) === blank) cells[cells.length - 1] = token;
    else return undefined;
  }
  return cells;
}

const countFilled = (rows: Token[][]): number => rows.reduce((count, row) => count + row.filter(isFilled).length, 0);
