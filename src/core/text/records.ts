import { checkOptions, InputError } from '../input-error.js';
import { counted, quoted } from '../wording.js';
import {
  beginsWithLetter,
  COMMA,
  CR,
  CTRL_Z,
  decoded,
  endsLine,
  HASH,
  isBinary,
  isCapital,
  isDigit,
  isFence,
  LF,
  SPACE,
  separatorLength,
  utf8Length,
  withoutPadding,
  ZERO,
} from './characters.js';
import { dataAfterCtrlZ, type Input, notText, textChunks } from './chunks.js';
import { commaHint, parseWhole } from './numerals.js';
import { type Column, PlainLines } from './plain-lines.js';

/** A line that was skipped as a title. */
export interface Title {
  line: number;
  text: string;
}

export interface ReadOptions {
  /** Called for each skipped title, since a title could hide data. */
  onTitle?: (title: Title) => void;
}

const BACKTICK = 0x60;
const TILDE = 0x7e;
/** More digits than this may not fit a small integer, and take the slow path. */
const QUICK_DIGITS = 9;
/** For fewer lines than this, starting the scanner takes longer than reading them without it. */
const WORTH_A_SCANNER = 8;
const MAX_COMMENT_BYTES = 2 ** 16;

/**
 * Reads records of values from text as people save it, one chunk at a time. Several records may share a line,
 * but none spans two. Call `nextRecord`, then take its values with `number`, `word` or `digits`.
 */
export class RecordReader {
  /** The line of the latest record, counted from 1. At the end of the input, the last line that held data. */
  line = 1;
  /** Called with each comment that has a line to itself. */
  onComment?: (text: string, line: number) => void;

  private readonly chunks: Generator<Uint8Array, void>;
  private bytes: Uint8Array = new Uint8Array(0);
  private at = 0;
  private lineAtCursor = 1;
  private lineHasData = false;
  private recordSharesLine = false;
  private valuesInRecord = 0;
  private valueStart = 0;
  private layout = '';
  private scanner: PlainLines | undefined;
  /** The latest digits that look like `1,024`, kept to explain an error on their line. */
  private grouped: Title | undefined;

  private readonly options: ReadOptions;

  constructor(input: Input, options?: ReadOptions) {
    this.options = checkOptions(options);
    this.chunks = textChunks(input);
  }

  /** Moves to the next record; false if the input has ended. `layout` says what it holds, should a value be missing. */
  nextRecord(layout: string): boolean {
    if (this.at + 1 < this.bytes.length && this.bytes[this.at] === LF && isDigit(this.bytes[this.at + 1])) {
      this.at++;
      this.lineAtCursor++;
      this.lineHasData = false;
    } else if (!this.skipToValue()) return false;
    this.line = this.lineAtCursor;
    this.recordSharesLine = this.lineHasData;
    this.lineHasData = true;
    this.valuesInRecord = 0;
    this.layout = layout;
    return true;
  }

  /** Whether a record follows whose first character is this sign. */
  nextBeginsWith(sign: number): boolean {
    const { bytes } = this;
    // Where a line plainly follows, the cursor stays on the line end, from which `plainLines` starts.
    const lineEnd = bytes[this.at] === CR ? this.at + 1 : this.at;
    if (lineEnd + 1 < bytes.length && bytes[lineEnd] === LF) {
      const first = bytes[lineEnd + 1];
      if (first === sign || isCapital(first)) return first === sign;
    }
    return this.skipToValue() && this.bytes[this.at] === sign;
  }

  /** Skips the lines ahead that begin with a letter, and returns the last of them. */
  skipTitles(): Title | undefined {
    let title: Title | undefined;
    while (this.skipToValue() && !this.lineHasData && !isDigit(this.bytes[this.at])) {
      const line = decoded(this.restOfLine());
      if (!beginsWithLetter(line)) break;
      title = { line: this.lineAtCursor, text: withoutPadding(line) };
      this.options.onTitle?.(title);
      this.skipLine();
    }
    return title;
  }

