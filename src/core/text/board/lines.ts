import { InputError } from '../../input-error.js';
import { decoded, isBinary, isFence, isWideSeparator, isWindowsSeparator, utf8Length } from '../characters.js';
import { dataAfterCtrlZ, type Input, notText, textChunks } from '../chunks.js';
import { checkNoErrorCell } from './error-cells.js';

/** Room for the `gameState` of the largest field. */
const MAX_LENGTH = 2 ** 26;
/** Stands for Windows-1252's no-break space and curly quotes, which would decode like any other stray byte. */
export const WINDOWS_SEPARATOR = '\uffff';
/** Between bare numbers, two slashes may end a row instead. */
const SLASH_COMMENT = /\/\/(?:(?<=(?:^|[,;[\]{}])\s*..)|(?<=\s..)(?=.*\p{L}))/u;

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
export function linesOf(text: string): string[] {
  for (let at = 0; at < text.length; at++) if (isBinary(text.charCodeAt(at))) throw notText();
  const [beforeCtrlZ] = text.split('\x1a', 1);
  const lines = beforeCtrlZ.split(/\r\n?|\n/);
  const after = text.slice(beforeCtrlZ.length).replaceAll('\x1a', '');
  if (after.split(/[\r\n]/).some(hasData)) throw dataAfterCtrlZ(lines.length);
  for (const [index, line] of lines.entries()) checkNoErrorCell(line, index + 1);
  return lines.map((line) => (isFence(line.slice(0, 200).trimStart()) ? '' : line.replace(SLASH_COMMENT, '# ')));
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
