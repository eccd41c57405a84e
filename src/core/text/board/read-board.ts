// Reads a lone board of either game, in any of the forms that docs/solver.md lists.

import { InputError } from '../../input-error.js';
import { boardInObject } from './json-object.js';
import { type BoardFormat, boardLines } from './lines.js';
import { listRows } from './lists.js';
import { shapedBoard } from './shape.js';
import { tableRows } from './table.js';
import { plainRows, type Token, tokensOf } from './tokens.js';

/** At least one row, and all of one length. The game checks the size and the values. */
export function readBoard(text: string, format: BoardFormat = {}): Token[][] {
  return shapedBoard(rowsOf(boardLines(text, format), format), format);
}

/** Decides the form: a JSON object, which holds lists; lists; a spreadsheet's table; or plain rows. */
function rowsOf(lines: string[], format: BoardFormat): Token[][] {
  const tokenLines = tokensOf(boardInObject(lines, format) ?? lines);
  if (tokenLines.some((tokens) => tokens.some(({ kind }) => kind === 'bracket'))) return listRows(tokenLines);
  const rows = tableRows(tokenLines, format) ?? tokenLines.flatMap(plainRows);
  if (rows.length === 0) throw new InputError('the input holds no board', tokenLines[0][0].line);
  return rows;
}
