// The session format of "Advanced 2048": docs/formats.md describes it.

import { blaming, checkWhole, InputError, shown } from '../../core/input-error.js';
import type { Field } from '../engine/field.js';
import { listNewTiles, type NewTiles } from '../rules/chance.js';
import { type Board, KEYS, type Key, type Tile } from '../rules/move.js';
import { checkKey, rulesOnBoard } from '../rules/pure-calls.js';
import type { Rules } from '../rules/rules.js';
import { makeSize, type Size, sizeOf } from '../rules/size.js';
import { checkStated, type StatedRules } from '../rules/stated.js';
import { cellText, checkPlacedTile, WALL } from '../rules/tiles.js';
import { wallsOn } from '../rules/walls.js';
import { makeRulesComment } from './rules-comment.js';

/** A move, and what appears after it. */
export interface Move extends NewTiles {
  key: Key;
  /** How many milliseconds the move took, if the recording says. */
  ms?: number;
  /** Another key leads to the same field, and the record does not say which was pressed. Such a move is not judged. */
  ambiguous?: boolean;
}

/** A recorded game: the field at the start, and every move. */
export interface Session {
  board: Board;
  moves: Move[];
  /** The rules that the recording states, or that it was read under. Its walls are on the board. */
  rules?: StatedRules;
  /** The points that the game already had on that field. */
  startScore?: number;
  /** How many times moves were taken back. `moves` holds those that stand. */
  undos?: number;
  /** The game's id and who played it, if the recording says. */
  game?: number | string;
  tester?: string;
  /** Only from a playtest: how the game ended, its place in a campaign, and the seed of its new tiles. */
  ending?: 'won' | 'lost' | 'unfinished';
  level?: number;
  seed?: number;
}

/** Plays a move that is known to be legal. */
export function playMove(field: Field, { key, tile, moreTiles }: Move): void {
  field.slide(KEYS.indexOf(key));
  field.place(tile);
  if (moreTiles) for (const further of moreTiles) field.place(further);
}

/** Writes a session in the judge's layout. Its moves need not be legal, so that a test may hold one that is not. */
export function makeSession(session: Session): string {
  const rules = checkSession(session);
  const lines = session.moves.map((move, at) => blaming(`move ${at + 1}: `, () => makeMove(checkMove(move, rules))));
  return openingOf(session, lines.length) + lines.join('');
}

/** Checks all but the moves themselves, and returns the session's rules. It has no goal unless it states one. */
export function checkSession(session: Session): Rules {
  const rules = rulesOnBoard(session?.board, checkStated(session?.rules ?? {}));
  if (Array.isArray(session.moves)) return rules;
  throw new InputError('a session needs a list of moves');
}

/** Checks that a move is well formed, but not that it is legal. */
export function checkMove(move: Move, { size: { rows, columns }, merge }: Rules): Move {
  checkKey(move?.key);
  if (!Array.isArray(move.moreTiles ?? [])) throw new InputError('moreTiles must be a list of tiles');
  for (const tile of listNewTiles(move)) {
    if (typeof tile?.value === 'object') throw new InputError(`a tile must be a number, not ${shown(tile.value)}`);
    checkPlacedTile(tile?.value, merge);
    checkWhole(tile.row, 'the row', 0, rows - 1);
    checkWhole(tile.column, 'the column', 0, columns - 1);
  }
  return move;
}

/** The lines before the first move. */
export function openingOf({ board, rules }: Omit<Session, 'moves'>, moveCount: number): string {
  const walls = wallsOn(board).map((cell) => ({ ...cell, value: WALL }));
  return makeRulesComment(rules) + makeOpening(sizeOf(board), [...walls, ...tilesOf(board)], moveCount);
}

export function makeOpening(size: Size, tiles: Tile[], moveCount: number): string {
  const side = size.rows === size.columns ? size.rows : makeSize(size);
  return `${[side, tiles.length, ...tiles.map(makeTile), moveCount].join('\n')}\n`;
}

/** Without the walls. */
export function tilesOf(board: Board): Tile[] {
  return board.flatMap((values, row) => values.flatMap((value, column) => (value > 0 ? [{ row, column, value }] : [])));
}

export function makeMove({ key, tile, moreTiles }: Move): string {
  const line = `${key} ${makeTile(tile)}\n`;
  return moreTiles ? line + moreTiles.map((further) => `+ ${makeTile(further)}\n`).join('') : line;
}

/** In words, such as "2 on row 1, column 4, and 4 on row 2, column 2". */
export function describeNewTiles(move: Move): string {
  const named = listNewTiles(move).map(({ value, row, column }) => `${value} on row ${row + 1}, column ${column + 1}`);
  return named.join(', and ');
}

function makeTile({ value, row, column }: Tile): string {
  return `${cellText(value)} ${row + 1} ${column + 1}`;
}
