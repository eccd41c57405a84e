import type { Table } from './html.js';

/** Each paragraph is a list of lines, and an empty one is left out. */
export function joinParagraphs(paragraphs: string[][]): string {
  return paragraphs.flatMap((lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : [])).join('\n');
}

export function wrapped(sentences: string): string {
  return sentences.replace(/(.{1,79})(?: |$)/g, '$1\n').trimEnd();
}

export function bulleted(sentences: string): string {
  return `- ${wrapped(sentences).replaceAll('\n', '\n  ')}`;
}

export function aligned({ headings, rows, labels }: Table, emphasise: (text: string) => string): string[] {
  const widths = headings.map((heading, column) =>
    rows.reduce((width, row) => Math.max(width, row[column].length), heading.length),
  );
  const line = (cells: string[]): string =>
    cells
      .map((cell, column) => (column < labels ? cell.padEnd(widths[column]) : cell.padStart(widths[column])))
      .join('  ');
  return [emphasise(line(headings)), ...rows.map(line)];
}
