import instantiate from 'kernel:plain-lines';
import { MAX_CHUNK_BYTES } from './chunks.js';
import { CHARACTER, COLUMN_BYTES, NUMBER, POWER_OF_TWO, SPACE } from './plain-lines-offsets.js';

/** What one value of a plain line must be. A character, which may be a capital or a sign, is read as its code. */
export type Column = { min: number; max: number; powerOfTwo?: true } | { characters: string };

export const MAX_LINES = 1024;
const MAX_COLUMNS = 4;

/** The record reader's tuned path, for the many lines of a long file that are written as the judges write them. */
export class PlainLines {
  /** What the latest scan read, line after line. */
  readonly values: Int32Array;
  private readonly kernel = instantiate();
  private readonly text: Uint8Array;
  private readonly encodedColumns: Int32Array;
  private chunk: Uint8Array | undefined;
  private columns: readonly Column[] = [];

  constructor() {
    const { allocate, memory } = this.kernel;
    const sizes = [COLUMN_BYTES * MAX_COLUMNS, 4 * MAX_COLUMNS * MAX_LINES, MAX_CHUNK_BYTES];
    const [columns, values, text] = sizes.map((bytes) => allocate(bytes));
    this.encodedColumns = new Int32Array(memory.buffer, columns, (COLUMN_BYTES / 4) * MAX_COLUMNS);
    this.values = new Int32Array(memory.buffer, values, MAX_COLUMNS * MAX_LINES);
    this.text = new Uint8Array(memory.buffer, text, MAX_CHUNK_BYTES);
  }

  /** Where in its chunk the latest scan stopped. */
  get end(): number {
    return this.kernel.stoppedAt() - this.text.byteOffset;
  }

  /** From the line end at `from`, reads up to `most` lines that fit `columns`, and returns how many. */
  scan(chunk: Uint8Array, from: number, most: number, columns: readonly Column[]): number {
    if (chunk !== this.chunk) this.text.set(chunk);
    if (columns !== this.columns) this.encodedColumns.set(columns.flatMap(encoded));
    this.chunk = chunk;
    this.columns = columns;
    const text = this.text.byteOffset;
    const described = this.encodedColumns.byteOffset;
    const lines = Math.min(most, MAX_LINES);
    return this.kernel.scan(text + from, text + chunk.length, lines, described, columns.length, this.values.byteOffset);
  }
}

function encoded(column: Column): number[] {
  if ('min' in column) return [column.powerOfTwo ? POWER_OF_TWO : NUMBER, column.min, column.max];
  const halves = [0, 0];
  for (const character of column.characters) {
    const bit = character.charCodeAt(0) - SPACE;
    halves[bit >> 5] |= 1 << (bit & 31);
  }
  return [CHARACTER, ...halves];
}
