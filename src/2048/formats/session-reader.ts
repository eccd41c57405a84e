import { blaming, InputError } from '../../core/input-error.js';
import type { Column } from '../../core/text/plain-lines.js';
import type { RecordReader } from '../../core/text/records.js';
import { counted, quoted } from '../../core/wording.js';
import { createField, type Field } from '../engine/field.js';
import { type Cell, KEYS, type Key, type Tile } from '../rules/move.js';
import { makeSize, parseSize, type Size } from '../rules/size.js';
import { checkStated, overridden, rulesIfAny, type StatedRules } from '../rules/stated.js';
import { checkPlacedTile, EMPTY, MAX_PLACED_TILE, ranksOf, WALL } from '../rules/tiles.js';
import { NO_WALLS, type Walls, wallsOn, withWalls } from '../rules/walls.js';
import { parseRulesComment } from './rules-comment.js';
import type { Move } from './session.js';
import { nameOf, SessionPlayer } from './session-player.js';

type Bulk = NonNullable<Field['bulk']>;

/** A line that begins with + instead of a key adds a further tile to the move above it. */
const PLUS = 0x2b;
/** What a wall may have for its value. */
const WALL_MARKS = ['X', 'x', String(WALL)];

/** Reads a session onto a field, since only playing a move shows whether its tile is legal. */
export class SessionReader extends SessionPlayer {
  private readonly announcedTiles: number;
  private readonly announcedMoves: number;
  private readonly moveColumns: Column[];

  /** Reads up to the first move. The `given` rules override those that the session states. */
  constructor(
    private readonly records: RecordReader,
    given?: StatedRules,
  ) {
    let comment: { rules?: StatedRules; line?: number } = {};
    records.onComment = (text, line) => {
      const rules = blaming(line, () => parseRulesComment(text));
      if (rules) comment = { rules: { ...comment.rules, ...rules }, line };
    };
    const title = records.skipTitles();
    if (!records.nextRecord('a session begins with its field size')) {
      const found = title ? 'only titles (lines that begin with a letter)' : 'no data';
      throw new InputError(
        `no session found: the input holds ${found}, and a session begins with its field size`,
        title?.line ?? 1,
      );
    }
    const [size, tiles] = records.readHeading(() => [readSize(records), readCount(records, 'starting tiles')] as const);
    const cells = size.rows * size.columns;
    if (tiles > cells)
      throw records.error(`${tiles} starting tiles announced, but a ${makeSize(size)} field has ${cells} cells`);
    const { walls: _, ...stated } = overridden(comment.rules, given);
    const rules = blaming(comment.line ?? 'the rules given are not valid: ', () =>
      checkStated(overridden(comment.rules, given)),
    );
    records.onComment = refuseLateRules;
    super({ ...rules, size, walls: NO_WALLS });
    this.stated = rulesIfAny(stated);
    this.announcedTiles = tiles;
    const tileColumns: Column[] = [
      { min: 2, max: MAX_PLACED_TILE, powerOfTwo: true },
      { min: 1, max: size.rows },
      { min: 1, max: size.columns },
    ];
    this.moveColumns = [{ characters: `${KEYS.join('')}+` }, ...tileColumns];
    this.addWalls([...this.placeStartingTiles(tiles, tileColumns), ...rules.walls]);
    this.announcedMoves = readCount(records, 'moves');
    if (!records.nextBeginsWith(PLUS)) return;
    records.nextRecord('');
    throw records.error('a + line adds a further tile to the move above it, but no move has come yet');
  }

  /** Plays 1 to `most` whole moves, or returns false after the last. `lastMove` is valid only if `most` is 1. */
  playMoves(most: number): boolean {
    const { records } = this;
    const left = this.announcedMoves - this.movesPlayed;
    if (left === 0) {
      if (!records.nextRecord('')) return false;
      const announced = `${counted(this.announcedMoves, 'move')} announced, and a file holds one session`;
      throw records.error(`found ${quoted(records.word())} after the last move (${announced})`);
    }
    const toLimit = (this.field.rules.moveLimit ?? Infinity) - this.movesPlayed;
    const wanted = Math.min(left, most, toLimit >= 0 ? toLimit : left);
    const lines = wanted > 0 && this.field.bulk && records.plainLines(this.moveColumns, wanted);
    this.latest = lines ? this.playInBulk(lines) : this.playMove();
    while (records.nextBeginsWith(PLUS)) {
      this.latest.moreTiles ??= [];
      this.latest.moreTiles.push(this.placeNewTile(this.readFurtherTile(), true));
    }
    return true;
  }

  /** `lines` holds a key, a value, a row and a column for each line. Returns the first move. */
  private playInBulk(lines: Int32Array): Move {
    const bulk = this.field.bulk as Bulk;
    const played = bulk.playAll(lines);
    const hasFailed = 4 * played < lines.length;
    this.movesPlayed += played + Number(hasFailed) - bulk.furtherTilesRead();
    if (!hasFailed) return { key: String.fromCharCode(lines[0]) as Key, tile: tileAt(lines, 1) };
    const cause = this.whyMoveFails(tileAt(lines, 4 * played + 1), lines[4 * played] === PLUS);
    throw this.records.error(cause as string, lines.length / 4 - played - 1);
  }

