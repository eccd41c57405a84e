import { blaming, checkWhole, InputError } from '../../core/input-error.js';
import { PackedField } from '../field/packed-field.js';
import type { Move, Session } from '../formats/session.js';
import { whyMoveFails } from '../formats/session-reader.js';
import { checkBoard, checkKey } from '../game.js';
import type { Tile } from '../rules.js';
import { checkPlacedTile, ranksOf } from '../tiles.js';

/** Plays a parsed session as `SessionReader` plays its text. A program may have made it, so nothing is trusted. */
export class SessionPlayer {
  readonly field: PackedField;
  movesPlayed = 0;

  constructor(private readonly session: Session) {
    this.field = new PackedField(checkBoard(session.board));
    if (!Array.isArray(session.moves)) throw new InputError('a session needs a list of moves');
    for (const value of session.board.flat()) if (value) checkPlacedTile(value);
    this.field.load(ranksOf(session.board));
  }

  /** Plays one more move; false after the last. */
  playMoves(): boolean {
    const { field, session } = this;
    if (this.movesPlayed === session.moves.length) return false;
    const name = `move ${++this.movesPlayed}`;
    const { key, tile, moreTiles = [] } = this.lastMove() ?? {};
    blaming(`${name}: `, () => field.slide(checkKey(key)));
    if (!Array.isArray(moreTiles)) throw new InputError(`${name}: moreTiles must be a list of tiles`);
    this.place(tile, name, false);
    for (const further of moreTiles) this.place(further, name, true);
    return true;
  }

  lastMove(): Move {
    return this.session.moves[this.movesPlayed - 1];
  }

  /** `name` is that of its move. */
  private place(tile: Tile, name: string, isFurther: boolean): void {
    const { field } = this;
    blaming(`${name}: `, () => {
      checkPlacedTile(tile?.value);
      checkWhole(tile.row, 'the row', 0, field.size.rows - 1);
      checkWhole(tile.column, 'the column', 0, field.size.columns - 1);
    });
    const cause = whyMoveFails(field, tile, 0, isFurther);
    if (cause) throw new InputError(`${name} ${cause}`);
    field.place(tile);
  }
}
