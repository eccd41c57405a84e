import instantiate from 'kernel:chain-field';
import { ZERO } from '../../core/text/characters.js';
import { MAX_LINES } from '../../core/text/plain-lines.js';
import { MAX_THRESHOLDS } from '../bonus.js';
import type { CaseReader } from '../formats/cases.js';
import type { CaseRules } from '../formats/rules-comment.js';
import { type Board, bonusOf } from '../rules.js';

/** The kernel takes this for a step of Infinity. */
const MAX_I32 = 2 ** 31 - 1;

/** A tuned Ten Drops field, which serves one case after another. */
export class ChainField {
  private readonly kernel = instantiate();
  private readonly clicks: Int32Array;
  /** The buffer through which the kernel takes blobs and gives digits. */
  private readonly bytes: Uint8Array;
  private readonly thresholds: Int32Array;
  private side = 0;
  private rules: CaseRules | undefined;

  constructor(readonly largestSide: number) {
    const { create, allocate, memory } = this.kernel;
    create(largestSide);
    const textBytes = largestSide * (largestSide + 1);
    const clicks = allocate(2 * 4 * MAX_LINES);
    const thresholds = allocate(4 * MAX_THRESHOLDS);
    const bytes = allocate(textBytes);
    this.thresholds = new Int32Array(memory.buffer, thresholds, MAX_THRESHOLDS);
    this.clicks = new Int32Array(memory.buffer, clicks, 2 * MAX_LINES);
    this.bytes = new Uint8Array(memory.buffer, bytes, textBytes);
  }

  get tank(): number {
    return this.kernel.tank();
  }

  /** Takes the field of the case that has just been read. */
  start({ side, tank, burst, blobs }: CaseReader, rules: CaseRules): void {
    if (rules !== this.rules) this.setRules(rules);
    this.side = side;
    this.bytes.set(blobs.subarray(0, side * side));
    this.kernel.start(side, tank, burst, this.bytes.byteOffset);
  }

  /** Plays clicks given as a row, a column, a row and so on. */
  clickAll(clicks: Int32Array): void {
    this.clicks.set(clicks);
    this.kernel.clickAll(this.clicks.byteOffset, clicks.length / 2);
  }

  /** The field as lines of ASCII digits, valid until the next call. */
  digits(): Uint8Array {
    this.kernel.writeDigits(this.bytes.byteOffset);
    return this.bytes.subarray(0, this.side * (this.side + 1));
  }

  board(): Board {
    const { side } = this;
    const digits = this.digits();
    const board: Board = [];
    for (let row = 0; row < side; row++) {
      const sizes: number[] = [];
      for (let column = 0; column < side; column++) sizes.push(digits[row * (side + 1) + column] - ZERO);
      board.push(sizes);
    }
    return board;
  }

  private setRules(rules: CaseRules): void {
    const { thresholds, step, forClearing } = bonusOf(rules);
    const list = this.thresholds.byteOffset;
    this.rules = rules;
    this.thresholds.set(thresholds);
    this.kernel.setRules(rules.rules === 'arcade', list, thresholds.length, Math.min(step, MAX_I32), forClearing);
  }
}
