// The shared games of the Android app github.com/andstatus/game2048: docs/storage.md#files-from-apps describes them.

import { blaming, checkWhole, InputError } from '../../../core/input-error.js';
import type { JsonValue } from '../../../core/text/json-values.js';
import { quoted } from '../../../core/wording.js';
import { createField } from '../../engine/field.js';
import { DOUBLING } from '../../rules/merge.js';
import { emptyCells, KEYS, type Key, type Tile } from '../../rules/move.js';
import { CLASSIC, classicOn, type Rules } from '../../rules/rules.js';
import { checkSize } from '../../rules/size.js';
import { EMPTY, MAX_PLACED_TILE } from '../../rules/tiles.js';
import { type FoundGame, foundGame } from '../found-game.js';
import type { Move, Session } from '../session.js';
import { SessionPlayer } from '../session-player.js';

interface Header {
  type: string;
  finalBoard?: { pieces?: unknown };
}

interface Piece {
  piece?: unknown;
  square?: { x?: unknown; y?: unknown };
}

/** The app calls both a move and a new tile a ply. */
interface Ply {
  seconds?: unknown;
  ply?: unknown;
  moves?: { first?: Piece; second?: Piece }[];
}

const APP = 'org.andstatus.game2048';
const TYPE = `${APP}:GameRecord:2`;
const KEY_OF_PLY = new Map<unknown, Key>([
  ['left', 'L'],
  ['right', 'R'],
  ['up', 'U'],
  ['down', 'D'],
]);
/** More ways than this to put back the tiles that undos dropped are not tried. */
const MOST_WAYS = 2000;

export function isAndstatusHeader(value: unknown): boolean {
  const { type } = Object(value) as { type?: unknown };
  return typeof type === 'string' && type.startsWith(APP);
}

export function* readAndstatus(values: Iterable<JsonValue>): Generator<FoundGame, void> {
  const games: JsonValue[][] = [];
  for (const one of values) {
    if (isAndstatusHeader(one.value)) games.push([]);
    games.at(-1)?.push(one);
  }
  for (const [header, ...plies] of games)
    yield foundGame({ line: header.line }, () => ({ session: sessionOf(header, plies) }));
}

function sessionOf(header: JsonValue, plies: JsonValue[]): Session {
  const finalRanks = blaming(header.line, () => finalRanksOf(header.value as Header));
  const side = Math.sqrt(finalRanks.length);
  const rules = blaming(header.line, () => classicOn(checkSize({ rows: side, columns: side })));
  const [start, ...turns] = turnsOf(plies, side);
  const undos = [start, ...turns].filter(({ tiles }) => tiles.length === 0).length;
  if (undos > 0 && turns.length > 0) restoreTiles([start, ...turns], finalRanks, rules);

  const player = new SessionPlayer(rules);
  for (const tile of start.tiles) blaming(start.line, () => player.place(tile));
  const { board } = player.field.position(0);
  const moves = turns.map(({ line, move, tiles: [tile, ...moreTiles] }, at) => {
    if (!tile) throw new InputError(`move ${at + 1} has no new tile, so a part of the file is missing`, line);
    blaming(line, () => player.playFromApp({ ...(move as Move), tile, ...(moreTiles.length > 0 && { moreTiles }) }));
    return player.lastMove();
  });
  if (player.field.ranks().every((rank, cell) => rank === finalRanks[cell]))
    return { board, moves, ...(undos > 0 && { undos }) };
  const cause = 'the file is cut off, or the game was played under other rules';
  throw new InputError(
    `after ${moves.length} moves the field is not the file's finalBoard: ${cause}`,
    (turns.at(-1) ?? header).line,
  );
}

/**
 * An undo makes the app drop the new tile before it. Every such tile is tried, and the one is put back under which the
 * tiles that later plies move are there, and the game ends on the final board.
 */
