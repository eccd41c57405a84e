import { dsvFormat } from 'd3-dsv';
import { InputError } from '../input-error.js';
import type { Input } from './chunks.js';
import { type Line, MAX_TEXT_LENGTH, textLines, tooLong } from './text-lines.js';

/** The comma is tried last, since cells that another delimiter separates may hold commas. */
const DELIMITERS = ['\t', ';', ','];

/** The text of each row of a table. That is a line, or several where a quoted cell holds line ends. */
export function* tableRows(input: Input): Generator<Line, void> {
  let open: Line | undefined;
  for (const { line, text } of textLines(input)) {
    const hasOddQuotes = text.split('"').length % 2 === 0;
    if (open) {
      open.text += `\n${text}`;
      if (open.text.length > MAX_TEXT_LENGTH) throw tooLong(open.line);
      if (!hasOddQuotes) continue;
      yield open;
      open = undefined;
    } else if (hasOddQuotes && /(?:^|[\t;,])"[^"]*$/.test(text.replaceAll('""', ''))) open = { line, text };
    else yield { line, text };
  }
  if (open) throw new InputError('a quote opens on this line and never closes, so the line may be cut off', open.line);
}

/** A row's cells, split at the first delimiter that gives at least `width` of them, or else by spaces. */
export function cellsOfRow(text: string, width: number): string[] {
  let most: string[] = [];
  for (const delimiter of [...DELIMITERS.filter((sign) => text.includes(sign)), ' ']) {
    const plain = delimiter === ' ' ? text.trim().replace(/\s+/g, ' ') : text;
    const [cells = []] = dsvFormat(delimiter).parseRows(plain);
    if (cells.length > most.length) most = cells;
    if (most.length >= width) break;
  }
  return most.map((cell) => cell.trim());
}
