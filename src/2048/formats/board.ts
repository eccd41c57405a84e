import { blaming, checkOptions, InputError } from '../../core/input-error.js';
import { boardText } from '../../core/text/board/lines.js';
import { readBoard } from '../../core/text/board/read-board.js';
import type { Token } from '../../core/text/board/tokens.js';
import type { Input } from '../../core/text/chunks.js';
import { commaHint } from '../../core/text/numerals.js';
import type { ReadOptions, Title } from '../../core/text/records.js';
import { quoted } from '../../core/wording.js';
import type { Board } from '../rules/move.js';
import { CLASSIC } from '../rules/rules.js';
import { checkSize } from '../rules/size.js';
import { anyTile, EMPTY, isTile } from '../rules/tiles.js';
import { tileOfExponent, withRunsSpaced } from './exponents.js';
import { boardInGameState } from './original-game-state.js';

export interface BoardOptions extends ReadOptions {
  /** Each cell holds its tile's exponent, and the board may be one run of base-36 digits. */
  exponents?: boolean;
}

/** A lone board does not state its rules. */
const { merge } = CLASSIC;

/** Reads a lone board, in any of the forms that docs/formats.md lists. */
export function parseBoard(input: Input, given?: BoardOptions): Board {
  const options = checkOptions(given);
  const text = boardText(input);
  try {
    return boardInGameState(text) ?? boardOfCells(text, options);
  } catch (error) {
    throw error instanceof InputError ? explained(error, text, options) : error;
  }
}

/** Improves the error if the input is a session, or can be read with the other setting of `exponents`. */
function explained(error: InputError, text: string, { exponents }: BoardOptions): InputError {
  if (isSession(text)) {
    const advice = 'for its last board, pipe "tilelab 2048 replay --json" here';
    return new InputError(`this is a whole session, not a lone board; ${advice}`, 1);
  }
  if (!isBoard(text, { exponents: !exponents })) return error;
  const advice = exponents
    ? 'if the cells are tiles, leave out --exponents'
    : 'if the cells are exponents, give --exponents';
  return new InputError(`${error.message} (${advice})`, error.line);
}

/** Goes by the layout and does not parse, so that a session with an error in it is recognised too. */
function isSession(text: string): boolean {
  const lines = text.split(/[\r\n]+/).map((line) =>
    line
      .split('#', 1)[0]
      .replace(/[\s,;"']+/g, ' ')
      .trim(),
  );
  if (/\d \d+ [LRUD] \d+ \d+ \d+(?: [LRUD+] |$)/i.test(lines.filter(Boolean).join(' '))) return true;
  const [size, tiles, ...rest] = lines.filter((line) => /^\d/.test(line));
  return /^\d+(?:x\d+)?$/.test(size) && rest.length === Number(tiles) + 1 && rest.at(-1) === '0';
}

function isBoard(text: string, options: BoardOptions): boolean {
  try {
    boardOfCells(text, options);
    return true;
  } catch {
    return false;
  }
}

function boardOfCells(text: string, { exponents, ...options }: BoardOptions): Board {
  let lastTitle: Title | undefined;
  const onTitle = (title: Title): void => {
    lastTitle = title;
    options.onTitle?.(title);
  };
  const cells = exponents
    ? readBoard(withRunsSpaced(text), { onTitle, labelsMayBeCells: true })
    : readBoard(text, { onTitle, spelledValue: tileInThousands });
  if (lastTitle && isDamagedRow(lastTitle, cells)) {
    const cause = `${quoted(lastTitle.text)} looks like a row with a word in it; if it is a title, put # before it`;
    throw new InputError(cause, lastTitle.line);
  }
  const board = cells.map((row) => row.map(exponents ? tileOfExponent : tileIn));
  blaming(cells[0][0].line, () => checkSize({ rows: board.length, columns: board[0].length }));
  return board;
}

/** A first row that begins with `n/a` reads as a title. Boards need not be square, so it would be lost silently. */
function isDamagedRow({ text }: Title, cells: Token[][]): boolean {
  const width = cells[0].length;
  const rest = text.split(/[\s,;"]+/).slice(1 - width);
  const areCells = rest.every((value) => /^(?:[0.-]|_+|\d+k)$/i.test(value) || isTile(Number(value), merge));
  return cells.length === width - 1 && rest.length === width - 1 && areCells;
}

/** `1k` is 1024, and 65536 is written as `64k` or `65k`. */
function tileInThousands(text: string): number {
  const thousands = Number(/^(\d+)k$/i.exec(text)?.[1]);
  const tile = 1024 * 2 ** Math.round(Math.log2(thousands));
  const spellings = [tile / 1024, Math.floor(tile / 1000), Math.round(tile / 1000)];
  return thousands > 0 && spellings.includes(thousands) ? tile : Number.NaN;
}

function tileIn({ value, text, line, grouped }: Token): number {
  if (value === EMPTY || isTile(value, merge)) return value;
  const cause = `a cell must hold ${anyTile(merge)}, or 0, _ or . if empty, not ${quoted(text)}`;
  throw new InputError(cause + commaHint(grouped), line);
}
