// A board on one line, with slashes between its rows: `041/000/302` or `2 0 / 0 4`.

import type { BoardFormat } from './format.js';
import { hasData } from './lines.js';
import { plainRows, type Token, tokensOf } from './tokens.js';

/** Undefined for any other form, and for lone values such as `2/4/8/16`, which may be rows or cells. */
export function slashedRows(lines: string[], { unspaced }: BoardFormat): Token[][] | undefined {
  const index = lines.findIndex(hasData);
  if (index < 0 || index !== lines.findLastIndex(hasData)) return undefined;
  const parts = lines[index].split('#', 1)[0].split('/');
  if (parts.length === 1) return undefined;
  const tokenRows = tokensOf(parts).map((tokens) => tokens.map((token) => ({ ...token, line: index + 1 })));
  const rows = tokenRows.flatMap(plainRows);
  if (rows.length < 2) return undefined;
  return rows[0].length > 1 || (unspaced && rows[0][0].text.length > 1) ? rows : undefined;
}
