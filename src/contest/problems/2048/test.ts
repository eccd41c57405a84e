import { createField, type Field } from '../../../2048/engine/field.js';
import { type Move, makeMove, makeOpening, tilesOf } from '../../../2048/formats/session.js';
import { type Cell, KEYS, type Key, type Tile } from '../../../2048/rules/move.js';
import { classicOn } from '../../../2048/rules/rules.js';
import type { Size } from '../../../2048/rules/size.js';
import { EMPTY } from '../../../2048/rules/tiles.js';

/** A session that, unlike `Session`, keeps the order of its starting tiles: a solution may wrongly rely on one. */
export interface Test {
  size: Size;
  tiles: Tile[];
  moves: Move[];
}

// The judge's limits.
export const MIN_SIDE = 4;
export const MAX_SIDE = 100;
export const MAX_STARTING_TILE = 1024;
export const MAX_MOVES = 10_000;

export function writeTest({ size, tiles, moves }: Test): string {
  return makeOpening(size, tiles, moves.length) + moves.map(makeMove).join('');
}

/**
 * Makes any list of moves legal, so that shapes and edits need not follow the play. A new tile whose cell is taken
 * goes to a free one, and a move that leaves none free is left out. So are further tiles, which no judge gives.
 */
export function legalised(test: Test): Test {
  return { ...test, moves: play(test).moves };
}

/** The same game, begun after its first `count` moves. */
export function skippedAhead(test: Test, count: number): Test {
  const { field } = play({ ...test, moves: test.moves.slice(0, count) });
  const tiles = tilesOf(field.position(0).board).map((tile) => ({
    ...tile,
    value: Math.min(tile.value, MAX_STARTING_TILE),
  }));
  return legalised({ size: test.size, tiles, moves: test.moves.slice(count) });
}

function play({ size, tiles, moves: wishes }: Test): { field: Field; moves: Move[] } {
  const field = createField(classicOn(size));
  for (const tile of tiles) field.place(tile);
  const moves: Move[] = [];
  for (const { key, tile: wish } of wishes) {
    field.slide(KEYS.indexOf(key));
    // A field that is still full has not changed, so leaving the move out is safe.
    if (field.emptyCells() === 0) continue;
    const tile = field.tileAt(wish) === EMPTY ? wish : { ...wish, ...freeCell(field, key, wish) };
    field.place(tile);
    moves.push({ key, tile });
  }
  return { field, moves };
}

/** After a move, every line with room has a free cell at the end that its tiles moved away from. */
function freeCell(field: Field, key: Key, near: Cell): Cell {
  const { rows, columns } = field.rules.size;
  for (let step = 0; ; step++) {
    const cell =
      key === 'L' || key === 'R'
        ? { row: (near.row + step) % rows, column: key === 'L' ? columns - 1 : 0 }
        : { row: key === 'U' ? rows - 1 : 0, column: (near.column + step) % columns };
    if (field.tileAt(cell) === EMPTY) return cell;
  }
}
