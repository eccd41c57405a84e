import { blaming, InputError } from '../../core/input-error.js';
import { listNewTiles } from '../chance.js';
import { PackedField } from '../field/packed-field.js';
import { checkPlacedTile, ranksOf } from '../tiles.js';
import { checkMove, checkSession, type Move, type Session } from './session.js';
import { whyMoveFails } from './session-reader.js';

/** Plays a parsed session as `SessionReader` plays its text. A program may have made it, so nothing is trusted. */
export class SessionPlayer {
  readonly field: PackedField;
  movesPlayed = 0;

  constructor(private readonly session: Session) {
    this.field = new PackedField(checkSession(session));
    for (const value of session.board.flat()) if (value) checkPlacedTile(value);
    this.field.load(ranksOf(session.board));
  }

  /** Plays one more move; false after the last. */
  playMoves(): boolean {
    const { field, session } = this;
    if (this.movesPlayed === session.moves.length) return false;
    const name = `move ${++this.movesPlayed}`;
    const move = blaming(`${name}: `, () => checkMove(this.lastMove(), field.size));
    field.slide(move.key);
    for (const [at, tile] of listNewTiles(move).entries()) {
      const cause = whyMoveFails(field, tile, 0, at > 0);
      if (cause) throw new InputError(`${name} ${cause}`);
      field.place(tile);
    }
    return true;
  }

  lastMove(): Move {
    return this.session.moves[this.movesPlayed - 1];
  }
}
