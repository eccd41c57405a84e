import { blaming, checkOptions, InputError } from '../../core/input-error.js';
import { boardText } from '../../core/text/board/lines.js';
import { readBoard } from '../../core/text/board/read-board.js';
import type { Token } from '../../core/text/board/tokens.js';
import type { Input } from '../../core/text/chunks.js';
import { commaHint } from '../../core/text/numerals.js';
import type { ReadOptions, Title } from '../../core/text/records.js';
import { quoted } from '../../core/wording.js';
import { type Board, EMPTY } from '../rules.js';
import { checkSize } from '../size.js';
import { isTile } from '../tiles.js';
import { boardInGameState } from './original-game-state.js';

/** Reads a lone board: rows of tiles, nested lists, a spreadsheet's table, or the original game's `gameState`. */
export function parseBoard(input: Input, options: ReadOptions = {}): Board {
  const text = boardText(input);
  return boardInGameState(text) ?? boardOfTiles(text, checkOptions(options));
}

function boardOfTiles(text: string, options: ReadOptions): Board {
  let lastTitle: Title | undefined;
  const onTitle = (title: Title): void => {
    lastTitle = title;
    options.onTitle?.(title);
  };
  const cells = readBoard(text, { onTitle });
  if (lastTitle && isDamagedRow(lastTitle, cells)) {
    const cause = `${quoted(lastTitle.text)} looks like a row with a word in it; if it is a title, put # before it`;
    throw new InputError(cause, lastTitle.line);
  }
  const board = cells.map((row) => row.map(tileIn));
  blaming(cells[0][0].line, () => checkSize({ rows: board.length, columns: board[0].length }));
  return board;
}

/** A board need not be square, so one whose first cell reads `n/a` would otherwise just lose that row. */
function isDamagedRow({ text }: Title, cells: Token[][]): boolean {
  const width = cells[0].length;
  const rest = text.split(/[\s,;"]+/).slice(1 - width);
  const areCells = rest.every((value) => /^[0_.]$/.test(value) || isTile(Number(value)));
  return cells.length === width - 1 && rest.length === width - 1 && areCells;
}

function tileIn({ value, text, line, grouped }: Token): number {
  if (value === EMPTY || isTile(value)) return value;
  const cause = `a cell must hold a power of two from 2 up, or 0, _ or . if empty, not ${quoted(text)}`;
  throw new InputError(cause + commaHint(grouped), line);
}
