// AssemblyScript. The lines of a field: its rows and its columns, cut at the walls as in rules/lines.ts.
//
// Axis 0 runs along the rows, and axis 1 along the columns. A line is named by the address of its entry in a table.
import { WALL_RANK } from '../../rules/offsets';
import { LINE_BYTES, LINE_LAYER, LINE_LENGTH } from './offsets';

export { LINE_BYTES };

/** The table has the lines of axis 0, and then those of axis 1. */
let table = 0;
let middle = 0;
let end = 0;
export let hasWalls = false;

export function reserveLines(cells: i32): void {
  table = <i32>heap.alloc(2 * cells * LINE_BYTES);
}

/** Fills the table from ranks in row order. */
export function listLines(ranks: i32, rows: i32, columns: i32): void {
  hasWalls = false;
  middle = listAlong(table, ranks, rows, columns, columns, 1);
  end = listAlong(middle, ranks, columns, 1, rows, columns);
}

/** Writes entries from `line` on, and returns the address after the last. */
function listAlong(line: i32, ranks: i32, layers: i32, layerStep: i32, places: i32, step: i32): i32 {
  for (let layer = 0; layer < layers; layer++) {
    for (let place = 0; place < places; place++) {
      const first = layer * layerStep + place * step;
      let length = 0;
      for (; place < places && load<u8>(ranks + first + length * step) !== WALL_RANK; place++) length++;
      if (place < places) hasWalls = true;
      if (length === 0) continue;
      store<i32>(line, first);
      store<u16>(line, length, LINE_LENGTH);
      store<u16>(line, layer, LINE_LAYER);
      line += LINE_BYTES;
    }
  }
  return line;
}

export function linesStart(axis: i32): i32 {
  return axis ? middle : table;
}

export function linesEnd(axis: i32): i32 {
  return axis ? end : middle;
}

/** The line's top or left cell, as an index in row order. */
export function firstOf(line: i32): i32 {
  return load<i32>(line);
}

export function lengthOf(line: i32): i32 {
  return load<u16>(line, LINE_LENGTH);
}

/** The number of the row or column that the line is part of. */
export function layerOf(line: i32): i32 {
  return load<u16>(line, LINE_LAYER);
}
