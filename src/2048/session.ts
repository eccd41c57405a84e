// The session format of "Advanced 2048": docs/formats.md describes it.
import { InputError } from '../core/input-error.js';
import type { RecordReader } from '../core/records.js';
import { counted, quoted } from '../core/wording.js';
import { type Board, emptyBoard, KEYS, type Key, type Tile } from './rules.js';
import { makeSize, parseSize, type Size } from './size.js';
import { placedTileFault } from './tiles.js';

/** A move, and the tile that appears after it. */
export interface Move {
  key: Key;
  tile: Tile;
}

/** A recorded game: the field at the start, and every move. */
export interface Session {
  board: Board;
  moves: Move[];
}

/** Reads a session's field when it is made, and then its moves one by one. Whoever plays them checks that they are legal. */
export class SessionReader {
  readonly board: Board;
  /** How many moves have been read. */
  movesRead = 0;
  private readonly size: Size;
  private readonly announcedMoves: number;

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
    this.size = size;
    const cells = size.rows * size.columns;
    if (tiles > cells)
      throw records.error(`${tiles} starting tiles announced, but a ${makeSize(size)} field has ${cells} cells`);
    this.board = this.readStartingTiles(tiles);
    this.announcedMoves = this.readCount('moves');
  }

  /** The next move, or undefined after the last. */
  nextMove(): Move | undefined {
    const { records } = this;
    const hasRecord = records.nextRecord('a move needs a key, a value, a row and a column');
    if (this.movesRead === this.announcedMoves) {
      if (!hasRecord) return undefined;
      const announced = `${counted(this.announcedMoves, 'move')} announced, and a file holds one session`;
      throw records.error(`found ${quoted(records.word())} after the last move (${announced})`);
    }
    if (!hasRecord) throw this.endsEarly(this.announcedMoves, 'move', this.movesRead);
    const written = records.word();
    const key = written.toUpperCase() as Key;
    if (!KEYS.includes(key)) throw records.error(`a move must begin with L, R, U or D, not ${quoted(written)}`);
    this.movesRead++;
    return { key, tile: this.readTile() };
  }

  /** Refuses the latest move if its tile's cell is taken after the slide, or if the score is no longer exact. */
  checkMove({ tile }: Move, occupant: number, score: number): void {
    if (score > Number.MAX_SAFE_INTEGER) {
      throw this.records.error(
        `move ${this.movesRead} takes the score past 2^53 - 1, the largest that can be given exactly`,
      );
    }
    if (occupant !== 0) {
      throw this.records.error(
        `move ${this.movesRead} puts its tile on ${cellName(tile)}, which holds a ${occupant} after the slide`,
      );
    }
  }

  private readSize(): Size {
    const text = this.records.word();
    try {
      return parseSize(text);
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

  private readStartingTiles(count: number): Board {
    const board = emptyBoard(this.size.rows, this.size.columns);
    for (let read = 0; read < count; read++) {
      if (!this.records.nextRecord('a tile needs a value, a row and a column'))
        throw this.endsEarly(count, 'starting tile', read);
      const tile = this.readTile();
      const occupant = board[tile.row][tile.column];
      if (occupant !== 0) throw this.records.error(`${cellName(tile)} already holds a ${occupant}`);
      board[tile.row][tile.column] = tile.value;
    }
    return board;
  }

  private readTile(): Tile {
    const { records, size } = this;
    const value = records.number("a tile's value");
    const row = records.number('a row');
    const column = records.number('a column');
    const fault = placedTileFault(value);
    if (fault) throw records.error(fault);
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

/** Writes a session in the judge's layout. */
export function makeSession({ board, moves }: Session): string {
  return makeOpening(board, moves.length) + moves.map(makeMove).join('');
}

/** All that stands above the first move. */
export function makeOpening(board: Board, moveCount: number): string {
  const size = { rows: board.length, columns: board[0].length };
  const tiles = board.flatMap((cells, row) =>
    cells.flatMap((value, column) => (value ? [makeTile({ row, column, value })] : [])),
  );
  return `${[size.rows === size.columns ? size.rows : makeSize(size), tiles.length, ...tiles, moveCount].join('\n')}\n`;
}

export function makeMove({ key, tile }: Move): string {
  return `${key} ${makeTile(tile)}\n`;
}

function makeTile({ value, row, column }: Tile): string {
  return `${value} ${row + 1} ${column + 1}`;
}

function cellName({ row, column }: Tile): string {
  return `row ${row + 1}, column ${column + 1}`;
}
