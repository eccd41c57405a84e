import instantiate from 'kernel:packed-field';
import { takeMemory } from '../../../core/kernel.js';
import { leftOver, type Random, scaled } from '../../../core/random.js';
import { MAX_LINES } from '../../../core/text/plain-lines.js';
import type { Cell, Position, Tile } from '../../rules/move.js';
import { tileFor } from '../../rules/odds.js';
import type { Rules } from '../../rules/rules.js';
import { boardOfRanks } from '../../rules/tiles.js';

/** Sets of moves. */
const ACROSS = 0b0011;
const VERTICAL = 0b1100;

/** A Field for doubling tiles without walls. A move's time depends on the number of tiles, not of cells. */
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
  readonly slide = this.kernel.slide;

  readonly bulk = {
    /** Places starting tiles, 3 values each as a session has them. Returns how many were legal. */
    placeAll: (tiles: Int32Array): number => {
      this.records.set(tiles);
      return this.kernel.placeAll(this.records.byteOffset, tiles.length / 3);
    },
    /** Plays moves and further tiles, 4 values each as a session has them. Returns how many were legal. */
    playAll: (lines: Int32Array): number => {
      this.records.set(lines);
      return this.kernel.playAll(this.records.byteOffset, lines.length / 4);
    },
    /** How many of the lines that the latest `playAll` read were further tiles, not moves. */
    furtherTilesRead: this.kernel.furtherTilesRead,
  };

  constructor(readonly rules: Rules) {
    const { rows, columns } = rules.size;
    const { create, allocate, memory } = this.kernel;
    create(rows, columns);
    const ranks = allocate(rows * columns);
    const records = allocate(4 * 4 * MAX_LINES);
    this.rankBuffer = new Uint8Array(memory.buffer, ranks, rows * columns);
    this.records = new Int32Array(memory.buffer, records, 4 * MAX_LINES);
  }

  load(ranks: Uint8Array, score = 0): void {
    const { columns } = this.rules.size;
    this.clear();
    this.kernel.setScore(score);
    for (let cell = 0; cell < ranks.length; cell++) {
      if (ranks[cell]) this.kernel.place(Math.floor(cell / columns), cell % columns, ranks[cell]);
    }
  }

  topScoringMoves(): number {
    // When tiles double, opposite moves always score alike.
    const lead = this.kernel.points(false) - this.kernel.points(true);
    return lead === 0 ? this.legalMoves() : lead > 0 ? ACROSS : VERTICAL;
  }

  place({ row, column, value }: Tile): void {
    this.kernel.place(row, column, this.rules.merge.rankOf(value));
  }

  spawn(random: Random): Tile {
    const word = random.word();
    const emptyCells = this.emptyCells();
    const value = tileFor(this.rules.spawn, leftOver(word, emptyCells));
    return this.tileOn(this.kernel.placeOnEmptyCell(scaled(word, emptyCells), this.rules.merge.rankOf(value)), value);
  }

  spawnSeveral(count: number, random: Random): Tile[] {
    const { picks } = this;
    const room = this.emptyCells();
    const tiles: Tile[] = [];
    // Empty cells are quick to find only in packed runs, so every cell is found before any is filled.
    for (let drawn = 0; drawn < count; drawn++) {
      const word = random.word();
      let emptiesBefore = scaled(word, room - drawn);
      picks[drawn] = emptiesBefore;
      for (let earlier = drawn - 1; earlier >= 0; earlier--) emptiesBefore += Number(picks[earlier] <= emptiesBefore);
      tiles.push(
        this.tileOn(this.kernel.emptyCell(emptiesBefore), tileFor(this.rules.spawn, leftOver(word, room - drawn))),
      );
    }
    for (const tile of tiles) this.place(tile);
    return tiles;
  }

  tileAt({ row, column }: Cell): number {
    return this.rules.merge.tileOf(this.kernel.rankAt(row, column));
  }

  ranks(): Uint8Array {
    this.kernel.copyRanks(this.rankBuffer.byteOffset);
    return this.rankBuffer;
  }

  position(moves: number): Position {
    return { board: boardOfRanks(this.ranks(), this.rules), score: this.score(), moves };
  }

  private tileOn(cell: number, value: number): Tile {
    const column = cell % this.rules.size.columns;
    return { row: (cell - column) / this.rules.size.columns, column, value };
  }
}
