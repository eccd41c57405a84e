import binary from 'kernel:packed-field';
import { instantiator, type Kernel } from '../../core/kernel.js';
import { leftOver, scaled } from '../../core/random.js';
import { MAX_LINES } from '../../core/text/plain-lines.js';
import { type Odds, tileFor } from '../odds.js';
import type { Board, Tile } from '../rules.js';
import type { Size } from '../size.js';
import { boardOfRanks, type Rank, rankOf } from '../tiles.js';

/** packed-field.as.ts describes each of these. */
export interface FieldKernel extends Kernel {
  allocate(bytes: number): number;
  create(rows: number, columns: number): void;
  clear(): void;
  score(): number;
  topRank(): Rank;
  emptyCells(): number;
  rankAt(row: number, column: number): Rank;
  copyRanks(target: number): void;
  place(row: number, column: number, rank: Rank): void;
  placeOnEmptyCell(emptiesBefore: number, rank: Rank): number;
  legalMoves(): number;
  points(vertical: boolean): number;
  slide(direction: number): void;
  placeAll(records: number, count: number): number;
  playAll(records: number, count: number): number;
}

const instantiate = /* @__PURE__ */ instantiator<FieldKernel>(binary);

/** One tuned 2048 field of any size, whose moves cost time by the tile and not by the cell. */
export class PackedField {
  readonly kernel = instantiate();
  private readonly rankBuffer: Uint8Array;
  private readonly records: Int32Array;

  constructor(readonly size: Size) {
    const { create, allocate, memory } = this.kernel;
    create(size.rows, size.columns);
    const ranks = allocate(size.rows * size.columns);
    const records = allocate(4 * 4 * MAX_LINES);
    this.rankBuffer = new Uint8Array(memory.buffer, ranks, size.rows * size.columns);
    this.records = new Int32Array(memory.buffer, records, 4 * MAX_LINES);
  }

  /** Every cell's rank in row order, valid until the next call. */
  ranks(): Uint8Array {
    this.kernel.copyRanks(this.rankBuffer.byteOffset);
    return this.rankBuffer;
  }

  board(): Board {
    return boardOfRanks(this.ranks(), this.size);
  }

  /** `addRandomTile` for this field, with the word that it would draw. */
  spawn(odds: Odds, word: number): Tile {
    const emptyCells = this.kernel.emptyCells();
    const value = tileFor(odds, leftOver(word, emptyCells));
    const cell = this.kernel.placeOnEmptyCell(scaled(word, emptyCells), rankOf(value));
    const column = cell % this.size.columns;
    return { row: (cell - column) / this.size.columns, column, value };
  }

  /** Places starting tiles, 3 values each as a session has them. Returns how many were legal. */
  placeAll(tiles: Int32Array): number {
    this.records.set(tiles);
    return this.kernel.placeAll(this.records.byteOffset, tiles.length / 3);
  }

  /** Plays moves, 4 values each as a session has them. Returns how many were legal. */
  playAll(moves: Int32Array): number {
    this.records.set(moves);
    return this.kernel.playAll(this.records.byteOffset, moves.length / 4);
  }
}
