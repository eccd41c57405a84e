// The case format of ZOJ 2902: docs/formats.md describes it.
import { blaming, checkOptions, checkWhole, InputError } from '../../core/input-error.js';
import type { Input } from '../../core/text/chunks.js';
import { parseWhole, spelledDigits } from '../../core/text/numerals.js';
import type { Column } from '../../core/text/plain-lines.js';
import { type ReadOptions, RecordReader } from '../../core/text/records.js';
import { counted, quoted } from '../../core/wording.js';
import { checkField, MAX_BURST, MAX_SIDE, MAX_TANK } from '../game.js';
import type { Board, Cell, RuleSet, State } from '../rules.js';
import { chooseBonus, type RuleSettings, unusualBonus } from '../settings.js';
import { makeRulesComment, parseRulesComment } from './rules-comment.js';

export interface Case extends Omit<State, 'rules'> {
  clicks: Cell[];
  /** Present if a comment above the case states them, as is the bonus. `makeCases` writes only those of its options. */
  rules?: RuleSet;
}

export type Answer = Pick<State, 'tank' | 'board'>;

/** Reads every case into memory. */
export function parseCases(input: Input, options?: ReadOptions): Case[] {
  return Array.from(eachCase(input, options), (cases) => cases.wholeCase());
}

/** Yields the reader once for each case, at the point where its clicks begin. */
export function* eachCase(input: Input, options?: ReadOptions): Generator<CaseReader, void> {
  const cases = new CaseReader(new RecordReader(input, options));
  try {
    while (cases.nextCase()) yield cases;
  } finally {
    cases.records.close();
  }
}

/** Reads cases without keeping them: each `nextCase` sets the public fields anew. */
export class CaseReader {
  side = 0;
  tank = 0;
  burst = 0;
  /** What the comments so far state. It is replaced, and never changed. */
  stated: RuleSettings = {};
  /** The sizes in row order. The buffer is reused, and may be longer than the field. */
  blobs = new Uint8Array(0);
  /** What the comments above the present case state. */
  private justStated: RuleSettings | undefined;
  private clickColumns: Column[] = [];
  private readonly oneClick = new Int32Array(2);
  private announcedClicks = 0;
  private clicksRead = 0;

  constructor(readonly records: RecordReader) {}

  /** Reads the next case up to its clicks; false if there is none. */
  nextCase(): boolean {
    const { records } = this;
    this.justStated = undefined;
    records.onComment = this.noteRules;
    const title = records.skipTitles();
    records.onComment = undefined;
    if (!records.nextRecord('a case begins with 4 values: field size, tank, burst size and clicks')) {
      if (!title) return false;
      const cause = `no case found under the title ${quoted(title.text)}; a line that begins with a letter is a title`;
      throw new InputError(cause, title.line);
    }
    records.readHeading(() => this.readSettings());
    if (this.blobs.length < this.side ** 2) this.blobs = new Uint8Array(this.side ** 2);
    const layout = `a row needs ${counted(this.side, 'cell')}`;
    for (let row = 0; row < this.side; row++) {
      if (!records.nextRecord(layout))
        throw records.error(`the field has ${counted(this.side, 'row')}, but the input ends after ${row}`);
      this.readRow(row * this.side);
    }
    return true;
  }

  /** Some more of the case's clicks, as a row, a column, a row and so on; undefined after the last. */
  nextClicks(): Int32Array | undefined {
    const left = this.announcedClicks - this.clicksRead;
    if (left === 0) return undefined;
    const clicks = this.records.plainLines(this.clickColumns, left) ?? this.readOneClick();
    this.clicksRead += clicks.length / 2;
    return clicks;
  }

  *eachClick(): Generator<Cell, void> {
    for (let clicks = this.nextClicks(); clicks; clicks = this.nextClicks()) {
      for (let at = 0; at < clicks.length; at += 2) yield { row: clicks[at], column: clicks[at + 1] };
    }
  }

  /** Reads the clicks, and keeps all. */
  wholeCase(): Case {
    const { tank, burst, stated } = this;
    return { board: this.board(), tank, burst, clicks: [...this.eachClick()], ...stated };
  }

  board(): Board {
    const { side, blobs } = this;
    return Array.from({ length: side }, (_, row) => Array.from(blobs.subarray(row * side, (row + 1) * side)));
  }

  private readonly noteRules = (comment: string, line: number): void => {
    const settings = blaming(line, () => parseRulesComment(comment));
    if (!settings) return;
    this.justStated = { ...this.justStated, ...settings };
    // A bonus alone asks for the arcade rules, as its flag does.
    const { rules = 'arcade', ...bonus } = this.justStated;
    blaming(line, () => chooseBonus(rules, bonus));
    // Saved cases may be joined in one file, so new rules do not inherit the bonus of earlier cases.
    this.stated = { rules, ...unusualBonus({ ...(!this.justStated.rules && this.stated), ...bonus, rules }) };
  };

