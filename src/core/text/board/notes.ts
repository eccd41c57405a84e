// The titles, comments and other words around a board.

import { InputError } from '../../input-error.js';
import { quoted } from '../../wording.js';
import { beginsWithLetter, withoutPadding } from '../characters.js';
import type { Title } from '../records.js';
import { isRule } from './drawn.js';
import type { BoardFormat } from './format.js';
import { beginsLabelledRows } from './labels.js';
import { hasData, unindented, WINDOWS_SEPARATOR } from './lines.js';

/** What stands before a list in a program: `board = np.array`, `int field[6][6] =`, `Board:`. */
const DECLARATION = /^[a-z][^#=:]*(?:=\s*[\w.]*\(?\s*(?=[[{(])|:\s*(?=[[{(]))(?=[[{(\s"']*(?:-?\d[^a-z]*)?(?:#.*)?$)/i;
const CELL_WITH_LETTERS = /\b(?:null|none|nil|nan|n\/a|\d+(?:k|\.\d*e))\b/gi;
const OBJECT = /^\{\s*(?:"|$)/;
const SCORE = /^(?:score|best|points|moves?)\b[\p{L} ]*[:= ]\s*\d[\d,]*$/iu;

/** Reports what stands above the board, and blanks it. Blank rows of a spreadsheet stay, unless a title follows. */
export function withoutHeadings(written: string[], { onWords, onTitle }: BoardFormat): string[] {
  const lines = [...written];
  let title: Title | undefined;
  let top = 0;
  for (const index of lines.keys()) {
    const heading = wordsAt(lines, index);
    const { text, line } = heading;
    const inDigits = text.replace(CELL_WITH_LETTERS, (cell) => '0'.repeat(cell.length));
    const declaration = DECLARATION.exec(inDigits)?.[0].replace(/\($/, '');
    if (declaration) {
      onWords?.({ line, text: declaration.replace(/\[\w*\]|[=:][^=:]*$/g, '') });
      return lines.with(index, text.slice(declaration.length)).fill('', 0, top);
    }
    if (text.startsWith('#')) {
      onWords?.(heading);
      lines[index] = lines[index].split('#', 1)[0];
    } else if (!OBJECT.test(text) && hasWords(text) && onWords?.(heading)) top = line;
    else if (beginsWithLetter(text) && !/^0+[\s,;|"]\P{L}*$/u.test(inDigits) && !beginsLabelledRows(lines, index)) {
      top = line;
      title = heading;
      onTitle?.(title);
    } else if (text && !isRule(text)) return lines.fill('', 0, top);
  }
  if (lines.fill('', 0, top).filter((line) => /[\t,;|]|^-+$/.test(line)).length > 1) return lines; // a blank table
  if (!title) throw new InputError('the input holds no board', 1);
  const cause = `no board found under the title ${quoted(title.text)}; a line that begins with a letter is a title`;
  throw new InputError(cause, title.line);
}

/** Reports the words beside and below the rows, and blanks those that are surely no row. */
export function withoutNotes(lines: string[], { onWords, onTitle }: BoardFormat): string[] {
  const last = lines.findLastIndex((line) => hasData(line) && !beginsWithLetter(unindented(line)) && !isFooter(line));
  return lines.map((written, index) => {
    if (!hasWords(written)) return written;
    const words = wordsAt(lines, index);
    const [data] = words.text.split('#', 1);
    if (data !== words.text) onWords?.({ ...words, text: words.text.slice(data.length) });
    if (hasWords(data) && onWords?.({ ...words, text: data })) return '';
    if (index < last || !(SCORE.test(data.trim()) || isFooter(data))) return written;
    onTitle?.(words);
    return '';
  });
}

/** Whether a line is surely words, such as `Game over!`, and not a row with a word in it. */
function isFooter(line: string): boolean {
  const text = line.split('#', 1)[0].replace(CELL_WITH_LETTERS, '0');
  const words = /^[^\p{L}\d[\]{}|]*\p{L}/u.test(text) ? (text.match(/\p{L}{2,}/gu)?.length ?? 0) : 0;
  return words > (text.match(/\d+|(?<!\S)[._-](?!\S)/g)?.length ?? 0) || (words > 1 && text.includes(':'));
}

function wordsAt(lines: string[], index: number): Title {
  return { line: index + 1, text: withoutPadding(unindented(lines[index])).replaceAll(WINDOWS_SEPARATOR, '\ufffd') };
}

const hasWords = (text: string): boolean => /[\p{L}💧]/u.test(text);
