type Cell = string | number | boolean | null | undefined;

/** A line for each item, and a column for each path, such as `games` or `winRate.low`. */
export function csvTable(paths: string[], items: object[]): string {
  return csvLines([paths, ...items.map((item) => paths.map((path) => valueAt(item, path.split('.'))))]);
}

function valueAt(item: object, keys: string[]): Cell {
  return keys.reduce<unknown>((part, key) => (part as Record<string, unknown> | null)?.[key], item) as Cell;
}

export function csvLines(lines: Cell[][]): string {
  return lines.map((cells) => `${cells.map(csvCell).join(',')}\n`).join('');
}

export function csvCell(value: Cell): string {
  if (typeof value !== 'string') return String(value ?? '');
  // A spreadsheet would run text that begins like a formula. The apostrophe keeps it text.
  const inert = /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
