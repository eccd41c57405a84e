// A field for playing clicks in a row. Unlike the replay kernel it takes any landing order, and can stop in the
// middle of a chain, which on the largest fields lasts for seconds.
import { arcadeBonus, type Cell, EMPTY, type Heading, LANDING_ORDER, type State } from '../rules.js';
import { type Search, SLICE_WORK } from './puzzle.js';

const WALL = -1;
/** Moving a drop by one cell takes about a quarter as long as a landing in the search. */
const WORK_PER_MOVE = 0.25;

/** Cells are in row order, inside a frame of walls, so a heading is a step between two indices. */
export class SteppedField {
  tank = 0;
  blobs = 0;
  private work = 0;
  private steps: number[] = [];
  private readonly width: number;
  private readonly start: Int8Array;
  private readonly sizes: Int8Array;
  /** For each heading in landing order, the cells of its drops in flight, and how many they are. */
  private readonly flying: Int32Array[];
  private readonly counts = new Int32Array(4);
  /** The cells that burst in the last tick. */
  private bursts: number[] = [];

  constructor(private readonly state: State) {
    this.width = state.board.length + 2;
    this.start = new Int8Array(this.width ** 2).fill(WALL);
    for (const [row, sizes] of state.board.entries()) this.start.set(sizes, (row + 1) * this.width + 1);
    this.sizes = this.start.slice();
    this.flying = LANDING_ORDER.map(() => new Int32Array(this.start.length));
  }

  restart(order: readonly Heading[] = LANDING_ORDER): void {
    const { width, start } = this;
    this.steps = order.map((heading) => ({ south: width, north: -width, east: 1, west: -1 })[heading]);
    this.sizes.set(start);
    this.tank = this.state.tank;
    this.blobs = 0;
    for (let cell = 0; cell < start.length; cell++) if (start[cell] > 0) this.blobs++;
    this.work += WORK_PER_MOVE * start.length;
  }

  sizeAt(cell: Cell): number {
    return this.sizes[this.indexOf(cell)];
  }

  *click(clicked: Cell): Search {
    const { burst, rules } = this.state;
    const cell = this.indexOf(clicked);
    if (this.tank === 0 || (this.sizes[cell] === EMPTY && rules === 'judge')) return;
    if (this.sizes[cell] === EMPTY) this.blobs++;
    this.tank--;
    if (++this.sizes[cell] < burst) return;
    const before = this.blobs--;
    this.sizes[cell] = EMPTY;
    this.bursts = [cell];
    while (this.tick()) if (this.work >= SLICE_WORK) yield this.takeWork();
    if (rules === 'arcade') this.tank += arcadeBonus(before - this.blobs, this.blobs === 0);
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

  /** False if the chain has ended. */
  private tick(): boolean {
    const { sizes, counts, bursts: launching } = this;
    const { burst } = this.state;
    const bursts: number[] = [];
    let inFlight = 0;
    for (let heading = 0; heading < 4; heading++) {
      const drops = this.flying[heading];
      const step = this.steps[heading];
      let count = counts[heading];
      for (const cell of launching) drops[count++] = cell;
      let onward = 0;
      for (let at = 0; at < count; at++) {
        const cell = drops[at] + step;
        if (sizes[cell] === EMPTY) drops[onward++] = cell;
        else if (sizes[cell] !== WALL && ++sizes[cell] === burst) {
          sizes[cell] = EMPTY;
          bursts.push(cell);
        }
      }
      this.work += WORK_PER_MOVE * (count + 4);
      counts[heading] = onward;
      inFlight += onward;
    }
    this.bursts = bursts;
    this.blobs -= bursts.length;
    return inFlight + bursts.length > 0;
  }
}
