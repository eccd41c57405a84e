import { LF, ZERO } from '../../core/characters.js';
import { arcadeBonus, type Board, type RuleSet } from '../rules.js';

export interface Setup {
  side: number;
  tank: number;
  burst: number;
  /** Sizes in row order. */
  blobs: ArrayLike<number>;
}

const WALL = -1;

/**
 * A Ten Drops field that runs chains without allocating.
 *
 *     cells    # # # #     The field inside a frame of walls, so a drop needs no bounds check.
 *              # 3 0 #
 *              # 1 4 #     drops    | south ... | north ... | east ... | west ... |
 *              # # # #
 *
 * Drops are lists of cells, not sets, since two with one heading can share a cell. A blob bursts at most once in
 * a chain, so no list outgrows the field.
 */
export class ChainField {
  tank = 0;
  side = 0;
  private width = 0;
  private burst = 0;
  private blobCount = 0;
  private cells = new Int8Array(0);
  private drops = new Int32Array(0);
  /** The cells that burst in this chain, in order. */
  private bursts = new Int32Array(0);
  private burstCount = 0;
  private readonly isArcade: boolean;

  constructor(rules: RuleSet) {
    this.isArcade = rules === 'arcade';
  }

  load({ side, tank, burst, blobs }: Setup): void {
    const width = side + 2;
    if (this.cells.length < width * width) {
      this.cells = new Int8Array(width * width);
      this.bursts = new Int32Array(width * width);
      this.drops = new Int32Array(4 * width * width);
    }
    const cells = this.cells.fill(WALL, 0, width * width);
    let blobCount = 0;
    for (let row = 0; row < side; row++) {
      for (let column = 0; column < side; column++) {
        const size = blobs[row * side + column];
        cells[(row + 1) * width + column + 1] = size;
        blobCount += -size >>> 31;
      }
    }
    this.side = side;
    this.width = width;
    this.tank = tank;
    this.burst = burst;
    this.blobCount = blobCount;
  }

  click(row: number, column: number): void {
    const cell = (row + 1) * this.width + column + 1;
    const size = this.cells[cell];
    if ((size === 0 && !this.isArcade) || this.tank === 0) return;
    if (size === 0) this.blobCount++;
    this.tank--;
    if (size + 1 < this.burst) this.cells[cell] = size + 1;
    else this.runChain(cell);
  }

  board(): Board {
    const { cells, side, width } = this;
    const board: Board = [];
    for (let row = 1; row <= side; row++) {
      const sizes: number[] = [];
      for (let column = 1; column <= side; column++) sizes.push(cells[row * width + column]);
      board.push(sizes);
    }
    return board;
  }

  /** The field as lines of digits, in ASCII. */
  digits(): Uint8Array {
    const { cells, side, width } = this;
    const text = new Uint8Array(side * (side + 1));
    for (let row = 1, at = 0; row <= side; row++) {
      for (let column = 1; column <= side; column++) text[at++] = ZERO + cells[row * width + column];
      text[at++] = LF;
    }
    return text;
  }

  private runChain(origin: number): void {
    const { width } = this;
    const room = width * width;
    this.cells[origin] = 0;
    this.bursts[0] = origin;
    this.burstCount = 1;
    let south = 0;
    let north = 0;
    let east = 0;
    let west = 0;
    for (let launched = 0; launched < this.burstCount || south + north + east + west > 0; ) {
      for (; launched < this.burstCount; launched++) {
        const cell = this.bursts[launched];
        this.drops[south++] = cell;
        this.drops[room + north++] = cell;
        this.drops[2 * room + east++] = cell;
        this.drops[3 * room + west++] = cell;
      }
      south = this.fly(0, south, width);
      north = this.fly(room, north, -width);
      east = this.fly(2 * room, east, 1);
      west = this.fly(3 * room, west, -1);
    }
    this.blobCount -= this.burstCount;
    if (this.isArcade) this.tank += arcadeBonus(this.burstCount, this.blobCount === 0);
  }

  /** Moves one heading's drops a cell on, and returns how many still fly. */
  private fly(list: number, count: number, step: number): number {
    const { cells, drops } = this;
    let kept = list;
    for (let at = list; at < list + count; at++) {
      const cell = drops[at] + step;
      const size = cells[cell];
      if (size === 0) drops[kept++] = cell;
      else if (size + 1 === this.burst) {
        cells[cell] = 0;
        this.bursts[this.burstCount++] = cell;
      } else if (size !== WALL) cells[cell] = size + 1;
    }
    return kept - list;
  }
}
