import { dsvFormat } from 'd3-dsv';
import { type Line, MAX_TEXT_LENGTH, tooLong } from './text-lines.js';

/** A space stands for any run of white space. */
export const SEPARATORS = ['\t', ';', ',', '|', ' '];

/** The text of each row of a table. That is a line, or several where a quoted cell holds line ends. */
export function* tableRows(lines: Iterable<Line>): Generator<Line & { fault?: string }, void> {
  let open: Line | undefined;
  for (const { line, text } of lines) {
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
  if (open) yield { ...open, fault: 'a quote opens on this line and never closes, so the line may be cut off' };
}

export function cellsOfRow(text: string, separator: string): string[] {
  const plain = separator === ' ' ? text.trim().replace(/\s+/g, ' ') : text;
  const cells = plain.includes('"') ? (dsvFormat(separator).parseRows(plain)[0] ?? []) : plain.split(separator);
  return cells.map((cell) => cell.trim());
}
