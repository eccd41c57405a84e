import { InputError } from '../../input-error.js';
import { parseWhole } from '../numerals.js';
import { withPlainSpaces } from './lines.js';

export interface Token {
  /** A delimiter is what a spreadsheet puts between cells. */
  kind: 'cell' | 'delimiter' | 'bracket';
  text: string;
  /** A whole number, perhaps negative or huge, or else NaN. A blank cell, and a mark for an empty one, are 0. */
  value: number;
  line: number;
  /** Set on both halves of digits such as `1,024`. */
  grouped?: string;
  /** Set on the first cell of each quoted row, where a line holds several. */
  startsRow?: boolean;
  /** The unspaced row that this digit was cut from. */
  run?: Token;
}

/** Several times as many tokens as the largest board needs, in any form. */
const MAX_TOKENS = 2 ** 22;
const MAX_LINE_LENGTH = 2 ** 25;
const PIECE = /\b(?:row|col|column) \d+:?|[^\t,;[{(\]})"' ]+| +|./gi;
const EMPTY_MARK = /^(?:_+|--?|[.·•–—]|null|none|nil)$/i;

/** The tokens of each line that has any. */
export function tokensOf(lines: string[]): Token[][] {
  let count = 0;
  const tokenLines: Token[][] = [];
  for (const [index, text] of lines.entries()) {
    const tokens = tokensOnLine(text, index + 1);
    if (tokens.length > 0) tokenLines.push(tokens);
    count += tokens.length;
    if (count > MAX_TOKENS) throw new InputError('there are too many values for one board', index + 1);
  }
  return tokenLines;
}

function tokensOnLine(written: string, line: number): Token[] {
  if (written.length > MAX_LINE_LENGTH) throw new InputError(`the line is longer than ${MAX_LINE_LENGTH} bytes`, line);
  const pieces = withPlainSpaces(written.split('#', 1)[0]).match(PIECE) ?? [];
  const tokens: Token[] = [];
  const betweenQuotes: Token[][] = [[]];
  for (let at = 0; at < pieces.length && tokens.length <= MAX_TOKENS; at++) {
    const text = pieces[at];
    if (`"'`.includes(text)) betweenQuotes.push([]);
    if (`"' `.includes(text[0])) continue;
    const kind = '\t,;'.includes(text) ? 'delimiter' : '[{()}]'.includes(text) ? 'bracket' : 'cell';
    const value = kind !== 'cell' || EMPTY_MARK.test(text) ? 0 : parseWhole(text);
    const token: Token = { kind, text, value, line };
    tokens.push(token);
    if (kind === 'cell') betweenQuotes.at(-1)?.push(token);
    const digits = text.length === 3 ? pieces.slice(at - 2, at + 1).join('') : '';
    if (digits && /^\d{1,3},\d{3}$/.test(digits)) for (const part of tokens.slice(-3)) part.grouped = digits;
  }
  markQuotedRows(betweenQuotes);
  return tokens;
}

export const blankCell = (line: number): Token => ({ kind: 'cell', text: '', value: 0, line });
export const isFilled = ({ text }: Token): boolean => text !== '';

/** The plainest form: a row on each line, or in each pair of quotes. */
export function plainRows(tokens: Token[]): Token[][] {
  const rows: Token[][] = [];
  for (const cell of tokens.filter(({ kind }) => kind === 'cell')) {
    if (rows.at(-1)?.[0].line === cell.line && !cell.startsRow) rows[rows.length - 1].push(cell);
    else rows.push([cell]);
  }
  return rows;
}

/** `"2 4 8", "0 0 2"` is two rows, but `"2", "4"` is one. */
function markQuotedRows(betweenQuotes: Token[][]): void {
  if (betweenQuotes.some((cells, quotesBefore) => quotesBefore % 2 === 0 && cells.length > 0)) return;
  const quotations = betweenQuotes.filter((cells) => cells.length > 0);
  const rows = quotations.filter((cells) => cells.length > (cells[0].grouped ? 2 : 1));
  if (2 * rows.length >= quotations.length) for (const [first] of quotations) first.startsRow = true;
}
