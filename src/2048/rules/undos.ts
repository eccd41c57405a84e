// Taking moves back.
import { checkWhole, InputError, shown } from '../../core/input-error.js';
import { grouped } from '../../core/wording.js';
import { makeSize, type Size } from './size.js';

export interface Undos {
  /** How many times in a game moves can be taken back. */
  count: number;
  /** How many moves each time, or all of them if there are fewer. */
  depth: number;
}

/** Rules are compared by identity, so every game without undos has this value. */
export const NO_UNDOS: Undos = { count: 0, depth: 1 };

const MAX_UNDOS = 1_000_000;
const MAX_DEPTH = 1000;
/** A game keeps a byte for each cell of every field that its undos could lead back to. */
const MAX_KEPT_CELLS = 100_000_000;

/** Reads `3`, `3x2` for three undos of two moves each, or `none`. */
export function parseUndos(given: number | string): Undos {
  const [, count, depth = 1] = /^(\d+)(?:[x×](\d+))?$/i.exec(given === 'none' ? '0' : String(given).trim()) ?? [];
  if (count === undefined)
    throw new InputError(`undos are written like 3, or 3x2 to take back 2 moves each time, not ${shown(given)}`);
  const undos = {
    count: checkWhole(Number(count), 'the number of undos', 0, MAX_UNDOS),
    depth: checkWhole(Number(depth), 'the number of moves that an undo takes back', 1, MAX_DEPTH),
  };
  return undos.count > 0 ? undos : NO_UNDOS;
}

export function makeUndos({ count, depth }: Undos): number | string {
  return depth === 1 ? count : `${count}x${depth}`;
}

export function checkUndosFit(undos: Undos, size: Size): Undos {
  const most = Math.floor(MAX_KEPT_CELLS / (size.rows * size.columns));
  if (reachOf(undos) <= most) return undos;
  throw new InputError(
    `on a ${makeSize(size)} field, undos can take back ${grouped(most)} moves in all, not ${grouped(reachOf(undos))}`,
  );
}

/** The most moves that can be taken back in all. */
export function reachOf({ count, depth }: Undos): number {
  return count * depth;
}
