// Where model players play a board over and over.
import type { Random } from '../../core/random.js';
import { EMPTY, type State } from '../rules.js';
import { SteppedField } from '../solver/stepped-field.js';

/** Makes one or more clicks. No player looks at the tank, so a game shows what it would have come to with any tank. */
export type Player = (table: Table, random: Random) => void;

/** A game in play. A cell is an index into `sizes`. */
export class Table {
  readonly sizes: Int8Array;
  readonly burst: number;
  private readonly start: SteppedField;
  private readonly field: SteppedField;
  private readonly imagined: SteppedField;
  /** The cells that held a blob at the start. No player makes another. */
  private readonly cells: Int32Array;
  /** For each of `cells`, the sum of the odds up to and with it. */
  private readonly oddsUpTo: Float64Array;
  private lowestTank = 0;

  constructor(state: State) {
    [this.start, this.field, this.imagined] = [0, 1, 2].map(() => new SteppedField(state));
    for (const field of [this.start, this.field, this.imagined]) field.restart();
    this.sizes = this.field.sizes;
    this.burst = state.burst;
    this.cells = Int32Array.from(this.sizes.keys()).filter((cell) => this.sizes[cell] > 0);
    this.oddsUpTo = new Float64Array(this.cells.length);
  }

  /** Plays a game, and returns the least tank that would have seen it through: Infinity if the board's own does not. */
  play(player: Player, random: Random): number {
    const { field, start } = this;
    field.copy(start);
    this.lowestTank = start.tank + 1;
    while (field.blobs > 0 && field.tank > 0) player(this, random);
    return field.blobs > 0 ? Number.POSITIVE_INFINITY : start.tank - this.lowestTank + 1;
  }

  /** Sets the odds for `draw`, by size. */
  weigh(odds: Float64Array): void {
    const { cells, sizes, oddsUpTo } = this;
    let sum = 0;
    for (let at = 0; at < cells.length; at++) {
      sum += odds[sizes[cells[at]]];
      oddsUpTo[at] = sum;
    }
  }

  /** A random blob. */
  draw(random: Random): number {
    const { oddsUpTo } = this;
    const pick = random() * oddsUpTo[oddsUpTo.length - 1];
    let at = 0;
    while (oddsUpTo[at] <= pick) at++;
    return this.cells[at];
  }

  click(cell: number): void {
    if (this.field.tank === 0) return;
    this.lowestTank = Math.min(this.lowestTank, this.field.tank);
    this.field.clickAt(cell);
  }

  clickUntilBurst(cell: number): void {
    for (let need = this.needOf(cell); need > 0; need--) this.click(cell);
  }

  needOf(cell: number): number {
    return this.burst - this.sizes[cell];
  }

  /** The sum of the sizes of the nearest blob in each heading. */
  sizesInSight(cell: number): number {
    const { sizes } = this;
    let sum = 0;
    for (const step of this.field.steps) {
      let other = cell + step;
      while (sizes[other] === EMPTY) other += step;
      sum += Math.max(0, sizes[other]);
    }
    return sum;
  }

  /** How many blobs the chain from this one would burst. */
  foresee(cell: number): number {
    const { imagined, field } = this;
    imagined.copy(field);
    imagined.tank = this.needOf(cell);
    for (let need = imagined.tank; need > 0; need--) imagined.clickAt(cell);
    return field.blobs - imagined.blobs;
  }
}
