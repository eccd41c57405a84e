import { InputError } from '../../input-error.js';
import { quoted } from '../../wording.js';
import { plainRows, type Token } from './tokens.js';

/** Each innermost list is a row. A single list holds a row on each line, or else all the cells in any layout. */
export function listRows(lines: Token[][]): Token[][] {
  const unclosed: Token[] = [];
  const stretches = [{ cells: [] as Token[], isList: false }];
  for (const tokens of lines) {
    for (const token of tokens) {
      const last = stretches[stretches.length - 1];
      if (token.kind === 'cell') last.cells.push(token);
      if (token.kind !== 'bracket') continue;
      const opens = '[{('.includes(token.text);
      if (opens) unclosed.push(token);
      else if (!unclosed.pop()) throw new InputError(`this ${quoted(token.text)} closes no list`, token.line);
      last.isList &&= !opens; // a list that holds another is no row
      if (last.isList && !last.cells[0])
        throw new InputError('this list is empty; write 0 for an empty cell', token.line);
      stretches.push({ cells: [], isList: opens });
    }
  }
  if (unclosed.length > 0) {
    const { text, line } = unclosed[unclosed.length - 1];
    throw new InputError(`the input ends before the ${quoted(text)} of line ${line} is closed`, lines.at(-1)?.[0].line);
  }
  const isNested = stretches.filter(({ isList }) => isList).length > 1;
  return stretches.flatMap(({ cells, isList }) => {
    const rows = plainRows(cells);
    const isColumn = rows.every((row) => row.length === 1 && row[0].text.length !== rows.length);
    return isList && (isNested || isColumn) ? [cells] : rows;
  });
}
