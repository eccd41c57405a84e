import { InputError } from '../../core/input-error.js';
import { type BoardCell, cellError, readBoard } from '../../core/text/board-reader.js';
import { type Input, textChunks } from '../../core/text/chunks.js';
import type { ReadOptions, Title } from '../../core/text/records.js';
import { quoted } from '../../core/wording.js';
import { type Board, EMPTY } from '../rules.js';
import { checkSize } from '../size.js';
import { isTile } from '../tiles.js';
import { isGameState, parseGameState } from './original-game-state.js';

/** Room for the `gameState` of the largest field. */
const MAX_BYTES = 67108864;

/** Reads a lone board: rows of tiles, nested lists, a spreadsheet's table, or the original game's `gameState`. */
export function parseBoard(input: Input, options: ReadOptions = {}): Board {
  const chunks = allChunks(input);
  const decoder = new TextDecoder();
  const text = chunks.map((chunk) => decoder.decode(chunk, { stream: true })).join('');
  if (isGameState(text)) return parseGameState(text);

  let lastTitle: Title | undefined;
  const onTitle = (title: Title): void => {
    lastTitle = title;
    options.onTitle?.(title);
  };
  const cells = readBoard(chunks, { onTitle });
  if (lastTitle && isDamagedRow(lastTitle, cells)) {
    const cause = `${quoted(lastTitle.text)} looks like a row with a word in it; if it is a title, put # before it`;
    throw new InputError(cause, lastTitle.line);
  }
  const board = cells.map((row) => row.map(tileIn));
  try {
    checkSize({ rows: board.length, columns: board[0].length });
  } catch (error) {
    throw new InputError((error as InputError).message, cells[0][0].line);
  }
  return board;
}

/** The form is known only once the input has been seen, and a stream cannot be read twice. */
function allChunks(input: Input): Uint8Array[] {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for (const chunk of textChunks(input)) {
    bytes += chunk.length;
    if (bytes > MAX_BYTES) throw new InputError('the input is too long for one board');
    chunks.push(chunk.slice());
  }
  return chunks;
}

/** A board need not be square, so one whose first cell reads `n/a` would otherwise just lose that row. */
function isDamagedRow({ text }: Title, cells: BoardCell[][]): boolean {
  const width = cells[0].length;
  const rest = text.split(/[\s,;"]+/).slice(1 - width);
  const areCells = rest.every((value) => /^[0_.]$/.test(value) || isTile(Number(value)));
  return cells.length === width - 1 && rest.length === width - 1 && areCells;
}

function tileIn(cell: BoardCell): number {
  if (cell.value === EMPTY || isTile(cell.value)) return cell.value;
  throw cellError(cell, `a cell must hold a power of two from 2 up, or 0, _ or . if empty, not ${quoted(cell.text)}`);
}