  /** Whether another value stands on this line. */
  hasValue(): boolean {
    while (this.hasBytes()) {
      const length = separatorLength(this.bytes, this.at);
      if (length === 0) return !endsLine(this.bytes[this.at]);
      if (this.bytes[this.at] === COMMA) this.noteDigitGroup();
      this.at += length;
    }
    return false;
  }

  /** Whether the record's one value so far is all that its line holds. */
  isAloneOnLine(): boolean {
    return !this.recordSharesLine && !this.hasValue();
  }

  /** The record's next value, which must be a whole number. `what` names it in the error. */
  number(what: string): number {
    const { bytes } = this;
    const start = bytes[this.at] === SPACE ? this.at + 1 : this.at;
    if (start < bytes.length) {
      let end = start;
      let value = 0;
      let byte = bytes[end];
      for (; isDigit(byte) && end - start < QUICK_DIGITS; byte = bytes[++end]) value = value * 10 + byte - ZERO;
      if (end > start && (byte === SPACE || byte === LF || byte === CR)) {
        this.valueStart = start;
        this.at = end;
        this.valuesInRecord++;
        return value;
      }
    }
    return this.unusualNumber(what);
  }

  /** The record's next value, as text. */
  word(): string {
    if (!this.hasValue()) throw this.missingValue();
    this.valueStart = this.at;
    for (; !this.endsValue(this.at); this.at += utf8Length(this.bytes, this.at)) {
      if (isBinary(this.bytes[this.at])) throw notText();
    }
    this.valuesInRecord++;
    return this.lastValue();
  }

  /** Takes the next value if it is this word, which must be ASCII. */
  takesWord(word: string): boolean {
    const matches =
      this.hasValue() && [...word].every((letter, at) => this.bytes[this.at + at] === letter.charCodeAt(0));
    return matches && this.endsValue(this.at + word.length) && this.word() === word;
  }

  /** Takes the next value if it is a run of exactly `count` digits, and stores them from `target[offset]` on. */
  digits(count: number, target: Uint8Array, offset: number): boolean {
    const { bytes, at } = this;
    let length = 0;
    for (; length < count && isDigit(bytes[at + length]); length++) target[offset + length] = bytes[at + length] - ZERO;
    if (length < count || !this.endsValue(at + length)) return false;
    this.valueStart = at;
    this.at += count;
    this.valuesInRecord++;
    return true;
  }

  /**
   * The tuned path: takes up to `most` lines ahead at once, as long as each is plainly one record that fits
   * `columns`. The values are valid until the next call. Undefined leaves the next record to the calls above.
   */
  plainLines(columns: readonly Column[], most: number): Int32Array | undefined {
    if (!this.scanner && most < WORTH_A_SCANNER) return undefined;
    this.scanner ??= new PlainLines();
    const lines = this.scanner.scan(this.bytes, this.at, most, columns);
    if (lines === 0) return undefined;
    this.at = this.scanner.end;
    this.lineAtCursor += lines;
    this.line = this.lineAtCursor;
    return this.scanner.values.subarray(0, lines * columns.length);
  }

  /** The value just taken, as it was written. */
  lastValue(): string {
    let text = '';
    for (let at = this.valueStart; at < this.at; at++) {
      if (this.bytes[at] >= 0x80) return decoded(this.bytes.subarray(this.valueStart, this.at));
      text += String.fromCharCode(this.bytes[at]);
    }
    return text;
  }

  /** The error for a record whose line ends before its last value. */
  missingValue(): InputError {
    const found = counted(this.valuesInRecord, 'value');
    if (!this.recordSharesLine) return this.error(`${this.layout}, but the line has only ${found}`);
    return this.error(`the line ends with ${found} left over; ${this.layout}`);
  }

  /** An error on the latest record's line, or on one of the plain lines that came with it. */
  error(cause: string, linesBack = 0): InputError {
    if (this.grouped?.line !== this.line) return new InputError(cause, this.line - linesBack);
    return new InputError(cause + commaHint(this.grouped.text), this.line);
  }

