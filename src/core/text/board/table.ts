import { InputError } from '../../input-error.js';
import { counted } from '../../wording.js';
import type { BoardFormat } from './lines.js';
import { isRun } from './shape.js';
import { plainRows, type Token } from './tokens.js';

/** The rows of a spreadsheet's table in which blank cells count. Undefined if runs of delimiters only separate. */
export function tableRows(lines: Token[][], { unspaced, square, onNumberAbove }: BoardFormat): Token[][] | undefined {
  const rows = lines.map(delimitedCells);
  const width = rows.at(-1)?.length ?? 0;
  const [first] = plainRows(lines[0]);
  const hasNumberAbove = onNumberAbove && first?.length === 1 && (rows[0]?.length !== width || lines.length > width);
  const table = hasNumberAbove ? rows.slice(1) : rows;
  if (width < 2 || !table.every((row): row is Token[] => row?.length === width)) return undefined;
  if (unspaced && table.every(([cell]) => isRun(cell))) return undefined;

  const filled = table.filter((row) => row.some(isFilled));
  const hasGaps = filled.some((row) => row.some((cell, column) => isFilled(cell) !== isFilled(filled[0][column])));
  // Whoever writes 0 for an empty cell means whole blank rows and columns as margins.
  const hasMargins = !hasGaps && filled.some((row) => row.some(({ text }) => text === '0'));
  if (hasMargins && filled.length === filled[0].filter(isFilled).length) return undefined;
  // Blank rows on one side only are a margin too, as are blank columns on the right of a board that must be square.
  let kept = table;
  if (square && hasGaps && table.length < width) kept = table.map((row) => row.slice(0, table.length));
  else if (filled[0] === table[0]) kept = table.slice(0, width);
  else if (filled.at(-1) === table.at(-1)) kept = table.slice(-width);
  if (kept.length === kept[0]?.length && countFilled(kept) === countFilled(table))
    return hasNumberAbove ? [first, ...kept] : kept;
  if (!hasGaps) return undefined;
  const gap = filled.flat().find((cell) => !isFilled(cell));
  const size = `${counted(table.length, 'row')} of ${width}`;
  throw new InputError(`blank cells count only in a square table, and this has ${size}; write 0 in them`, gap?.line);
}

/** A line's cells, blank ones too. Undefined if two have no delimiter between them. */
function delimitedCells(tokens: Token[]): Token[] | undefined {
  const blank: Token = { kind: 'cell', text: '', value: 0, line: tokens[0].line };
  const cells = [blank];
  for (const token of tokens) {
    if (token.kind === 'delimiter') cells.push(blank);
    else if (cells.at(-1) === blank) cells[cells.length - 1] = token;
    else return undefined;
  }
  return cells;
}

const isFilled = ({ text }: Token): boolean => text !== '';
const countFilled = (rows: Token[][]): number => rows.reduce((count, row) => count + row.filter(isFilled).length, 0);
