import { InputError } from '../../core/input-error.js';
import type { Column } from '../../core/text/plain-lines.js';
import type { RecordReader } from '../../core/text/records.js';
import { counted, quoted } from '../../core/wording.js';
import { PackedField } from '../field/packed-field.js';
import { type Cell, KEYS, type Key, type Tile } from '../rules.js';
import { makeSize, parseSize, type Size } from '../size.js';
import { checkPlacedTile, MAX_PLACED_TILE } from '../tiles.js';
import type { Move } from './session.js';

/** In place of a key, it begins the line of a further tile. */
const PLUS = 0x2b;

/** Reads a session onto a field, since only playing a move shows whether its tile is legal. */
export class SessionReader {
  readonly field: PackedField;
  movesPlayed = 0;
  private readonly size: Size;
  private readonly announcedTiles: number;
  private readonly announcedMoves: number;
  private readonly moveColumns: Column[];
  /** The lines that the latest `playMoves` took at once, and the further tiles that came after those. */
  private latestLines: Int32Array = new Int32Array(0);
  private linesAfter: Int32Array[] = [];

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
    this.moveColumns = [{ characters: `${KEYS.join('')}+` }, ...tileColumns];
    this.placeStartingTiles(tiles, tileColumns);
    this.announcedMoves = this.readCount('moves');
    if (!records.nextBeginsWith(PLUS)) return;
    records.nextRecord('');
    throw records.error('a + line adds a further tile to the move above it, but no move has come yet');
  }

  /** Plays at least one more move and at most `most`, each with all its tiles; false after the last. */
  playMoves(most: number): boolean {
    const { records } = this;
    const left = this.announcedMoves - this.movesPlayed;
    if (left === 0) {
      if (!records.nextRecord('')) return false;
      const announced = `${counted(this.announcedMoves, 'move')} announced, and a file holds one session`;
      throw records.error(`found ${quoted(records.word())} after the last move (${announced})`);
    }
    this.latestLines = this.play(records.plainLines(this.moveColumns, Math.min(left, most)) ?? this.readMove());
    if (this.linesAfter.length > 0) this.linesAfter = [];
    while (records.nextBeginsWith(PLUS)) this.linesAfter.push(this.play(this.readFurtherTile()));
    return true;
  }

  /** Only after `playMoves(1)`. */
  lastMove(): Move {
    const { latestLines, linesAfter } = this;
    const key = String.fromCharCode(latestLines[0]) as Key;
    const tile = tileOfLine(latestLines);
    return linesAfter.length > 0 ? { key, tile, moreTiles: linesAfter.map(tileOfLine) } : { key, tile };
  }

  /** `lines` are 4 values each, and are returned. */
  private play(lines: Int32Array): Int32Array {
    const { records, field } = this;
    const played = field.playAll(lines);
    const hasFailed = 4 * played < lines.length;
    this.movesPlayed += played + Number(hasFailed) - field.furtherTilesMet();
    if (!hasFailed) return lines;
    const failed = lines.subarray(4 * played);
    const cause = whyMoveFails(field, tileOfLine(failed), 1, failed[0] === PLUS);
    throw records.error(`move ${this.movesPlayed} ${cause}`, failed.length / 4 - 1);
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

  private readFurtherTile(): Int32Array {
    const { records } = this;
    records.nextRecord('a further tile needs a +, a value, a row and a column');
    const sign = records.word();
    if (sign !== '+') throw records.error(`a further tile begins with a + and then a space, not ${quoted(sign)}`);
    return Int32Array.of(PLUS, ...this.readTile());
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

function tileOfLine(line: Int32Array): Tile {
  return { row: line[2] - 1, column: line[3] - 1, value: line[1] };
}

/** Why a move cannot stand, if it cannot, once it has slid. The message counts rows and columns from `first`. */
export function whyMoveFails(field: PackedField, cell: Cell, first: number, isFurther: boolean): string | undefined {
  if (field.score() > Number.MAX_SAFE_INTEGER)
    return 'takes the score past 2^53 - 1, the largest that can be given exactly';
  const held = field.tileAt(cell);
  if (held === 0) return undefined;
  const place = `row ${cell.row + first}, column ${cell.column + first}`;
  if (isFurther) return `puts a further tile on ${place}, which already holds a ${held}`;
  return `puts its tile on ${place}, which holds a ${held} after the slide`;
}
