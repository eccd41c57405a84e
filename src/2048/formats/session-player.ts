import { blaming, InputError } from '../../core/input-error.js';
import { createField, type Field, isWonOn } from '../engine/field.js';
import { listNewTiles } from '../rules/chance.js';
import { type Cell, KEYS, type Position, type Tile } from '../rules/move.js';
import type { Rules } from '../rules/rules.js';
import { makeSize } from '../rules/size.js';
import { overridden, rulesIfAny, type StatedRules } from '../rules/stated.js';
import { checkPlacedTile, EMPTY, WALL } from '../rules/tiles.js';
import { parseWalls, withWalls } from '../rules/walls.js';
import { checkMove, checkSession, type Move, type Session, tilesOf } from './session.js';

/** Plays a recorded game onto a field, and refuses what is not legal. */
export class SessionPlayer {
  field: Field;
  movesPlayed = 0;
  /** The rules to pass on with the session and its positions. */
  stated: { rules?: StatedRules } = {};
  protected latest!: Move;

  /** Its errors count rows and columns from `first`: 1 for a file's reader, and 0 for a program. */
  constructor(
    rules: Rules,
    private readonly first = 1,
  ) {
    this.field = createField(rules, true);
  }

  /** Places a starting tile. */
  place(tile: Tile): void {
    checkPlacedTile(tile.value, this.field.rules.merge);
    this.checkInside(tile, 'a starting tile');
    const held = this.field.tileAt(tile);
    if (held === WALL) throw new InputError(`a starting tile stands on the wall on ${this.placeOf(tile)}`);
    if (held !== EMPTY) throw new InputError(`two starting tiles stand on ${this.placeOf(tile)}`);
    this.field.place(tile);
  }

  play(move: Move): void {
    const { field } = this;
    this.checkMoveLimit();
    const name = `move ${++this.movesPlayed}`;
    field.slide(KEYS.indexOf(move.key));
    for (const [at, tile] of listNewTiles(move).entries()) {
      checkPlacedTile(tile.value, this.field.rules.merge);
      this.checkInside(tile, `the tile of ${name}`);
      const cause = this.whyMoveFails(tile, at > 0);
      if (cause) throw new InputError(cause);
      field.place(tile);
    }
    this.latest = move;
  }

  /** Plays a move from an app's file. A lost record may cause an error only some moves later, so the error says so. */
  playFromApp(move: Move): void {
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

  position(): Position {
    return { ...this.field.position(this.movesPlayed), ...this.stated };
  }

  /** Refuses a further move in a game that its limit has ended. A game that was won may go on. */
  protected checkMoveLimit(): void {
    const { field, movesPlayed } = this;
    if (movesPlayed === field.rules.moveLimit && !isWonOn(field))
      throw new InputError(`move ${movesPlayed + 1} is past the move limit, at which the game was lost`);
  }

  /** Why the move in hand is illegal, if it is. Call it after the slide, with the cell of one of its new tiles. */
  protected whyMoveFails(cell: Cell, isFurther: boolean): string | undefined {
    const { field, movesPlayed } = this;
    if (field.score() > Number.MAX_SAFE_INTEGER)
      return `move ${movesPlayed} takes the score past 2^53 - 1, the largest that can be given exactly`;
    const held = field.tileAt(cell);
    if (held === EMPTY) return undefined;
    const place = this.placeOf(cell);
    if (isFurther) return `move ${movesPlayed} puts a further tile on ${place}, which already holds a ${nameOf(held)}`;
    return `move ${movesPlayed} puts its tile on ${place}, which holds a ${nameOf(held)} after the slide`;
  }

  private checkInside(tile: Tile, name: string): void {
    const { size } = this.field.rules;
    if (tile.row < size.rows && tile.column < size.columns) return;
    throw new InputError(`${name} is on ${this.placeOf(tile)}, outside the ${makeSize(size)} field`);
  }

  protected placeOf({ row, column }: Cell): string {
    return `row ${row + this.first}, column ${column + this.first}`;
  }
}

export function nameOf(tile: number): string {
  return tile === WALL ? 'wall' : String(tile);
}

/** What each form's reader returns: it yields its player before the first move, and again after each move. */
export type PlayerSteps = Generator<SessionPlayer, void>;

/** A program may have made the session, so nothing is trusted. */
export function* playSession(session: Session): PlayerSteps {
  const { walls, ...stated } = overridden(session.rules);
  checkSession({ ...session, rules: stated });
  const board = withWalls(session.board, parseWalls(walls ?? ''));
  const rules = checkSession({ ...session, board, rules: stated });
  const player = new SessionPlayer(rules, 0);
  player.stated = rulesIfAny(stated);
  for (const tile of tilesOf(session.board)) player.place(tile);
  yield player;
  for (const [at, move] of session.moves.entries()) {
    player.play(blaming(`move ${at + 1}: `, () => checkMove(move, rules)));
    yield player;
  }
}
