import type { Size } from '../../rules/size.js';

/** How many of each run of empty rows or columns are kept. One is enough for tiles to slide and merge as before. */
const KEPT_EMPTY_LINES = 3;

/** Whether a field with so many empty cells can have lines to leave out. */
export function hasLinesToSpare({ rows, columns }: Size, emptyCells: number): boolean {
  return emptyCells >= (KEPT_EMPTY_LINES + 1) * Math.min(rows, columns);
}

/** Copies a field to `target` without most of its empty lines, and returns the size that is left. */
export function squeeze(ranks: Uint8Array, { rows, columns }: Size, target: Uint8Array): Size {
  const usedRows = new Uint8Array(rows);
  const usedColumns = new Uint8Array(columns);
  for (let row = 0, cell = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      if (ranks[cell++] !== 0) usedRows[row] = usedColumns[column] = 1;
    }
  }
  const keptRows = keptLines(usedRows);
  const keptColumns = keptLines(usedColumns);
  let filled = 0;
  for (const row of keptRows) for (const column of keptColumns) target[filled++] = ranks[row * columns + column];
  return { rows: keptRows.length, columns: keptColumns.length };
}

function keptLines(used: Uint8Array): number[] {
  const kept: number[] = [];
  for (let line = 0, emptyRun = 0; line < used.length; line++) {
    emptyRun = used[line] ? 0 : emptyRun + 1;
    if (emptyRun <= KEPT_EMPTY_LINES) kept.push(line);
  }
  return kept;
}