  private playMove(): Move {
    const key = this.readKey();
    const tile = this.readTile();
    blaming(this.records.line, () => this.checkMoveLimit());
    this.movesPlayed++;
    this.field.slide(KEYS.indexOf(key));
    return { key, tile: this.placeNewTile(tile, false) };
  }

  private placeNewTile(tile: Tile, isFurther: boolean): Tile {
    const cause = this.whyMoveFails(tile, isFurther);
    if (cause) throw this.records.error(cause);
    this.field.place(tile);
    return tile;
  }

  /** Returns the walls among them. */
  private placeStartingTiles(count: number, columns: Column[]): Walls {
    const { records, field } = this;
    const walls = new Map<string, Cell>();
    const heldOn = (cell: Cell): number =>
      walls.size > 0 && walls.has(this.placeOf(cell)) ? WALL : field.tileAt(cell);
    const taken = (cell: Cell, linesBack?: number): InputError =>
      records.error(`${this.placeOf(cell)} already holds a ${nameOf(heldOn(cell))}`, linesBack);
    for (let placed = 0; placed < count; ) {
      const tiles = walls.size === 0 && field.bulk && records.plainLines(columns, count - placed);
      if (tiles) {
        const legal = (field.bulk as Bulk).placeAll(tiles);
        if (3 * legal < tiles.length) throw taken(tileAt(tiles, 3 * legal), tiles.length / 3 - legal - 1);
        placed += legal;
        continue;
      }
      if (!records.nextRecord('a tile needs a value, a row and a column'))
        throw this.endsEarly(count, 'starting tile', placed);
      const isWall = WALL_MARKS.some((mark) => records.takesWord(mark));
      const tile = isWall ? this.readCell(WALL) : this.readTile();
      if (heldOn(tile) !== EMPTY) throw taken(tile);
      if (isWall) walls.set(this.placeOf(tile), tile);
      else field.place(tile);
      placed++;
    }
    return [...walls.values()];
  }

  /** A field's walls are fixed when it is made, so the starting tiles move to a new one. */
  private addWalls(walls: Walls): void {
    if (walls.length === 0) return;
    const { rules } = this.field;
    const board = withWalls(this.field.position(0).board, walls);
    this.field = createField({ ...rules, walls: wallsOn(board) });
    this.field.load(ranksOf(board, rules.merge));
  }

  private readKey(): Key {
    const { records } = this;
    if (!records.nextRecord('a move needs a key, a value, a row and a column')) {
      throw this.endsEarly(this.announcedMoves, 'move', this.movesPlayed);
    }
    const written = records.word();
    const key = written.toUpperCase() as Key;
    if (!KEYS.includes(key)) {
      const looksLikeTile = this.movesPlayed === 0 && /^\d/.test(written);
      const hint = looksLikeTile ? ` (are there more starting tiles than the ${this.announcedTiles} announced?)` : '';
      throw records.error(`a move must begin with L, R, U or D, not ${quoted(written)}${hint}`);
    }
    return key;
  }

  private readFurtherTile(): Tile {
    const { records } = this;
    records.nextRecord('a further tile needs a +, a value, a row and a column');
    const sign = records.word();
    if (sign !== '+') throw records.error(`a further tile begins with a + and then a space, not ${quoted(sign)}`);
    return this.readTile();
  }

  private readTile(): Tile {
    const { records } = this;
    const tile = this.readCell(records.number("a tile's value"));
    withLine(records, () => checkPlacedTile(tile.value, this.field.rules.merge));
    return tile;
  }

  private readCell(value: number): Tile {
    const { records } = this;
    const { size } = this.field.rules;
    const row = records.number('a row');
    const column = records.number('a column');
    if (row < 1 || row > size.rows || column < 1 || column > size.columns) {
      throw records.error(
        `row ${row}, column ${column} is outside the ${makeSize(size)} field; rows and columns count from 1`,
      );
    }
    return { row: row - 1, column: column - 1, value };
  }

  private endsEarly(announced: number, noun: string, read: number): InputError {
    return this.records.error(`${counted(announced, noun)} announced, but the input ends after ${read}`);
  }
}

function refuseLateRules(comment: string, line: number): void {
  if (blaming(line, () => parseRulesComment(comment)))
    throw new InputError('this comment states rules, so it must stand at the top of the session', line);
}

function readSize(records: RecordReader): Size {
  const text = records.word();
  return withLine(records, () => parseSize(text));
}

function readCount(records: RecordReader, things: string): number {
  const what = `the number of ${things}`;
  if (!records.nextRecord(what)) throw records.error(`the input ends before ${what}`);
  const count = records.number(what);
  if (count < 0) throw records.error(`${what} must be 0 or more, not ${count}`);
  return count;
}

function withLine<T>(records: RecordReader, check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw records.error((error as InputError).message);
  }
}

/** Reads a value, a row and a column, the last two counted from 1. */
function tileAt(values: Int32Array, at: number): Tile {
  return { row: values[at + 1] - 1, column: values[at + 2] - 1, value: values[at] };
}
