import { InputError } from '../../input-error.js';
import { quoted } from '../../wording.js';
import { secondBoard } from './second-board.js';
import { plainRows, type Token } from './tokens.js';

const ARRAY_CALL = /\b(?:\w+\.)?(?:array|matrix|tensor)(?=\(\s*(?:\[|$))/g;
const ARRAY_ARGUMENT = /\b(?:dtype|device|shape)=(?:\([\d, ]*\)|[\w.':"<]+)(?=\s*[,)])/g;
const SCALAR_CALL = /\bnp\.(?:u?int|float)\d+\(([\d.]+)\)/g;

/** Strips the words that NumPy and PyTorch print around their lists. */
export function withoutArrayWords(line: string): string {
  return line.replace(ARRAY_CALL, '').replace(ARRAY_ARGUMENT, '').replace(SCALAR_CALL, '$1');
}

/** Each innermost list is a row. A single list holds a row on each line, or else all the cells in any layout. */
export function listRows(lines: Token[][]): { rows: Token[][]; isEnclosed: boolean } {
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
  const rows = stretches.flatMap(({ cells, isList }) => {
    const byLine = plainRows(cells);
    const isColumn = byLine.every((row) => row.length === 1 && row[0].text.length !== byLine.length);
    return isList && (isNested || isColumn) ? [cells] : byLine;
  });
  return { rows, isEnclosed: hasOuterList(lines.flat()) };
}

/** Whether one list holds several others. It is then the whole board, with at most a number before it. */
function hasOuterList(tokens: Token[]): boolean {
  const open: { lists: number; cellsBefore: number; line: number }[] = [];
  let cells = 0;
  let hasEnded = false;
  for (const { kind, text, value, line } of tokens) {
    const opens = kind === 'bracket' && '[{('.includes(text);
    if (hasEnded && (opens || (kind === 'cell' && !Number.isNaN(value)))) throw secondBoard(line);
    if (kind === 'cell') cells++;
    else if (opens) {
      if (open.length > 0) open[open.length - 1].lists++;
      open.push({ lists: 0, cellsBefore: cells, line });
    } else if (kind === 'bracket') {
      const list = open.pop();
      if (!list || list.lists < 2) continue;
      if (list.cellsBefore > 1) throw secondBoard(list.line);
      hasEnded = true;
    }
  }
  return hasEnded;
}
