// The fields of one game, as a log brings them. Those that an undo takes back are dropped.

import { InputError } from '../../../core/input-error.js';
import { WALL_RANK } from '../../rules/offsets.js';
import type { Size } from '../../rules/size.js';
import { EMPTY } from '../../rules/tiles.js';
import type { LoggedField } from './fields.js';
import type { LogRecord } from './record.js';
import { onlyAdds } from './steps.js';

export interface BasicMarks {
  time?: number;
  key?: unknown;
}

/** A field, with what the log says of it. Its ranks are kept as a text, which takes a quarter of the memory. */
export type Entry<Marks> = Marks & { line: number; cells: string; sum: number; timeBefore?: number };

export interface LoggedGame<Marks> {
  line: number;
  /** The record that begins it, which may state its rules. */
  first: LogRecord;
  game: string;
  tester: string;
  sizes: Size[];
  /** The fields that stand. */
  entries: Entry<Marks>[];
  undos: number;
  /** The latest field, and when it appeared. */
  last?: LoggedField;
  time?: number;
  fault?: InputError;
  /** What the last record said of a move that would follow it. */
  leftOver?: Marks;
  /** A line at which a key changed nothing. */
  idleKeyLine?: number;
  /** A line at which a new game and an undo could not be told apart. */
  doubtLine?: number;
}

const decoder = new TextDecoder();

/** `marks` becomes the field's entry. */
export function addField<Marks extends BasicMarks>(
  game: LoggedGame<Marks>,
  field: LoggedField,
  line: number,
  marks: Marks,
): void {
  const { entries, last } = game;
  const top = entries.at(-1);
  const cells = decoder.decode(field.ranks);
  if (top?.cells === cells) {
    if (marks.key !== undefined && marks.key !== top.key) game.idleKeyLine ??= line;
    entries[entries.length - 1] = Object.assign(marks, top);
    return;
  }
  if (!last) game.sizes = field.sizes;
  else if (!isOneShape(last, field)) game.fault ??= new InputError('this field has another size than its game', line);
  game.last = field;
  // A log may show a move twice: after its slide, and again with its new tiles.
  if (last && top && top.sum === entries.at(-2)?.sum && onlyAdds(last.ranks, field.ranks)) {
    entries[entries.length - 1] = Object.assign(marks, top, { cells, sum: field.sum });
    return;
  }
  const undone = top && field.sum < top.sum ? movesBackTo(game, field) : 0;
  entries.length -= undone;
  if (undone > 0) game.undos++;
  else entries.push(Object.assign(marks, { line, cells, sum: field.sum, timeBefore: game.time }));
  game.time = marks.time;
}

/** How many moves ago the game had this field, or 0 if it never did. */
export function movesBackTo({ entries }: LoggedGame<unknown>, field: LoggedField): number {
  const cells = decoder.decode(field.ranks);
  const at = entries.findLastIndex((entry) => entry.cells === cells);
  return at < 0 ? 0 : entries.length - 1 - at;
}

export function ranksIn({ cells }: { cells: string }): Uint8Array {
  const ranks = new Uint8Array(cells.length);
  for (let cell = 0; cell < ranks.length; cell++) ranks[cell] = cells.charCodeAt(cell);
  return ranks;
}

/** How many tiles a field holds, or Infinity if one of them is above this rank. */
export function smallTilesOn(ranks: Uint8Array, topRank = 2): number {
  let count = 0;
  for (const rank of ranks) if (rank !== EMPTY && rank !== WALL_RANK) count += rank > topRank ? Infinity : 1;
  return count;
}

/** Whether a field holds only the two smallest tiles. */
export function looksLikeStart(ranks: Uint8Array): boolean {
  return smallTilesOn(ranks) < Infinity;
}

export function isOneShape(one: LoggedField, other: LoggedField): boolean {
  const isShared = ({ rows, columns }: Size) =>
    other.sizes.some((size) => size.rows === rows && size.columns === columns);
  return one.sizes === other.sizes || one.sizes.some(isShared);
}
