import { InputError } from '../../core/input-error.js';
import type { Column } from '../../core/text/plain-lines.js';
import type { RecordReader } from '../../core/text/records.js';
import { counted, quoted } from '../../core/wording.js';
import { PackedField } from '../field/packed-field.js';
import { type Cell, KEYS, type Key } from '../rules.js';
import { makeSize, parseSize, type Size } from '../size.js';
import { checkPlacedTile, MAX_PLACED_TILE } from '../tiles.js';
import type { Move } from './session.js';

/** Reads a session onto a field, since only playing a move shows whether its tile is legal. */
export class SessionReader {
  readonly field: PackedField;
  movesPlayed = 0;
  private readonly size: Size;
  private readonly announcedTiles: number;
  private readonly announcedMoves: number;
  private readonly moveColumns: Column[];
  private latestMoves: Int32Array = new Int32Array(0);

  /** Reads up to the first move. */
  constructor(private readonly records: RecordReader) {
    const title = records.skipTitles();
    if (!records.nextRecord('a session begins with its field size')) {
      const found = title ? 'only titles (lines that begin with a letter)' : 'no data';
      throw new InputError(
        `no session found: the input holds ${found}, and a session begins with its field size`,
        title?.line ?? 1,
      );
    }
    const [size, tiles] = records.readHeading(() => [this.readSize(), this.readCount('starting tiles')] as const);
    const cells = size.rows * size.columns;
    if (tiles > cells)
      throw records.error(`${tiles} starting tiles announced, but a ${makeSize(size)} field has ${cells} cells`);
    this.size = size;
    this.announcedTiles = tiles;
    this.field = new PackedField(size);
    const tileColumns: Column[] = [
      { min: 2, max: MAX_PLACED_TILE, powerOfTwo: true },
      { min: 1, max: size.rows },
      { min: 1, max: size.columns },
    ];
    this.moveColumns = [{ letters: KEYS.join('') }, ...tileColumns];
    this.placeStartingTiles(tiles, tileColumns);
    this.announcedMoves = this.readCount('moves');
  }

  /** Plays at least one more move and at most `most`; false after the last. */
  playMoves(most: number): boolean {
    const { records, field } = this;
    const left = this.announcedMoves - this.movesPlayed;
    if (left === 0) {
      if (!records.nextRecord('')) return false;
      const announced = `${counted(this.announcedMoves, 'move')} announced, and a file holds one session`;
      throw records.error(`found ${quoted(records.word())} after the last move (${announced})`);
    }
    const moves = records.plainLines(this.moveColumns, Math.min(left, most)) ?? this.readMove();
    const played = field.playAll(moves);
    this.movesPlayed += played;
    this.latestMoves = moves;
    if (4 * played === moves.length) return true;
    const [row, column] = moves.subarray(4 * played + 2);
    const cause = whyMoveFails(field, { row: row - 1, column: column - 1 }, 1);
    throw records.error(`move ${this.movesPlayed + 1} ${cause}`, moves.length / 4 - played - 1);
  }

  lastMove(): Move {
    const [key, value, row, column] = this.latestMoves.subarray(-4);
    return { key: String.fromCharCode(key) as Key, tile: { row: row - 1, column: column - 1, value } };
  }

  private readSize(): Size {
    const text = this.records.word();
    return this.onRecord(() => parseSize(text));
  }

  private onRecord<T>(check: () => T): T {
    try {
      return check();
    } catch (error) {
      throw this.records.error((error as InputError).message);
    }
  }

  private readCount(things: string): number {
    const what = `the number of ${things}`;
    if (!this.records.nextRecord(what)) throw this.records.error(`the input ends before ${what}`);
    const count = this.records.number(what);
    if (count < 0) throw this.records.error(`${what} must be 0 or more, not ${count}`);
    return count;
  }

  private placeStartingTiles(count: number, columns: Column[]): void {
    const { records } = this;
    for (let placed = 0; placed < count; ) {
      let tiles = records.plainLines(columns, count - placed);
      if (!tiles) {
        if (!records.nextRecord('a tile needs a value, a row and a column'))
          throw this.endsEarly(count, 'starting tile', placed);
        tiles = Int32Array.from(this.readTile());
      }
      const legal = this.field.placeAll(tiles);
      placed += legal;
      if (3 * legal === tiles.length) continue;
      const [row, column] = tiles.subarray(3 * legal + 1);
      throw records.error(
        `row ${row}, column ${column} already holds a ${this.field.tileAt({ row: row - 1, column: column - 1 })}`,
        tiles.length / 3 - legal - 1,
      );
    }
  }

  private readMove(): Int32Array {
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
    return Int32Array.of(key.charCodeAt(0), ...this.readTile());
  }

  private readTile(): [value: number, row: number, column: number] {
    const { records, size } = this;
    const value = records.number("a tile's value");
    const row = records.number('a row');
    const column = records.number('a column');
    this.onRecord(() => checkPlacedTile(value));
    if (row < 1 || row > size.rows || column < 1 || column > size.columns) {
      throw records.error(
        `row ${row}, column ${column} is outside the ${makeSize(size)} field; rows and columns count from 1`,
      );
    }
    return [value, row, column];
  }

  private endsEarly(announced: number, noun: string, read: number): InputError {
    return this.records.error(`${counted(announced, noun)} announced, but the input ends after ${read}`);
  }
}

/** Why a move cannot stand, if it cannot, once it has slid. The message counts rows and columns from `first`. */
export function whyMoveFails(field: PackedField, cell: Cell, first: number): string | undefined {
  if (field.score() > Number.MAX_SAFE_INTEGER)
    return 'takes the score past 2^53 - 1, the largest that can be given exactly';
  const held = field.tileAt(cell);
  if (held === 0) return undefined;
  return `puts its tile on row ${cell.row + first}, column ${cell.column + first}, which holds a ${held} after the slide`;
}
