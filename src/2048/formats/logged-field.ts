import { InputError } from '../../core/input-error.js';
import { counted } from '../../core/wording.js';
import type { MergeRule } from '../rules/merge.js';
import type { Rules } from '../rules/rules.js';
import { makeSize, type Size } from '../rules/size.js';
import { anyTile, EMPTY, isTile, MAX_PLACED_TILE } from '../rules/tiles.js';
import type { LoggedTime } from './clock.js';

/** One field of a board log, as JSON or a table held it. */
export interface LoggedField {
  line: number;
  /** In row order. */
  cells: number[];
  /** Known only if the log nests its rows. */
  size?: Size;
  time?: LoggedTime;
}

export function shapeOf({ cells, size }: Pick<LoggedField, 'cells' | 'size'>): string {
  return size ? `${counted(size.rows, 'row')} of ${size.columns}` : counted(cells.length, 'cell');
}

export function isCell(cell: number, exponents: boolean, merge: MergeRule): boolean {
  if (exponents) return Number.isInteger(cell) && cell >= 0 && cell <= merge.rankOf(MAX_PLACED_TILE);
  return cell === EMPTY || isTile(cell, merge);
}

export function ranksIn(field: LoggedField, { size, merge }: Rules, exponents: boolean): Uint8Array {
  const { cells } = field;
  if (cells.length !== size.rows * size.columns || (field.size && field.size.rows !== size.rows)) {
    const cause = 'a cell is missing or a new game begins, and a file holds one game';
    throw new InputError(`this field has ${shapeOf(field)}, but the game's size is ${makeSize(size)}: ${cause}`);
  }
  const ranks = new Uint8Array(cells.length);
  for (let at = 0; at < cells.length; at++) {
    if (!isCell(cells[at], exponents, merge)) {
      const wanted = exponents
        ? `an exponent from 0 to ${merge.rankOf(MAX_PLACED_TILE)}`
        : `${anyTile(merge)}, or 0 if empty`;
      throw new InputError(`a cell must hold ${wanted}, not ${cells[at]}`);
    }
    ranks[at] = exponents ? cells[at] : merge.rankOf(cells[at]);
  }
  return ranks;
}
