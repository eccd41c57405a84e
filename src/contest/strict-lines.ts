import { InputError } from '../core/input-error.js';
import { bytePieces, type Input } from '../core/text/chunks.js';
import { counted, quoted } from '../core/wording.js';

/** No valid line comes near this, so a file without line ends need not be read whole. */
const MAX_LINE_LENGTH = 1000;

/** Rules that every line keeps, each as what breaks it. */
const LAYOUT_RULES: [RegExp, string][] = [
  [/\0/, 'the file must be plain ASCII, but this is UTF-16 or not text'],
  [/^\ufeff/, 'the file must be plain ASCII, without a byte-order mark'],
  [/\r\n/, 'a line must end with LF alone, not CRLF'],
  [/\r/, 'a line must end with LF, not CR'],
  [/\t/, 'values must be separated by single spaces, not tabs'],
  [/^ /, 'a line must not begin with a space'],
  [/ \n?$/, 'a line must not end with a space'],
  [/ {2}/, 'values must be separated by single spaces, not several'],
];

/** Reads lines in a judge's exact layout, where `RecordReader` forgives all that it can. */
export class StrictLines {
  /** The latest line, counted from 1. */
  private line = 0;
  private readonly lines: Generator<string, void>;
  private ahead: string | undefined;

  /** Runs `read` over an input, and lets go of the input after it. */
  static over(input: Input, read: (lines: StrictLines) => void): void {
    const reader = new StrictLines(input);
    try {
      read(reader);
    } finally {
      reader.lines.return();
    }
  }

  private constructor(input: Input) {
    this.lines = linesWithEnds(input);
  }

  atEnd(): boolean {
    this.ahead ??= this.lines.next().value ?? undefined;
    return this.ahead === undefined;
  }

  /** The next line, which should hold `what`. */
  text(what: string): string {
    if (this.atEnd()) throw this.error(`the input ends before ${what}`);
    const whole = this.take();
    const text = whole.replace(/\n$/, '');
    const broken = LAYOUT_RULES.find(([pattern]) => pattern.test(whole));
    if (broken) throw this.error(broken[1]);
    const [stranger] = /[^ -~]/u.exec(text) ?? [];
    if (stranger) throw this.error(`the file must be plain ASCII, but this line holds ${described(stranger)}`);
    if (text === '') throw this.error(`blank lines are not allowed; expected ${what}`);
    if (text.length > MAX_LINE_LENGTH) throw this.error(`the line is far too long for ${what}`);
    if (text === whole) throw this.error('the last line must end with a newline');
    return text;
  }

  /** The next line, which must hold `what` as exactly `count` values. */
  values(what: string, count: number): string[] {
    const text = this.text(what);
    const values = text.split(' ');
    if (values.length === count) return values;
    throw this.error(`expected ${what} as ${counted(count, 'value')}, but found ${values.length}: ${quoted(text)}`);
  }

  /** Checks one value of the latest line. */
  number(text: string, what: string, min: number, max: number): number {
    if (!/^\d+$/.test(text)) throw this.error(`${what} must be written in digits alone, not ${quoted(text)}`);
    if (/^0./.test(text)) throw this.error(`${what} must have no leading zero, but is ${quoted(text)}`);
    const value = Number(text);
    if (value >= min && value <= max) return value;
    throw this.error(`${what} must be from ${min} to ${max}, not ${text.length > 20 ? quoted(text) : text}`);
  }

  /** The next line, which must hold one number. */
  loneNumber(what: string, min: number, max: number): number {
    return this.number(this.values(what, 1)[0], what, min, max);
  }

  expectEnd(after: string): void {
    if (this.atEnd()) return;
    const text = this.take().trim();
    throw this.error(`nothing may follow ${after}, but found ${text ? quoted(text) : 'a blank line'}`);
  }

  error(cause: string): InputError {
    return new InputError(cause, Math.max(1, this.line));
  }

  private take(): string {
    const text = this.ahead as string;
    this.ahead = undefined;
    this.line++;
    return text;
  }
}

function described(character: string): string {
  if (character === '\ufffd') return 'a byte that is not';
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}

function* linesWithEnds(input: Input): Generator<string, void> {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  let rest = '';
  for (const piece of bytePieces(input)) {
    rest += decoder.decode(piece, { stream: true });
    for (let end = rest.indexOf('\n') + 1; end > 0; end = rest.indexOf('\n') + 1) {
      yield rest.slice(0, end);
      rest = rest.slice(end);
    }
    if (rest.length > MAX_LINE_LENGTH) return yield rest;
  }
  rest += decoder.decode();
  if (rest) yield rest;
}