function restoreTiles(turns: Turn[], finalRanks: unknown[], rules: Rules): void {
  const field = createField(rules);
  let ways = [{ ranks: new Uint8Array(finalRanks.length), restored: [] as Tile[] }];
  for (const { move, moved, tiles } of turns) {
    const next = new Map<string, (typeof ways)[0]>();
    for (const { ranks, restored } of ways.slice(0, MOST_WAYS)) {
      field.load(ranks);
      if (moved.some((tile) => field.tileAt(tile) !== tile.value)) continue;
      if (move) field.slide(KEYS.indexOf(move.key));
      const slid = field.ranks().slice();
      const anyTile = () =>
        emptyCells(field.position(0).board).flatMap((cell) =>
          CLASSIC.spawn.map(({ tile }) => [{ ...cell, value: tile }]),
        );
      for (const added of tiles.length > 0 ? [tiles] : anyTile()) {
        const after = slid.slice();
        const cellOf = ({ row, column }: Tile): number => row * rules.size.columns + column;
        if (added.some((tile) => slid[cellOf(tile)] !== EMPTY)) continue;
        for (const tile of added) after[cellOf(tile)] = DOUBLING.rankOf(tile.value);
        next.set(after.join(), { ranks: after, restored: added === tiles ? restored : [...restored, ...added] });
      }
    }
    ways = [...next.values()];
  }
  const restored = ways.find(({ ranks }) => ranks.join() === finalRanks.join())?.restored ?? [];
  for (const [at, turn] of turns.filter(({ tiles }) => tiles.length === 0).entries())
    turn.tiles = restored.slice(at, at + 1);
}

function finalRanksOf({ type, finalBoard }: Header): unknown[] {
  if (type !== TYPE)
    throw new InputError(`only ${TYPE} can be read, not ${quoted(type, 60)}; share the game again from a newer app`);
  const pieces = finalBoard?.pieces;
  if (Array.isArray(pieces) && Number.isInteger(Math.sqrt(pieces.length))) return pieces;
  throw new InputError('finalBoard.pieces must list the cells of a square field');
}

interface Turn {
  line: number;
  /** The first turn has no move, and holds the starting tiles. */
  move?: Pick<Move, 'key' | 'ms'>;
  /** The tiles that the move shifted or merged, where they stood before it. */
  moved: Tile[];
  tiles: Tile[];
}

function turnsOf(plies: JsonValue[], side: number): Turn[] {
  const turns: Turn[] = [{ line: 1, moved: [], tiles: [] }];
  let secondsBefore = 0;
  for (const { line, value, fault } of plies) {
    if (fault) throw new InputError(fault, line);
    const { ply, moves, seconds: written } = value as Ply;
    const key = KEY_OF_PLY.get(ply);
    const seconds = typeof written === 'number' ? written : Number.NaN;
    const tileOf = (piece?: Piece): Tile => blaming(line, () => tileIn(piece, side));
    if (key) {
      const ms = Math.round(1000 * (seconds - secondsBefore));
      const pieces = (Array.isArray(moves) ? moves : []).flatMap((one) => [one?.first, one?.second]);
      turns.push({ line, move: ms >= 0 ? { key, ms } : { key }, moved: pieces.filter(Boolean).map(tileOf), tiles: [] });
    } else turns[turns.length - 1].tiles.push(tileOf(moves?.[0]?.first));
    if (key || turns.length === 1) secondsBefore = seconds;
  }
  return turns;
}

function tileIn(written: Piece | undefined, side: number): Tile {
  const { piece, square } = written ?? {};
  if (!square) throw new InputError('this is neither a move (left, right, up or down) nor a new tile');
  return {
    row: checkWhole(square.y, "a tile's y", 0, side - 1),
    column: checkWhole(square.x, "a tile's x", 0, side - 1),
    value: DOUBLING.tileOf(checkWhole(piece, "a tile's piece", 1, DOUBLING.rankOf(MAX_PLACED_TILE))),
  };
}
