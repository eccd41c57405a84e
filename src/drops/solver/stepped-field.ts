// A field for playing clicks in a row. Unlike the replay kernel it takes any landing order, and can stop in the
// middle of a chain, which on the largest fields lasts for seconds.
import { type Bonus, chainBonus } from '../bonus.js';
import { bonusOf, type Cell, EMPTY, type Heading, LANDING_ORDER, type State } from '../rules.js';
import { type Search, SLICE_WORK } from './puzzle.js';

const WALL = -1;
/** Moving a drop by one cell takes about a quarter as long as a landing in the search. */
const WORK_PER_MOVE = 0.25;

/** Cells are in row order, inside a frame of walls, so a heading is a step between two indices. */
export class SteppedField {
  tank = 0;
  blobs = 0;
  /** The least starting tank that would have paid for the clicks so far. */
  tankNeeded = 0;
  private blobsBeforeChain = 0;
  private work = 0;
  /** From a cell to the next in each heading, in landing order. */
  steps: number[] = [];
  readonly sizes: Int8Array;
  private readonly bonus: Bonus;
  private readonly width: number;
  private readonly start: Int8Array;
  /** For each heading in landing order, the cells of its drops in flight, and how many they are. */
  private readonly flying: Int32Array[];
  private readonly counts = new Int32Array(4);
  /** The cells that burst in the last tick, how many they are, and room for those of the next. */
  private bursts: Int32Array;
  private burstCount = 0;
  private nextBursts: Int32Array;

  constructor(private readonly state: State) {
    this.bonus = bonusOf(state);
    this.width = state.board.length + 2;
    this.start = new Int8Array(this.width ** 2).fill(WALL);
    for (const [row, sizes] of state.board.entries()) this.start.set(sizes, (row + 1) * this.width + 1);
    this.sizes = this.start.slice();
    this.flying = LANDING_ORDER.map(() => new Int32Array(this.start.length));
    this.bursts = new Int32Array(this.start.length);
    this.nextBursts = this.bursts.slice();
  }

  restart(order: readonly Heading[] = LANDING_ORDER): void {
    const { width, start } = this;
    this.steps = order.map((heading) => ({ south: width, north: -width, east: 1, west: -1 })[heading]);
    this.sizes.set(start);
    this.tank = this.state.tank;
    this.tankNeeded = 0;
    this.blobs = 0;
    for (let cell = 0; cell < start.length; cell++) if (start[cell] > 0) this.blobs++;
    this.work += WORK_PER_MOVE * start.length;
  }

  /** Copies a field of the same side, which must be between two clicks. */
  copy({ sizes, tank, tankNeeded, blobs }: SteppedField): void {
    this.sizes.set(sizes);
    this.tank = tank;
    this.tankNeeded = tankNeeded;
    this.blobs = blobs;
  }

  sizeAt(cell: Cell): number {
    return this.sizes[this.indexOf(cell)];
  }

  *click(clicked: Cell): Search {
    if (!this.startsChain(this.indexOf(clicked))) return;
    while (this.tick()) if (this.work >= SLICE_WORK) yield this.takeWork();
  }

  /** As `click` without a pause, on a cell of `sizes`. */
  clickAt(cell: number): void {
    if (!this.startsChain(cell)) return;
    while (this.tick());
  }

  /** The work done since it was last taken or yielded. */
  takeWork(): number {
    const { work } = this;
    this.work = 0;
    return work;
  }

  private indexOf({ row, column }: Cell): number {
    return (row + 1) * this.width + column + 1;
  }

  /** Adds a drop from the tank to a cell. True if that bursts it. */
  private startsChain(cell: number): boolean {
    const { burst, rules } = this.state;
    if (this.tank === 0 || (this.sizes[cell] === EMPTY && rules === 'judge')) return false;
    if (this.sizes[cell] === EMPTY) this.blobs++;
    this.tank--;
    this.tankNeeded = Math.max(this.tankNeeded, this.state.tank - this.tank);
    if (++this.sizes[cell] < burst) return false;
    this.blobsBeforeChain = this.blobs;
    this.blobs--;
    this.sizes[cell] = EMPTY;
    this.bursts[0] = cell;
    this.burstCount = 1;
    return true;
  }

  /** False if the chain has ended, and has earned its bonus. */
  private tick(): boolean {
    const { sizes, counts, bursts: launching, burstCount: launches, nextBursts: bursts } = this;
    const { burst } = this.state;
    let burstCount = 0;
    let inFlight = 0;
    let moves = 0;
    for (let heading = 0; heading < 4; heading++) {
      const drops = this.flying[heading];
      const step = this.steps[heading];
      let count = counts[heading];
      for (let at = 0; at < launches; at++) drops[count++] = launching[at];
      let onward = 0;
      for (let at = 0; at < count; at++) {
        const cell = drops[at] + step;
        if (sizes[cell] === EMPTY) drops[onward++] = cell;
        else if (sizes[cell] !== WALL && ++sizes[cell] === burst) {
          sizes[cell] = EMPTY;
          bursts[burstCount++] = cell;
        }
      }
      moves += count + 4;
      counts[heading] = onward;
      inFlight += onward;
    }
    this.work += WORK_PER_MOVE * moves;
    this.bursts = bursts;
    this.nextBursts = launching;
    this.burstCount = burstCount;
    this.blobs -= burstCount;
    if (inFlight + burstCount > 0) return true;
    this.tank += chainBonus(this.bonus, this.blobsBeforeChain - this.blobs);
    if (this.blobs === 0) this.tank += this.bonus.forClearing;
    return false;
  }
}
