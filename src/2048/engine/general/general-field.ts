import instantiate from 'kernel:general-field';
import { takeMemory } from '../../../core/kernel.js';
import { leftOver, type Random, scaled } from '../../../core/random.js';
import { linesOf } from '../../rules/lines.js';
import type { MergeRule, Rank } from '../../rules/merge.js';
import { type Cell, KEYS, type Position, type Tile } from '../../rules/move.js';
import { tileFor } from '../../rules/odds.js';
import { RANKS, WALL_RANK } from '../../rules/offsets.js';
import type { Rules } from '../../rules/rules.js';
import { boardOfRanks, WALL } from '../../rules/tiles.js';
import * as at from './offsets.js';

/** A Field that plays any rules. */
export class GeneralField {
  private readonly kernel = instantiate({ env: { memory: takeMemory() } });
  // Views of the kernel's memory, which are quicker to read than it is to call.
  private readonly cells: Uint8Array;
  private readonly counts: Int32Array;
  private readonly points: Float64Array;

  readonly slide = this.kernel.slide;
  readonly legalMoves = this.kernel.legalMoves;

  constructor(readonly rules: Rules) {
    const { kernel } = this;
    const { rows, columns } = rules.size;
    const { merged, widestGap } = mergeTable(rules.merge);
    kernel.create(rows, columns, widestGap);
    for (const [direction, key] of KEYS.entries())
      for (const line of linesOf(rules, key)) kernel.addLine(direction, this.indexOf(line[0]), line.length);
    const [{ buffer }, tables] = [kernel.memory, kernel.TABLES.value];
    new Uint8Array(buffer, tables + at.MERGED).set(merged);
    new Float64Array(buffer, tables + at.TILES).set(
      Array.from({ length: RANKS }, (_, rank) => rules.merge.tileOf(rank)),
    );
    this.cells = new Uint8Array(buffer, kernel.cells.value, rows * columns);
    this.counts = new Int32Array(buffer, tables + at.TOP_RANK, 2);
    this.points = new Float64Array(buffer, tables + at.SCORE, 1);
    this.clear();
  }

  clear(): void {
    this.cells.fill(0);
    for (const wall of this.rules.walls) this.cells[this.indexOf(wall)] = WALL_RANK;
    this.counts[0] = this.points[0] = 0;
    this.counts[1] = this.cells.length - this.rules.walls.length;
  }

  load(ranks: Uint8Array, score = 0): void {
    this.clear();
    this.points[0] = score;
    for (let cell = 0; cell < ranks.length; cell++)
      if (ranks[cell] !== 0 && ranks[cell] !== WALL_RANK) this.kernel.place(cell, ranks[cell]);
  }

  place(tile: Tile): void {
    this.kernel.place(this.indexOf(tile), this.rules.merge.rankOf(tile.value));
  }

  spawn(random: Random): Tile {
    const { size, spawn, merge } = this.rules;
    const word = random.word();
    const value = tileFor(spawn, leftOver(word, this.emptyCells()));
    const cell = this.kernel.placeOnEmptyCell(scaled(word, this.emptyCells()), merge.rankOf(value));
    const row = (cell / size.columns) | 0;
    return { row, column: cell - row * size.columns, value };
  }

  spawnSeveral(count: number, random: Random): Tile[] {
    const tiles: Tile[] = [];
    while (tiles.length < count) tiles.push(this.spawn(random));
    return tiles;
  }

  topScoringMoves(): number {
    const points = KEYS.map((_, direction) => this.kernel.points(direction));
    const most = Math.max(...points);
    return (
      this.legalMoves() & points.reduce((set, scored, direction) => set | (Number(scored === most) << direction), 0)
    );
  }

  score(): number {
    return this.points[0];
  }

  topRank(): Rank {
    return this.counts[0];
  }

  emptyCells(): number {
    return this.counts[1];
  }

  tileAt(cell: Cell): number {
    const rank = this.cells[this.indexOf(cell)];
    return rank === WALL_RANK ? WALL : this.rules.merge.tileOf(rank);
  }

  ranks(): Uint8Array {
    return this.cells;
  }

  position(moves: number): Position {
    return { board: boardOfRanks(this.cells, this.rules), score: this.score(), moves };
  }

  private indexOf({ row, column }: Cell): number {
    return row * this.rules.size.columns + column;
  }
}

const mergeTables = new Map<MergeRule, { merged: Uint8Array; widestGap: number }>();

/** What offsets.ts calls MERGED, and the most by which two ranks that merge differ. */
export function mergeTable(merge: MergeRule): { merged: Uint8Array; widestGap: number } {
  const known = mergeTables.get(merge);
  if (known) return known;
  const { tileOf, rankOf, merges } = merge;
  const merged = new Uint8Array(RANKS * RANKS);
  let widestGap = 0;
  for (let one = 1; one < RANKS; one++) {
    for (let other = 1; other < RANKS; other++) {
      if (!merges(tileOf(one), tileOf(other))) continue;
      merged[RANKS * one + other] = rankOf(tileOf(one) + tileOf(other));
      widestGap = Math.max(widestGap, Math.abs(one - other));
    }
  }
  mergeTables.set(merge, { merged, widestGap });
  return { merged, widestGap };
}
