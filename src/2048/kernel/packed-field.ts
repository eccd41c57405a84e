import type { Board, Key } from '../rules.js';
import { type Rank, rankOf, tileOf } from '../tiles.js';

/**
 * A 2048 field whose moves cost time by the tile, not by the cell.
 *
 * It is kept as lines along the axis of the latest move. Of each line only a run is stored: the stretch from its
 * first tile to its last. A slide leaves every run without gaps, and a new tile may stretch one again.
 *
 *     the line     . . . 3 1 2      start 3, length 3
 *     in `cells`   ? 3 1 2 ? ?      stored from `first`; the bytes around a run mean nothing
 *
 * Another move on that axis only changes each `start`, and looks into the few runs that are unsettled: those that
 * took a new tile or had a merge. A move on the other axis deals the tiles out to the crossing lines.
 */
export class PackedField {
  score = 0;
  topRank: Rank = 0;
  tiles = 0;

  protected linesAreRows = true;
  protected lineCount: number;
  protected lineLength: number;
  protected cells: Uint8Array;
  protected readonly first: Int32Array;
  protected readonly start: Int32Array;
  protected readonly length: Int32Array;
  protected readonly unsettled: Uint8Array;

  // For dealing: the other buffer, and per crossing line its next free index and the tile that may still merge.
  private spare: Uint8Array;
  private readonly heads: Int32Array;
  protected readonly mergeable: Uint8Array;

  constructor(
    readonly rows: number,
    readonly columns: number,
  ) {
    const longerSide = Math.max(rows, columns);
    this.lineCount = rows;
    this.lineLength = columns;
    this.cells = new Uint8Array(rows * columns);
    this.spare = new Uint8Array(rows * columns);
    this.first = new Int32Array(longerSide);
    this.start = new Int32Array(longerSide);
    this.length = new Int32Array(longerSide);
    this.heads = new Int32Array(longerSide);
    this.unsettled = new Uint8Array(longerSide);
    this.mergeable = new Uint8Array(longerSide);
  }

  static from(board: Board): PackedField {
    const field = new PackedField(board.length, board[0].length);
    for (let row = 0; row < field.rows; row++) {
      for (let column = 0; column < field.columns; column++) {
        if (board[row][column] !== 0) field.place(row, column, rankOf(board[row][column]));
      }
    }
    return field;
  }

  rankAt(row: number, column: number): Rank {
    const line = this.linesAreRows ? row : column;
    const offset = (this.linesAreRows ? column : row) - this.start[line];
    return offset >= 0 && offset < this.length[line] ? this.cells[this.first[line] + offset] : 0;
  }

  board(): Board {
    const board: Board = [];
    for (let row = 0; row < this.rows; row++) {
      const tiles: number[] = [];
      for (let column = 0; column < this.columns; column++) tiles.push(tileOf(this.rankAt(row, column)));
      board.push(tiles);
    }
    return board;
  }

  /** Puts a tile on an empty cell. */
  place(row: number, column: number, rank: Rank): void {
    const { cells } = this;
    const line = this.linesAreRows ? row : column;
    const place = this.linesAreRows ? column : row;
    const base = line * this.lineLength;
    const length = this.length[line];
    const start = length === 0 ? place : this.start[line];
    const first = this.first[line];
    // With the run stored where it stands in its line, there is room for it to stretch either way.
    if (first > base + start) for (let i = 0; i < length; i++) cells[base + start + i] = cells[first + i];
    if (first < base + start) for (let i = length - 1; i >= 0; i--) cells[base + start + i] = cells[first + i];
    for (let gap = place + 1; gap < start; gap++) cells[base + gap] = 0;
    for (let gap = start + length; gap < place; gap++) cells[base + gap] = 0;
    cells[base + place] = rank;
    this.start[line] = Math.min(start, place);
    this.first[line] = base + this.start[line];
    this.length[line] = Math.max(start + length, place + 1) - this.start[line];
    this.unsettled[line] = 1;
    this.tiles++;
    if (rank > this.topRank) this.topRank = rank;
  }

  /** Plays a move and returns its points. */
  slide(key: Key): number {
    const before = this.score;
    const step = key === 'L' || key === 'U' ? 1 : -1;
    if ((key === 'L' || key === 'R') === this.linesAreRows) this.slideAlong(step);
    else this.dealAcross(step);
    return this.score - before;
  }

  /** `step` leads away from the wall that the tiles move toward. */
  private slideAlong(step: number): void {
    const { start, length, unsettled, lineCount, lineLength } = this;
    for (let line = 0; line < lineCount; line++) {
      if (unsettled[line] !== 0) this.settle(line, step);
      start[line] = step > 0 ? 0 : lineLength - length[line];
    }
  }

  /** Closes a run's gaps and makes its merges, in place. */
  private settle(line: number, step: number): void {
    const { cells } = this;
    const wall = step > 0 ? this.first[line] : this.first[line] + this.length[line] - 1;
    const end = wall + step * this.length[line];
    const tilesBefore = this.tiles;
    let head = wall;
    let mergeable = 0;
    for (let at = wall; at !== end; at += step) {
      const rank = cells[at];
      if (rank === 0) continue;
      if (rank === mergeable) {
        cells[head - step] = this.merge(rank);
        mergeable = 0;
      } else {
        cells[head] = rank;
        mergeable = rank;
        head += step;
      }
    }
    this.first[line] = step > 0 ? wall : head + 1;
    this.length[line] = (head - wall) * step;
    this.unsettled[line] = this.tiles < tilesBefore ? 1 : 0;
  }

  private dealAcross(step: number): void {
    const { cells, spare, first, start, length, heads, mergeable, unsettled, lineCount, lineLength } = this;
    const wall = step > 0 ? 0 : lineCount - 1;
    for (let across = 0; across < lineLength; across++) {
      heads[across] = across * lineCount + wall;
      mergeable[across] = 0;
      unsettled[across] = 0;
    }
    for (let line = wall; line >= 0 && line < lineCount; line += step) {
      const end = first[line] + length[line];
      for (let at = first[line], across = start[line]; at < end; at++, across++) {
        const rank = cells[at];
        if (rank === 0) continue;
        if (rank === mergeable[across]) {
          spare[heads[across] - step] = this.merge(rank);
          mergeable[across] = 0;
          unsettled[across] = 1;
        } else {
          spare[heads[across]] = rank;
          mergeable[across] = rank;
          heads[across] += step;
        }
      }
    }
    for (let across = 0; across < lineLength; across++) {
      const base = across * lineCount;
      const count = step > 0 ? heads[across] - base : base + wall - heads[across];
      length[across] = count;
      start[across] = step > 0 ? 0 : lineCount - count;
      first[across] = base + start[across];
    }
    this.cells = spare;
    this.spare = cells;
    this.lineCount = lineLength;
    this.lineLength = lineCount;
    this.linesAreRows = !this.linesAreRows;
  }

  /** Books the merge of two tiles of `rank`, and returns the rank that they make. */
  private merge(rank: Rank): Rank {
    this.score += tileOf(rank + 1);
    this.tiles--;
    if (rank === this.topRank) this.topRank++;
    return rank + 1;
  }
}
