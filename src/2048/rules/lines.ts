// Which cells form the lines along which tiles slide.
import type { Cell, Key } from './move.js';
import type { Rules } from './rules.js';

/** The rows or columns of a move, each from the end that its tiles move toward. A wall cuts one into two lines. */
export function* linesOf({ size, walls }: Rules, key: Key): Generator<Cell[], void> {
  const isVertical = key === 'U' || key === 'D';
  const [count, length] = isVertical ? [size.columns, size.rows] : [size.rows, size.columns];
  const blocked = new Set(walls.map(({ row, column }) => row * size.columns + column));
  for (let line = 0; line < count; line++) {
    const parts: Cell[][] = [[]];
    for (let step = 0; step < length; step++) {
      const place = key === 'L' || key === 'U' ? step : length - 1 - step;
      const cell = isVertical ? { row: place, column: line } : { row: line, column: place };
      if (blocked.has(cell.row * size.columns + cell.column)) parts.push([]);
      else parts[parts.length - 1].push(cell);
    }
    yield* parts.filter((cells) => cells.length > 0);
  }
}

/** The ranks on those lines. `ranks` are in row order. */
export function ranksAlong(ranks: Uint8Array, key: Key, rules: Rules): number[][] {
  return Array.from(linesOf(rules, key), (cells) =>
    cells.map(({ row, column }) => ranks[row * rules.size.columns + column]),
  );
}
