// Draws the layouts of walls that a design chooses among.
import type { Cell } from '../../2048/rules/move.js';
import type { Size } from '../../2048/rules/size.js';
import { makeWalls } from '../../2048/rules/walls.js';
import { range } from '../../core/lists.js';
import type { Random } from '../../core/random.js';

const TRIES = 50;

/**
 * Up to `wanted` layouts, as the setting `walls`. None shuts off a cell or fills half the field, and no two are the same
 * when turned or mirrored.
 */
export function drawLayouts(size: Size, walls: number, wanted: number, random: Random): string[] {
  const cells = size.rows * size.columns;
  const layouts = new Map<string, string>();
  for (let tried = 0; tried < TRIES && layouts.size < wanted && 2 * walls < cells; tried++) {
    const drawn = new Set<number>();
    while (drawn.size < walls) drawn.add(random.below(cells));
    const layout = [...drawn]
      .sort((one, other) => one - other)
      .map((cell) => ({ row: Math.floor(cell / size.columns), column: cell % size.columns }));
    if (isConnected(drawn, size)) layouts.set(shapeOf(layout, size), makeWalls(layout));
  }
  return [...layouts.values()];
}

export function isConnected(walls: Set<number>, { rows, columns }: Size): boolean {
  const open = range(0, rows * columns).filter((cell) => !walls.has(cell));
  const reached = new Set([open[0]]);
  for (const cell of reached) {
    const across = [cell - 1, cell + 1].filter((next) => Math.floor(next / columns) === Math.floor(cell / columns));
    for (const next of [...across, cell - columns, cell + columns])
      if (next >= 0 && next < rows * columns && !walls.has(next)) reached.add(next);
  }
  return reached.size === open.length;
}

/** The same text for a layout in each of its orientations. */
export function shapeOf(layout: Cell[], { rows, columns }: Size): string {
  const orientations = range(0, rows === columns ? 8 : 4).map((turn) =>
    layout.map(({ row, column }) => {
      const place = [turn & 1 ? rows - 1 - row : row, turn & 2 ? columns - 1 - column : column];
      return String(turn & 4 ? place.reverse() : place);
    }),
  );
  return orientations.map((places) => places.sort().join(' ')).sort()[0];
}
