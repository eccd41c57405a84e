// The moves that lead from one field to another. Fields are ranks in row order.

import { type Memory, withMemories } from '../../../core/kernel.js';
import { range } from '../../../core/lists.js';
import { createField, type Field } from '../../engine/field.js';
import type { MergeRule } from '../../rules/merge.js';
import { KEYS, type Key, type Tile } from '../../rules/move.js';
import { WALL_RANK } from '../../rules/offsets.js';
import { classicOn } from '../../rules/rules.js';
import { MAX_SIDE, MIN_SIDE, type Size } from '../../rules/size.js';
import { EMPTY } from '../../rules/tiles.js';

export const FEWEST_CELLS = MIN_SIDE * MIN_SIDE;

/** One way to get from a field to the next. */
export interface Step {
  key: Key;
  /** The new tiles, which may be none. */
  tiles: Tile[];
  points: number;
  /** The key moved nothing. */
  isBlocked: boolean;
}

// One field serves all readers, since no call here keeps it across a pause.
const memories: Memory[] = [];
let scratch: { field: Field; walls: string } | undefined;

export function stepsBetween(before: Uint8Array, after: Uint8Array, size: Size, merge: MergeRule): Step[] {
  const field = fieldFor(before, size, merge);
  const steps: Step[] = [];
  for (const [direction, key] of KEYS.entries()) {
    field.load(before);
    field.slide(direction);
    const slid = field.ranks();
    if (!onlyAdds(slid, after)) continue;
    const tiles: Tile[] = [];
    let isBlocked = true;
    for (let cell = 0; cell < after.length; cell++) {
      isBlocked &&= slid[cell] === before[cell];
      if (slid[cell] === after[cell]) continue;
      tiles.push({
        row: Math.floor(cell / size.columns),
        column: cell % size.columns,
        value: merge.tileOf(after[cell]),
      });
    }
    steps.push({ key, tiles, points: field.score(), isBlocked });
  }
  return steps;
}

/** Whether every tile of `before` stands unchanged in `after`, and no wall appears. */
export function onlyAdds(before: Uint8Array, after: Uint8Array): boolean {
  for (let cell = 0; cell < after.length; cell++)
    if (before[cell] !== after[cell] && (before[cell] !== EMPTY || after[cell] === WALL_RANK)) return false;
  return true;
}

/** Only new tiles change the sum of a field's tiles, so it grows with each move. */
export function sumOfTiles(ranks: Uint8Array, { tileOf }: MergeRule): number {
  let sum = 0;
  for (const rank of ranks) if (rank !== WALL_RANK) sum += tileOf(rank);
  return sum;
}

/** The sizes that have so many cells, the squarest first. */
export function sizesOf(cells: number): Size[] {
  return range(MIN_SIDE, Math.max(MIN_SIDE, Math.min(cells / MIN_SIDE, MAX_SIDE) + 1))
    .map((rows) => ({ rows, columns: cells / rows }))
    .filter(({ columns }) => Number.isInteger(columns) && columns >= MIN_SIDE && columns <= MAX_SIDE)
    .sort((one, other) => Math.abs(one.rows - one.columns) - Math.abs(other.rows - other.columns));
}

function fieldFor(ranks: Uint8Array, size: Size, merge: MergeRule): Field {
  const cells = ranks.includes(WALL_RANK) ? [...ranks.keys()].filter((cell) => ranks[cell] === WALL_RANK) : [];
  const rules = scratch?.field.rules;
  const isSame = rules?.merge === merge && rules.size.rows === size.rows && rules.size.columns === size.columns;
  if (scratch && isSame && scratch.walls === cells.join()) return scratch.field;
  const walls = cells.map((cell) => ({ row: Math.floor(cell / size.columns), column: cell % size.columns }));
  const changed = { ...classicOn(size), merge, ...(walls.length > 0 && { walls }) };
  scratch = { field: withMemories(memories, () => createField(changed)), walls: cells.join() };
  return scratch.field;
}
