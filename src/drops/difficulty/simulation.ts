// A field on which a model player plays one board over and over.
import type { Random } from '../../core/random.js';
import { EMPTY, type State } from '../rules.js';
import { SteppedField } from '../solver/stepped-field.js';

/** Makes one or more clicks. No player looks at the tank, so one game gives the outcome for every tank. */
export type Player = (simulation: Simulation, random: Random) => void;

/** A game in play. A cell is an index into `sizes`. */
export class Simulation {
  readonly sizes: Int8Array;
  readonly burst: number;
  private readonly start: SteppedField;
  private readonly field: SteppedField;
  private readonly scratch: SteppedField;
  /** The cells that held a blob at the start. No player makes another. */
  private readonly cells: Int32Array;
  /** For each of `cells`, the sum of the odds up to and with it. */
  private readonly oddsUpTo: Float64Array;

  constructor(state: State) {
    [this.start, this.field, this.scratch] = [0, 1, 2].map(() => new SteppedField(state));
    for (const field of [this.start, this.field, this.scratch]) field.restart();
    this.sizes = this.field.sizes;
    this.burst = state.burst;
    this.cells = Int32Array.from(this.sizes.keys()).filter((cell) => this.sizes[cell] > 0);
    this.oddsUpTo = new Float64Array(this.cells.length);
  }

  /** Plays a game, and returns the least tank that would have won it, or Infinity if the board's own tank ran dry. */
  play(player: Player, random: Random): number {
    const { field, start } = this;
    field.copy(start);
    while (field.blobs > 0 && field.tank > 0) player(this, random);
    return field.blobs > 0 ? Number.POSITIVE_INFINITY : field.tankNeeded;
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
    const { scratch, field } = this;
    scratch.copy(field);
    scratch.tank = this.needOf(cell);
    for (let need = scratch.tank; need > 0; need--) scratch.clickAt(cell);
    return field.blobs - scratch.blobs;
  }
}
