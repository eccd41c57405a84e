import instantiate from 'kernel:turn-search';
import { chainBonus } from '../bonus.js';
import type { Cell, State } from '../rules.js';
import { isFreeToCut } from './bonus-bounds.js';
import { BLOBS, EARNED, FLOOR, MADE, PAID_BLOB, PAID_CLICKS, SPENT } from './offsets.js';
import type { Blob, Puzzle } from './puzzle.js';

/** The kernel counts a field's clicks in 16 bits. */
export const MAX_BLOBS = 7000;
/** The stack holds this many made blobs at most. A generous bonus allows more, but hardly any search gets that deep. */
const MAX_MADE = 1000;

/** A little more than a `TurnSearch` takes besides its table of dead ends. */
export function stackBytes({ blobs, side }: Puzzle, mostClicks = 0): number {
  const mostMade = Math.min(mostClicks, MAX_MADE);
  const records = mostMade > 0 ? side ** 2 : blobs.length;
  if (records + mostMade > MAX_BLOBS) return Number.POSITIVE_INFINITY;
  return (records + 2 * mostMade + 1) * (12 * records + 50 * side + 400) + 2 ** 17;
}

/** The tuned search. Its calls work on a stack of frames, whose top is the current field. */
export class TurnSearch {
  readonly kernel = instantiate();
  readonly frameBytes: number;
  private readonly blobs: readonly Blob[];
  /** The tank at the start, and the bonus for clearing. */
  private readonly sureDrops: number;
  private view = new Int32Array(0);

  /** With `mostClicks` above 0, it also clicks empty cells. No budget may then allow more clicks than that. */
  constructor(puzzle: Puzzle, mostBytes: number, mostClicks = 0) {
    const { side, state, totalNeed, bonus, mostBonus, countsBonus } = puzzle;
    const { setRules, createBonus, create, memory } = this.kernel;
    const blobs = mostClicks > 0 ? everyCell(state) : puzzle.blobs;
    // A tank that could pay for every click is as good as any larger one.
    setRules(state.burst, Math.min(state.tank, Math.max(totalNeed, mostClicks)), countsBonus);
    const rows = blobs.length + Math.min(mostClicks, MAX_BLOBS) + 1;
    const address = createBonus(rows);
    const table = new Uint16Array(memory.buffer, address, 4 * rows);
    for (let count = 0; count < rows; count++) {
      table[4 * count] = chainBonus(bonus, count);
      table[4 * count + 1] = mostBonus(count);
      table[4 * count + 2] = Number(count <= blobs.length && isFreeToCut(bonus, count));
    }
    const places = create(blobs.length, puzzle.blobs.length, side, Math.min(mostClicks, MAX_MADE), mostBytes);
    new Uint16Array(memory.buffer, places).set(blobs.flatMap(({ row, column, need }) => [row, column, need, 0]));
    this.blobs = blobs;
    this.sureDrops = state.tank + bonus.forClearing;
    this.frameBytes = this.kernel.frameBytes.value;
    this.kernel.restart();
  }

  get blobsLeft(): number {
    return this.header(BLOBS);
  }

  /** The needs of the blobs, less the most drops that could still land on them. */
  get shortfall(): number {
    return this.header(FLOOR) - this.header(SPENT);
  }

  /** The tank, once the top frame's field is clear. */
  get finalTank(): number {
    return this.sureDrops - this.header(SPENT) + this.header(EARNED);
  }

  saveTop(): Int32Array {
    const top = this.kernel.topFrame();
    return this.words.slice(top / 4, (top + this.frameBytes) / 4);
  }

  /** Replaces the bottom frame, which must be the only one. */
  restoreBottom(frame: Int32Array): void {
    this.words.set(frame, this.kernel.bottom.value / 4);
  }

  /** The clicks that lead from the bottom frame to the top one. In each turn, the chain's own click comes last. */
  clicks(): Cell[] {
    const clicks: Cell[] = [];
    const { kernel, frameBytes } = this;
    for (let frame = kernel.bottom.value + frameBytes; frame <= kernel.topFrame(); frame += frameBytes) {
      const paid = this.header(PAID_CLICKS, frame);
      const cells = new Array(paid === MADE ? 1 : Math.abs(paid)).fill(this.blobs[this.header(PAID_BLOB, frame) - 1]);
      clicks.splice(paid > 0 ? -1 : clicks.length, 0, ...cells);
    }
    return clicks;
  }

  private header(offset: number, frame = this.kernel.topFrame()): number {
    return this.words[(frame + offset) / 4];
  }

  /** Growing the memory empties the old view of it. */
  private get words(): Int32Array {
    if (this.view.length === 0) this.view = new Int32Array(this.kernel.memory.buffer);
    return this.view;
  }
}

function everyCell({ board, burst }: State): Blob[] {
  return board.flatMap((sizes, row) => sizes.map((size, column) => ({ row, column, need: size && burst - size })));
}
