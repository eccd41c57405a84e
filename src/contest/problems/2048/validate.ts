import { createField } from '../../../2048/engine/field.js';
import { DOUBLING } from '../../../2048/rules/merge.js';
import { KEYS, type Key, type Tile } from '../../../2048/rules/move.js';
import { classicOn } from '../../../2048/rules/rules.js';
import { isTile } from '../../../2048/rules/tiles.js';
import type { Input } from '../../../core/text/chunks.js';
import { counted, quoted } from '../../../core/wording.js';
import { StrictLines } from '../../strict-lines.js';
import { MAX_MOVES, MAX_SIDE, MAX_STARTING_TILE, MIN_SIDE } from './test.js';

/** Throws an `InputError` for the first line that breaks the judge's layout, its limits or the rules. */
export function validate(input: Input): void {
  StrictLines.over(input, checkSession);
}

function checkSession(lines: StrictLines): void {
  const side = lines.loneNumber('the field size', MIN_SIDE, MAX_SIDE);
  const field = createField(classicOn({ rows: side, columns: side }));

  /** `when` ends the error for a cell that is taken. */
  const place = (tile: Tile, when: string): void => {
    const held = field.tileAt(tile);
    const cell = `row ${tile.row + 1}, column ${tile.column + 1}`;
    if (held) throw lines.error(`a tile must land on an empty cell, but ${cell} holds a ${held} ${when}`);
    field.place(tile);
  };

  const tiles = lines.loneNumber('the number of starting tiles', 0, side * side);
  for (let count = 1; count <= tiles; count++) {
    const values = lines.values(`starting tile ${count} of ${tiles}`, 3);
    place(readTile(lines, values, side, 'a starting tile', MAX_STARTING_TILE), 'already');
  }

  const moves = lines.loneNumber('the number of moves', 0, MAX_MOVES);
  for (let count = 1; count <= moves; count++) {
    const [key, ...values] = lines.values(`move ${count} of ${moves}`, 4);
    if (!KEYS.includes(key as Key)) throw lines.error(`a move must begin with L, R, U or D, not ${quoted(key)}`);
    field.slide(KEYS.indexOf(key as Key));
    place(readTile(lines, values, side, 'a new tile', 4), `after the slide of move ${count}`);
  }
  lines.expectEnd(`the ${counted(moves, 'move')} announced`);
}

function readTile(lines: StrictLines, values: string[], side: number, what: string, largest: number): Tile {
  const value = lines.number(values[0], what, 2, largest);
  if (!isTile(value, DOUBLING)) throw lines.error(`${what} must be a power of two, not ${value}`);
  const row = lines.number(values[1], 'the row', 1, side) - 1;
  const column = lines.number(values[2], 'the column', 1, side) - 1;
  return { value, row, column };
}