  private readSettings(): void {
    const { records, side: sideBefore } = this;
    this.side = this.readSetting('the field size', 1, MAX_SIDE);
    const writesDecimals = records.lastValue().includes('.');
    this.tank = this.readSetting('the tank', 0, MAX_TANK);
    // `1.000` may mean a thousand. Any other number that is misread so leads to an error, but a wrong tank would not.
    if (!writesDecimals && /^[1-9]\d{0,2}\.000$/.test(records.lastValue())) {
      throw records.error(
        `the tank ${records.lastValue()} may mean ${this.tank} or ${this.tank * 1000}; write it without the point`,
      );
    }
    this.burst = this.readSetting('the burst size', 1, MAX_BURST);
    this.announcedClicks = this.readSetting('the number of clicks', 0, Number.MAX_SAFE_INTEGER);
    this.clicksRead = 0;
    if (this.side !== sideBefore) this.clickColumns = new Array(2).fill({ min: 0, max: this.side - 1 });
  }

  private readSetting(what: string, min: number, max: number): number {
    const value = this.records.number(what);
    if (value < min || value > max) throw this.records.error(`${what} must be from ${min} to ${max}, not ${value}`);
    return value;
  }

  private readRow(offset: number): void {
    const { records, blobs, side } = this;
    if (records.digits(side, blobs, offset)) {
      for (let column = 0; column < side; column++) this.checkBlob(blobs[offset + column]);
      return;
    }
    const first = records.word();
    const firstSize = parseWhole(first);
    const isUnspaced =
      side > 1 && (firstSize > 9 || /^\d\d/.test(first) || (/^\d$/.test(first) && records.isAloneOnLine()));
    const digits = isUnspaced ? this.unspacedDigits(first) : undefined;
    if (Number.isNaN(firstSize)) throw records.error(`a row must hold ${counted(side, 'digit')}, not ${quoted(first)}`);
    for (let column = 0; column < side; column++) {
      const size = digits ? Number(digits[column]) : column === 0 ? firstSize : records.number("a blob's size");
      blobs[offset + column] = this.checkBlob(size);
    }
  }

  private unspacedDigits(text: string): string | undefined {
    const { records, side } = this;
    const digits = spelledDigits(text);
    const mend = 'format the cells as text, or space the digits';
    if (digits === undefined) {
      if (Number.isNaN(parseWhole(text))) return undefined;
      throw records.error(`the row ${quoted(text)} looks rounded by a spreadsheet, so its digits are lost; ${mend}`);
    }
    if (digits.length === side) return digits;
    const mayHaveLostZeros = digits.length < side && !/^0./.test(digits);
    const hint = mayHaveLostZeros ? ` (if a spreadsheet dropped its leading zeros, ${mend})` : '';
    throw records.error(`the row ${quoted(text)} has ${counted(digits.length, 'cell')}, not ${side}${hint}`);
  }

  private readOneClick(): Int32Array {
    const { records, side, announcedClicks, clicksRead } = this;
    if (!records.nextRecord('a click needs a row and a column'))
      throw records.error(`${counted(announcedClicks, 'click')} announced, but the input ends after ${clicksRead}`);
    const row = records.number("a click's row");
    const column = records.number("a click's column");
    if (row < 0 || row >= side || column < 0 || column >= side) {
      const cause = `row ${row}, column ${column} is outside the ${side}x${side} field`;
      throw records.error(`${cause}; rows and columns count from 0`);
    }
    this.oneClick[0] = row;
    this.oneClick[1] = column;
    return this.oneClick;
  }

  private checkBlob(size: number): number {
    if (size >= 0 && size < this.burst) return size;
    throw this.records.error(whyNotASize(size, this.burst));
  }
}

export function whyNotASize(found: number | string, burst: number): string {
  return `a cell must hold 0 to ${burst - 1}, below the burst size ${burst}, not ${found}`;
}

/** Writes cases in the judge's layout. With `rules` or a bonus, a comment above them says which rules to replay them by. */
export function makeCases(cases: readonly Case[], options?: RuleSettings & { spaced?: boolean }): string {
  if (!Array.isArray(cases)) throw new InputError('the cases must be a list');
  const { spaced, ...rules } = checkOptions(options);
  const comment = makeRulesComment(rules);
  return comment + cases.map((one, at) => blaming(`case ${at + 1}: `, () => makeCase(one, spaced ? ' ' : ''))).join('');
}

function makeCase(one: Case, gap: string): string {
  const { board, tank, burst, clicks } = checkField(one);
  if (!Array.isArray(clicks)) throw new InputError('a case needs a list of clicks');
  const place = (value: number, what: string): number => checkWhole(value, what, 0, board.length - 1);
  const lines = [
    `${board.length} ${tank} ${checkWhole(burst, 'the burst size', 1, MAX_BURST)} ${clicks.length}`,
    ...board.map((row) => row.join(gap)),
    ...clicks.map((cell) => `${place(cell?.row, 'the row')} ${place(cell.column, 'the column')}`),
  ];
  return `${lines.join('\n')}\n`;
}

/** Writes an answer as the judge wants it. One blank line goes between two answers. */
export function makeAnswer(answer: Answer): string {
  const { tank, board } = checkField(answer);
  return `${tank}\n${board.map((row) => row.join('')).join('\n')}\n`;
}