  /** Runs `read` on the first line of a session or a case, where a failure may mean that the line is a title. */
  readHeading<T>(read: () => T): T {
    const line = this.line;
    const mayBeTitle =
      !this.recordSharesLine && isDigit(this.bytes[this.at]) && this.restOfLine().some((byte) => byte > 0x40);
    const text = mayBeTitle ? decoded(this.restOfLine()).split('#')[0] : '';
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError) || error.line !== line || !/\p{L}{2}|\ufffd/u.test(text)) throw error;
      throw new InputError(`${error.message} (if this line is a title, put # before it)`, line);
    }
  }

  /** Releases the input, which closes a file that was not read to its end. */
  close(): void {
    this.chunks.return();
  }

  private unusualNumber(what: string): number {
    const text = this.word();
    const value = parseWhole(text);
    if (Number.isNaN(value)) throw this.error(`${what} must be a whole number, not ${quoted(text)}`);
    const endsGroup =
      this.grouped?.line === this.line &&
      /^[1-9]\d*,0/.test(this.grouped.text) &&
      this.grouped.text.endsWith(`,${text}`);
    if (endsGroup) throw this.error(`${what} is written ${quoted(text)}, like the end of a larger number`);
    if (!Number.isSafeInteger(value)) throw this.error(`${what} is too large: ${quoted(text)} is past 2^53 - 1`);
    return value;
  }

  private endsValue(at: number): boolean {
    return endsLine(this.bytes[at]) || separatorLength(this.bytes, at) > 0;
  }

  private noteDigitGroup(): void {
    const { bytes, at } = this;
    if (at === 0 || at + 4 >= bytes.length || !isDigit(bytes[at - 1]) || isDigit(bytes[at + 4])) return;
    if (!isDigit(bytes[at + 1]) || !isDigit(bytes[at + 2]) || !isDigit(bytes[at + 3])) return;
    if (this.grouped?.line === this.lineAtCursor || at - this.valueStart > 3) return;
    this.grouped = { line: this.lineAtCursor, text: String.fromCharCode(...bytes.subarray(this.valueStart, at + 4)) };
  }

  /** Skips separators, line ends, comments and Markdown fences; false if nothing else is left. */
  private skipToValue(): boolean {
    let ctrlZLine = 0;
    while (true) {
      if (this.hasValue()) {
        if (ctrlZLine > 0) throw dataAfterCtrlZ(ctrlZLine);
        if (!this.atFence()) return true;
        this.skipLine();
      } else if (!this.hasBytes()) return false;
      else if (this.bytes[this.at] === CTRL_Z) {
        ctrlZLine = this.lineAtCursor;
        this.at++;
      } else {
        const comment = this.onComment && this.bytes[this.at] === HASH && !this.lineHasData ? [] : undefined;
        this.skipLine(comment);
        if (comment) this.onComment?.(decoded(Uint8Array.from(comment)), this.lineAtCursor - 1);
      }
    }
  }

  private atFence(): boolean {
    const byte = this.bytes[this.at];
    return (byte === BACKTICK || byte === TILDE) && !this.lineHasData && isFence(decoded(this.restOfLine()));
  }

  private restOfLine(): Uint8Array {
    let end = this.at;
    const last = Math.min(this.bytes.length, this.at + 200);
    while (end < last && this.bytes[end] !== LF && this.bytes[end] !== CR) end++;
    return this.bytes.subarray(this.at, end);
  }

  private skipLine(skipped?: number[]): void {
    while (this.hasBytes()) {
      const byte = this.bytes[this.at++];
      if (isBinary(byte)) throw notText();
      if (byte === CR && this.at < this.bytes.length && this.bytes[this.at] === LF) this.at++;
      if (byte === CR || byte === LF) break;
      if (skipped && skipped.length < MAX_COMMENT_BYTES) skipped.push(byte);
    }
    this.lineAtCursor++;
    this.lineHasData = false;
  }

  private hasBytes(): boolean {
    if (this.at < this.bytes.length) return true;
    const chunk = this.chunks.next();
    if (chunk.done) return false;
    this.bytes = chunk.value;
    this.at = 0;
    this.valueStart = 0;
    return true;
  }
}
