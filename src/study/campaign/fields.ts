// Draws the fields that a campaign chooses among. Walls form symmetric patterns, since scattered ones look like accidents.
import type { Cell } from '../../2048/rules/move.js';
import { makeSize, type Size } from '../../2048/rules/size.js';
import { inRowOrder, liesOn, makeWalls } from '../../2048/rules/walls.js';
import { range } from '../../core/lists.js';
import type { Random } from '../../core/random.js';
import { isConnected, shapeOf } from '../design/wall-layouts.js';
import type { LevelSettings } from './campaign.js';

export type FieldSettings = Pick<LevelSettings, 'size' | 'walls'>;
/** Gives the cells that must be walls if this one is. */
type Symmetry = (cell: Cell, size: Size) => Cell[];

const mirrored = ({ row, column }: Cell, { columns }: Size): Cell => ({ row, column: columns - 1 - column });
const flipped = ({ row, column }: Cell, { rows }: Size): Cell => ({ row: rows - 1 - row, column });
const halfTurned = (cell: Cell, size: Size): Cell => flipped(mirrored(cell, size), size);
const SYMMETRIES: Symmetry[] = [
  (cell, size) => [mirrored(cell, size)],
  (cell, size) => [flipped(cell, size)],
  (cell, size) => [halfTurned(cell, size)],
  (cell, size) => [mirrored(cell, size), flipped(cell, size), halfTurned(cell, size)],
];
const DIAGONAL: Symmetry = ({ row, column }) => [{ row: column, column: row }];
const MOST_WALLS_SHARE = 1 / 3;
const TRIES = 20;

/** Yields fields of each size in turn. No two are the same when turned or mirrored. */
export function* drawWalledFields(sizes: readonly Size[], random: Random): Generator<FieldSettings, void> {
  const shapes = new Set<string>();
  for (let before = -1; shapes.size > before; ) {
    before = shapes.size;
    for (const size of sizes) {
      for (let tried = 0; tried < TRIES; tried++) {
        const walls = drawWalls(size, random);
        const shape = `${makeSize(size)} ${shapeOf(walls, size)}`;
        if (shapes.has(shape) || !leavesGoodField(walls, size)) continue;
        shapes.add(shape);
        yield { size: makeSize(size), walls: makeWalls(walls) };
        break;
      }
    }
  }
}

/** A lone wall needs no symmetry. */
function drawWalls(size: Size, random: Random): Cell[] {
  const { rows, columns } = size;
  const wanted = 1 + random.below(Math.floor(MOST_WALLS_SHARE * rows * columns));
  const symmetries = rows === columns ? [...SYMMETRIES, DIAGONAL] : SYMMETRIES;
  const symmetry = symmetries[random.below(symmetries.length)];
  const walls = new Map<string, Cell>();
  while (walls.size < wanted) {
    const cell = { row: random.below(rows), column: random.below(columns) };
    for (const wall of [cell, ...(wanted > 1 ? symmetry(cell, size) : [])]) walls.set(makeWalls([wall]), wall);
  }
  return [...walls.values()].sort(inRowOrder);
}

/** No cell is shut off or a dead end, and no whole line is walled, which would only make a smaller field. */
function leavesGoodField(walls: Cell[], size: Size): boolean {
  const { rows, columns } = size;
  if (walls.length > MOST_WALLS_SHARE * rows * columns) return false;
  const blocked = new Set(walls.map(({ row, column }) => row * columns + column));
  const isOpen = (row: number, column: number): boolean =>
    liesOn({ row, column }, size) && !blocked.has(row * columns + column);
  const open = range(0, rows).flatMap((row) =>
    range(0, columns).flatMap((column) => (isOpen(row, column) ? { row, column } : [])),
  );
  const exits = ({ row, column }: Cell): number =>
    [-1, 1].flatMap((step) => [isOpen(row + step, column), isOpen(row, column + step)]).filter(Boolean).length;
  return (
    open.every((cell) => exits(cell) > 1) &&
    new Set(open.map(({ row }) => row)).size === rows &&
    new Set(open.map(({ column }) => column)).size === columns &&
    isConnected(blocked, size)
  );
}
