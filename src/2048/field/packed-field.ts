import instantiate from 'kernel:packed-field';
import { takeMemory } from '../../core/kernel.js';
import { leftOver, type Random, scaled } from '../../core/random.js';
import { MAX_LINES } from '../../core/text/plain-lines.js';
import { type Odds, tileFor } from '../odds.js';
import { type Cell, KEYS, type Key, type Position, type Tile } from '../rules.js';
import type { Size } from '../size.js';
import { boardOfRanks, rankOf, tileOf } from '../tiles.js';

/** One tuned 2048 field of any size, whose moves cost time by the tile and not by the cell. */
export class PackedField {
  private readonly kernel = instantiate({ env: { memory: takeMemory() } });
  private readonly rankBuffer: Uint8Array;
  private readonly records: Int32Array;
  /** For each tile of `spawnSeveral`, its place among the cells that were empty at its turn. */
  private readonly picks: number[] = [];

  // Hot loops call these straight into the kernel.
  readonly clear = this.kernel.clear;
  readonly score = this.kernel.score;
  readonly topRank = this.kernel.topRank;
  readonly emptyCells = this.kernel.emptyCells;
  readonly legalMoves = this.kernel.legalMoves;
  readonly points = this.kernel.points;
  readonly slideToward = this.kernel.slide;
  /** How many of the lines that the latest `playAll` came to were no moves. */
  readonly furtherTilesMet = this.kernel.furtherTilesMet;

  constructor(readonly size: Size) {
    const { create, allocate, memory } = this.kernel;
    create(size.rows, size.columns);
    const ranks = allocate(size.rows * size.columns);
    const records = allocate(4 * 4 * MAX_LINES);
    this.rankBuffer = new Uint8Array(memory.buffer, ranks, size.rows * size.columns);
    this.records = new Int32Array(memory.buffer, records, 4 * MAX_LINES);
  }

  /** Starts anew from these ranks, in row order, with a score of 0. */
  load(ranks: Uint8Array): void {
    const { columns } = this.size;
    this.clear();
    for (let cell = 0; cell < ranks.length; cell++) {
      if (ranks[cell]) this.kernel.place(Math.floor(cell / columns), cell % columns, ranks[cell]);
    }
  }

  slide(key: Key): void {
    this.slideToward(KEYS.indexOf(key));
  }

  /** On an empty cell. */
  place({ row, column, value }: Tile): void {
    this.kernel.place(row, column, rankOf(value));
  }

  /** Adds a random tile, with the draw that chance.ts makes: before the first move, or as the only one after a move. */
  spawn(odds: Odds, random: Random): Tile {
    const word = random.word();
    const emptyCells = this.emptyCells();
    const value = tileFor(odds, leftOver(word, emptyCells));
    return this.tileOn(this.kernel.placeOnEmptyCell(scaled(word, emptyCells), rankOf(value)), value);
  }

  /** The same for all the tiles that follow a move. There must be room for `count`. */
  spawnSeveral(count: number, odds: Odds, random: Random): Tile[] {
    const { picks } = this;
    const room = this.emptyCells();
    const tiles: Tile[] = [];
    // Empty cells are quick to find only in packed runs, so every cell is found before any is filled.
    for (let drawn = 0; drawn < count; drawn++) {
      const word = random.word();
      let emptiesBefore = scaled(word, room - drawn);
      picks[drawn] = emptiesBefore;
      for (let earlier = drawn - 1; earlier >= 0; earlier--) emptiesBefore += Number(picks[earlier] <= emptiesBefore);
      tiles.push(this.tileOn(this.kernel.emptyCell(emptiesBefore), tileFor(odds, leftOver(word, room - drawn))));
    }
    for (const tile of tiles) this.place(tile);
    return tiles;
  }

  tileAt({ row, column }: Cell): number {
    return tileOf(this.kernel.rankAt(row, column));
  }

  /** Every cell's rank in row order, valid until the next call. */
  ranks(): Uint8Array {
    this.kernel.copyRanks(this.rankBuffer.byteOffset);
    return this.rankBuffer;
  }

  /** The field does not count its moves. */
  position(moves = 0): Position {
    return { board: boardOfRanks(this.ranks(), this.size), score: this.score(), moves };
  }

  /** Places starting tiles, 3 values each as a session has them. Returns how many were legal. */
  placeAll(tiles: Int32Array): number {
    this.records.set(tiles);
    return this.kernel.placeAll(this.records.byteOffset, tiles.length / 3);
  }

  /** Plays moves and further tiles, 4 values each as a session has them. Returns how many were legal. */
  playAll(lines: Int32Array): number {
    this.records.set(lines);
    return this.kernel.playAll(this.records.byteOffset, lines.length / 4);
  }

  private tileOn(cell: number, value: number): Tile {
    const column = cell % this.size.columns;
    return { row: (cell - column) / this.size.columns, column, value };
  }
}
