// The shared games of the Android app github.com/andstatus/game2048: docs/storage.md#files-from-apps describes them.

import { blaming, checkWhole, InputError } from '../../core/input-error.js';
import type { JsonValue } from '../../core/text/json-values.js';
import { quoted } from '../../core/wording.js';
import { DOUBLING } from '../rules/merge.js';
import type { Key, Tile } from '../rules/move.js';
import { classicOn } from '../rules/rules.js';
import { checkSize } from '../rules/size.js';
import { MAX_PLACED_TILE } from '../rules/tiles.js';
import type { Move } from './session.js';
import { type PlayerSteps, SessionPlayer } from './session-player.js';

interface Header {
  type: string;
  finalBoard?: { pieces?: unknown };
}

/** The app calls both a move and a new tile a ply. */
interface Ply {
  seconds?: unknown;
  ply?: unknown;
  moves?: { first?: { piece?: unknown; square?: { x?: unknown; y?: unknown } } }[];
}

const APP = 'org.andstatus.game2048';
const TYPE = `${APP}:GameRecord:2`;
const KEY_OF_PLY = new Map<unknown, Key>([
  ['left', 'L'],
  ['right', 'R'],
  ['up', 'U'],
  ['down', 'D'],
]);

export function isAndstatusHeader(value: unknown): boolean {
  const { type } = value as { type?: unknown };
  return typeof type === 'string' && type.startsWith(APP);
}

export function* readAndstatus(header: JsonValue, plies: Iterable<JsonValue>): PlayerSteps {
  const finalRanks = blaming(header.line, () => finalRanksOf(header.value as Header));
  const side = Math.sqrt(finalRanks.length);
  const player = blaming(header.line, () => new SessionPlayer(classicOn(checkSize({ rows: side, columns: side }))));
  let { line } = header;
  for (const turn of turnsOf(plies, side)) {
    const [tile, ...moreTiles] = turn.tiles;
    line = turn.line;
    blaming(line, () => {
      if (!turn.move) for (const start of turn.tiles) player.place(start);
      else if (tile) player.playFromApp({ ...turn.move, tile, ...(moreTiles.length > 0 && { moreTiles }) });
      else throw new InputError(`move ${player.movesPlayed + 1} has no new tile, so a part of the file is missing`);
    });
    yield player;
  }
  if (player.field.ranks().every((rank, cell) => rank === finalRanks[cell])) return;
  const cause = 'the file is cut off, or the game was played under other rules';
  throw new InputError(`after ${player.movesPlayed} moves the field is not the file's finalBoard: ${cause}`, line);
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
  tiles: Tile[];
}

function* turnsOf(plies: Iterable<JsonValue>, side: number): Generator<Turn, void> {
  let turn: Turn = { line: 1, tiles: [] };
  let secondsBefore = 0;
  for (const { line, value } of plies) {
    if (isAndstatusHeader(value)) throw new InputError('a second game begins here, and a file holds one game', line);
    const ply = value as Ply;
    const key = KEY_OF_PLY.get(ply.ply);
    const seconds = typeof ply.seconds === 'number' ? ply.seconds : Number.NaN;
    if (key) {
      yield turn;
      const ms = Math.round(1000 * (seconds - secondsBefore));
      turn = { line, move: ms >= 0 ? { key, ms } : { key }, tiles: [] };
    } else turn.tiles.push(blaming(line, () => newTileOf(ply, side)));
    if (key || !turn.move) secondsBefore = seconds;
  }
  yield turn;
}

function newTileOf({ moves }: Ply, side: number): Tile {
  const { piece, square } = moves?.[0]?.first ?? {};
  if (!square) throw new InputError('this is neither a move (left, right, up or down) nor a new tile');
  return {
    row: checkWhole(square.y, "a new tile's y", 0, side - 1),
    column: checkWhole(square.x, "a new tile's x", 0, side - 1),
    value: DOUBLING.tileOf(checkWhole(piece, "a new tile's piece", 1, DOUBLING.rankOf(MAX_PLACED_TILE))),
  };
}
