import { blaming, InputError } from '../../core/input-error.js';
import { listNewTiles } from '../chance.js';
import { PackedField } from '../field/packed-field.js';
import type { Tile } from '../rules.js';
import { checkSize, makeSize, type Size } from '../size.js';
import { checkPlacedTile } from '../tiles.js';
import { checkMove, checkSession, type Move, type Session, tilesOf } from './session.js';
import { whyMoveFails } from './session-reader.js';

/** Plays moves that are already parsed, as `SessionReader` plays a session's text. */
export class SessionPlayer {
  readonly field: PackedField;
  movesPlayed = 0;
  private latest!: Move;

  /** Its errors count rows and columns from `first`: 1 for a file's reader, and 0 for a program. */
  constructor(
    size: Size,
    private readonly first = 1,
  ) {
    this.field = new PackedField(checkSize(size));
  }

  /** Before the first move. */
  place(tile: Tile): void {
    checkPlacedTile(tile.value);
    this.checkInside(tile, 'a starting tile');
    if (this.field.tileAt(tile) !== 0) throw new InputError(`two starting tiles stand on ${this.placeOf(tile)}`);
    this.field.place(tile);
  }

  play(move: Move): void {
    const { field } = this;
    const name = `move ${++this.movesPlayed}`;
    field.slide(move.key);
    for (const [at, tile] of listNewTiles(move).entries()) {
      checkPlacedTile(tile.value);
      this.checkInside(tile, `the tile of ${name}`);
      const cause = whyMoveFails(field, tile, this.first, at > 0);
      if (cause) throw new InputError(`${name} ${cause}`);
      field.place(tile);
    }
    this.latest = move;
  }

  /** For a file that a program wrote. A lost record may show only some moves later, so the error says so. */
  playWritten(move: Move): void {
    try {
      this.play(move);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${error.message}: a part of the file is missing or changed, here or a few moves before`);
    }
  }

  lastMove(): Move {
    return this.latest;
  }

  private checkInside(tile: Tile, name: string): void {
    const { size } = this.field;
    if (tile.row < size.rows && tile.column < size.columns) return;
    throw new InputError(`${name} is on ${this.placeOf(tile)}, outside the ${makeSize(size)} field`);
  }

  private placeOf({ row, column }: Tile): string {
    return `row ${row + this.first}, column ${column + this.first}`;
  }
}

/** What each form's reader gives: its player before the first move, and again after each move. */
export type Playing = Generator<SessionPlayer, void>;

/** A program may have made the session, so nothing is trusted. */
export function* playSession(session: Session): Playing {
  const size = checkSession(session);
  const player = new SessionPlayer(size, 0);
  for (const tile of tilesOf(session.board)) player.place(tile);
  yield player;
  for (const [at, move] of session.moves.entries()) {
    player.play(blaming(`move ${at + 1}: `, () => checkMove(move, size)));
    yield player;
  }
}
