import { InputError } from '../../input-error.js';
import { quoted } from '../../wording.js';
import {
  beginsWithLetter,
  decoded,
  isBinary,
  isFence,
  isWideSeparator,
  isWindowsSeparator,
  utf8Length,
  withoutPadding,
} from '../characters.js';
import { dataAfterCtrlZ, type Input, notText, textChunks } from '../chunks.js';
import type { ReadOptions, Title } from '../records.js';

/** What a game allows in and around its boards. */
export interface BoardFormat extends ReadOptions {
  /** Cells are single digits, so `30401` is a row of five. */
  unspaced?: boolean;
  square?: boolean;
  /** Offered each comment and title above the board. True claims the line. */
  onHeading?: (heading: Title) => boolean;
  /** Given the fields of a JSON object that holds the board. */
  onFields?: (fields: Record<string, unknown>, line: number) => void;
  /** If given, a number that cannot be taken for a row may stand above the board. */
  onNumberAbove?: (value: number, line: number) => void;
}

/** Room for the `gameState` of the largest field. */
const MAX_LENGTH = 2 ** 26;
/** Stands for Windows-1252's no-break space and curly quotes, which would decode like any other stray byte. */
const WINDOWS_SEPARATOR = '\uffff';
/** What stands before a list in a program: `board = np.array`, `int field[6][6] =`, `Board:`. */
const DECLARATION = /^[a-z][^#=:]*(?:=\s*[\w.]*\(?\s*(?=[[{(])|:\s*(?=[[{]))(?=[[{(\s"']*(?:\d[^a-z]*)?(?:#.*)?$)/i;

export function boardText(input: Input): string {
  let text = '';
  for (const chunk of textChunks(input)) {
    let start = 0;
    for (let at = 0; at < chunk.length; at += utf8Length(chunk, at)) {
      const endsBrokenCharacter = at > 0 && chunk[at - 1] >= 0xe0;
      if (endsBrokenCharacter || !isWindowsSeparator(chunk, at)) continue;
      text += decoded(chunk.subarray(start, at)) + WINDOWS_SEPARATOR;
      start = at + 1;
    }
    text += decoded(chunk.subarray(start));
    if (text.length > MAX_LENGTH) throw new InputError('the input is too long for one board');
  }
  return text;
}

/** A line that is no part of the board is blanked, here and later, so that the rest keep their numbers. */
function linesOf(text: string): string[] {
  for (let at = 0; at < text.length; at++) if (isBinary(text.charCodeAt(at))) throw notText();
  const [beforeCtrlZ] = text.split('\x1a', 1);
  const lines = beforeCtrlZ.split(/\r\n?|\n/);
  const after = text.slice(beforeCtrlZ.length).replaceAll('\x1a', '');
  if (after.split(/[\r\n]/).some(hasData)) throw dataAfterCtrlZ(lines.length);
  return lines.map((line) => (isFence(line.slice(0, 200).trimStart()) ? '' : line));
}

/** Reports what stands above the board, and blanks it. Blank rows of a spreadsheet stay, unless a title follows. */
export function boardLines(whole: string, { onHeading, onTitle }: BoardFormat): string[] {
  const lines = linesOf(whole);
  let title: Title | undefined;
  let top = 0;
  for (const [index, line] of lines.entries()) {
    const text = withoutPadding(unindented(line)).replaceAll(WINDOWS_SEPARATOR, '\ufffd');
    const heading = { line: index + 1, text };
    const declaration = DECLARATION.exec(text)?.[0].replace(/\($/, '');
    if (declaration) return lines.with(index, text.slice(declaration.length)).fill('', 0, top);
    if (text.startsWith('#')) onHeading?.(heading);
    else if (beginsWithLetter(text)) {
      top = index + 1;
      if (onHeading?.(heading)) continue;
      title = heading;
      onTitle?.(title);
    } else if (text) return lines.fill('', 0, top);
  }
  if (lines.fill('', 0, top).filter((line) => /^[^#]*[\t,;]/.test(line)).length > 1) return lines; // a blank table
  if (!title) throw new InputError('the input holds no board', 1);
  const cause = `no board found under the title ${quoted(title.text)}; a line that begins with a letter is a title`;
  throw new InputError(cause, title.line);
}

export function withPlainSpaces(line: string): string {
  return line.replace(/[^\t -~]/g, (other) => (other === WINDOWS_SEPARATOR || isWideSeparator(other) ? ' ' : other));
}

export function unindented(line: string): string {
  return line.slice(withPlainSpaces(line).search(/[^\t ,;"']|$/));
}

export function hasData(line: string): boolean {
  return /^[^#]/.test(unindented(line));
}
