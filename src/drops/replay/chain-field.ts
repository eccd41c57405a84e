import instantiate from 'kernel:chain-field';
import { ZERO } from '../../core/text/characters.js';
import { MAX_LINES } from '../../core/text/plain-lines.js';
import type { CaseReader } from '../formats/cases.js';
import type { Board, RuleSet } from '../rules.js';

/** A tuned Ten Drops field, which serves one case after another. */
export class ChainField {
  private readonly kernel = instantiate();
  private readonly clicks: Int32Array;
  /** The buffer through which the kernel takes blobs and gives digits. */
  private readonly bytes: Uint8Array;
  private side = 0;

  constructor(
    readonly largestSide: number,
    rules: RuleSet,
  ) {
    const { create, allocate, memory } = this.kernel;
    create(largestSide, rules === 'arcade');
    const textBytes = largestSide * (largestSide + 1);
    const clicks = allocate(2 * 4 * MAX_LINES);
    const bytes = allocate(textBytes);
    this.clicks = new Int32Array(memory.buffer, clicks, 2 * MAX_LINES);
    this.bytes = new Uint8Array(memory.buffer, bytes, textBytes);
  }

  get tank(): number {
    return this.kernel.tank();
  }

  /** Takes the field of the case that has just been read. */
  start({ side, tank, burst, blobs }: CaseReader): void {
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
}
