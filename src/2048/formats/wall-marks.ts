// The X that marks a wall in a lone board. The readers of boards know only numbers, so each X becomes a -1 first.
import { WALL } from '../rules/tiles.js';

const MARK = /(?<![\p{L}\d_])x(?![\p{L}\d_:=])/giu;
const MARK_IN_LIST = /(?<=[[{(,]\s?["']?)x(?=["']?\s*[\]}),])/gi;
/** Two letters make a line a title or a note, unless they belong to a cell or to a row's label. */
const WORD = /(?<!\p{L})(?!(?:null|none|nil|row)(?!\p{L}))\p{L}{2}/iu;
/** A header of column numbers, with an x in its corner. */
const HEADER = /^\W*x\W+(?:0\W+1\W+2|1\W+2\W+3)(?!\d)/i;
/** The 24th of a header's letters. */
const LETTER_LABEL = /\bw\W+x\b/i;

/** `mayCountUp` says that 1, 2, 3 can be the cells of a row. */
export function withWallsAsNumbers(text: string, mayCountUp: boolean): string {
  return text.replace(/^[^#\r\n]+/gm, (line) => {
    if (!/x/i.test(line) || LETTER_LABEL.test(line) || (!mayCountUp && HEADER.test(line))) return line;
    return line.replace(WORD.test(line) ? MARK_IN_LIST : MARK, String(WALL));
  });
}
