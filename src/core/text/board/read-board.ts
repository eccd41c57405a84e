// Reads a lone board of either game, in any of the forms that docs/formats.md lists.

import { InputError } from '../../input-error.js';
import { drawnRows, isDrawn, withoutRules } from './drawn.js';
import type { BoardFormat } from './format.js';
import { boardInObject } from './json-object.js';
import { withoutLabels } from './labels.js';
import { hasData, linesOf } from './lines.js';
import { listRows, withoutArrayWords } from './lists.js';
import { withoutHeadings, withoutNotes } from './notes.js';
import { withoutPanels } from './panels.js';
import { checkOneBoard } from './second-board.js';
import { shapedBoard } from './shape.js';
import { slashedRows } from './slashed.js';
import { tableRows } from './table.js';
import { plainRows, type Token, tokensOf } from './tokens.js';
import { unspacedRows } from './unspaced.js';

/** At least one row, and all of one length. The game checks the size and the values. */
export function readBoard(text: string, format: BoardFormat = {}): Token[][] {
  const body = withoutHeadings(withoutPanels(linesOf(text).map(withoutArrayWords), format), format);
  const lines = withoutNotes(boardInObject(body, format) ?? body, format);
  const { rows, isEnclosed } = rowsOf(lines, format);
  if (rows.length === 0) throw new InputError('the input holds no board', Math.max(0, lines.findIndex(hasData)) + 1);
  const cells = format.unspaced ? unspacedRows(rows) : rows;
  const hasNumberAbove =
    format.onNumberAbove && (cells[0].length === 1 || cells[0][0].run) && cells[1]?.length === cells.length - 1;
  if (!isEnclosed) checkOneBoard(hasNumberAbove ? cells.slice(1) : cells);
  return shapedBoard(cells, format);
}

/** Decides the form: a drawing; lists, which a JSON object holds too; slashed rows; a spreadsheet's table; plain rows. */
function rowsOf(lines: string[], format: BoardFormat): { rows: Token[][]; isEnclosed?: boolean } {
  if (isDrawn(lines)) return { rows: withoutLabels(drawnRows(lines, format), format) };
  const tokenLines = tokensOf(withoutRules(lines, format));
  if (tokenLines.length === 0) return { rows: [] };
  if (tokenLines.some((tokens) => tokens.some(({ kind }) => kind === 'bracket'))) return listRows(tokenLines);
  const slashed = slashedRows(lines, format);
  if (slashed) return { rows: slashed };
  return { rows: tableRows(tokenLines, format) ?? withoutLabels(tokenLines.flatMap(plainRows), format) };
}
