// The first half of reading a lone board: its lines, cut into values, delimiters and brackets.

import { InputError } from '../input-error.js';
import { quoted } from '../wording.js';
import { beginsWithLetter, decoded, HASH, separatorLength, utf8Length } from './characters.js';
import type { Input } from './chunks.js';
import { type ReadOptions, RecordReader, type Title } from './records.js';

export interface Token {
  /** A delimiter is what a spreadsheet puts between cells: a comma, a semicolon or a tab. */
  kind: 'value' | 'delimiter' | 'open' | 'close';
  text: string;
  line: number;
  /** Set on both halves of digits such as `1,024`. */
  grouped?: string;
  /** Set on the first value of each quoted row, where a line holds several. */
  startsRow?: boolean;
}

export interface LineOptions extends ReadOptions {
  /** Offered each comment line, and each line that begins with a letter, above the board. True claims the line. */
  onHeading?: (heading: Title) => boolean;
  /** Given the fields of a JSON object that holds the board under `board`. */
  onFields?: (fields: Record<string, unknown>, line: number) => void;
}

/** Several times what the largest board needs, however it is written. */
const MAX_BYTES = 2 ** 25;
const MAX_TOKENS = 2 ** 22;
const QUOTES = `"'`;
const PUNCTUATION: Record<string, Token['kind'] | undefined> = {
  ',': 'delimiter',
  ';': 'delimiter',
  '\t': 'delimiter',
  '[': 'open',
  '{': 'open',
  '(': 'open',
  ']': 'close',
  '}': 'close',
  ')': 'close',
};
const OBJECT_START = /^\{\s*"[a-z]/i;
/** What stands before a list in a program: `board = np.array(`, `int field[6][6] =`, `Board:`. */
const DECLARATION = /^[^#=:]*(?:=\s*[\w.]*\(?\s*(?=[[{(])|:\s*(?=[[{]))(?=[[{(\s"']*(?:\d[^a-z]*)?(?:#.*)?$)/i;

/** The board's lines that hold any token, without the headings above them. At least one holds a value. */
export function readBoardLines(input: Input, options: LineOptions): Token[][] {
  const records = new RecordReader(input);
  const lines: Token[][] = [];
  let title: Title | undefined;
  let hasBegun = false;
  let count = 0;
  try {
    for (let bytes = records.wholeLine(MAX_BYTES); bytes; bytes = records.wholeLine(MAX_BYTES)) {
      const { line } = records;
      const brace = lines.length === 1 && lines[0].length === 1 && lines[0][0].text === '{' ? lines[0][0] : undefined;
      if (brace && OBJECT_START.test(`{${decoded(bytes)}`)) {
        const list = listInObject(`{${decoded(bytes)}`, records, brace.line, options);
        bytes = new TextEncoder().encode(list);
        lines.length = 0;
      } else if (!hasBegun) {
        const start = withoutLeadingSeparators(bytes);
        const text = decoded(start).replace(/[\s,;"]+$/, '');
        const list = OBJECT_START.test(text) ? listInObject(decoded(start), records, line, options) : listInCode(text);
        if (list !== undefined) bytes = new TextEncoder().encode(list);
        else if (start[0] === HASH) options.onHeading?.({ line, text });
        else if (start.length > 0 && beginsWithLetter(start)) {
          lines.length = 0; // blank rows of a spreadsheet above a heading are no part of the board
          if (options.onHeading?.({ line, text })) continue;
          title = { line, text };
          options.onTitle?.(title);
          continue;
        }
      }
      const tokens = tokensOf(bytes, line);
      if (tokens.length > 0) lines.push(tokens);
      hasBegun ||= tokens.some(({ kind }) => kind !== 'delimiter');
      count += tokens.length;
      if (count > MAX_TOKENS) throw new InputError('there are too many values for one board', line);
    }
  } finally {
    records.close();
  }
  if (lines.length > 1 || hasBegun) return lines;
  if (!title) throw new InputError('the input holds no board', 1);
  const cause = `no board found under the title ${quoted(title.text)}; a line that begins with a letter is a title`;
  throw new InputError(cause, title.line);
}

function withoutLeadingSeparators(bytes: Uint8Array): Uint8Array {
  let at = 0;
  while (at < bytes.length && separatorLength(bytes, at) > 0) at += separatorLength(bytes, at);
  return bytes.subarray(at);
}

/** The list in a line of code that names it. */
function listInCode(text: string): string | undefined {
  const declaration = /^[a-z]/i.test(text) ? DECLARATION.exec(text)?.[0] : undefined;
  if (declaration === undefined) return undefined;
  return text.slice(declaration.endsWith('(') ? declaration.length - 1 : declaration.length);
}

/** The board in the JSON object that begins with `start`. Reads on to the line that closes the object. */
function listInObject(start: string, records: RecordReader, line: number, { onFields }: LineOptions): string {
  let json = start;
  for (let open = bracesOpened(start); open > 0 && json.length < MAX_BYTES; ) {
    const bytes = records.wholeLine(MAX_BYTES);
    if (!bytes) break;
    const text = decoded(bytes);
    json += text;
    open += bracesOpened(text);
  }
  let fields: Record<string, unknown>;
  try {
    fields = JSON.parse(json.replace(/[\s,;"]+$/, ''));
  } catch {
    throw new InputError('the object that begins here is not valid JSON', line);
  }
  if (!Array.isArray(fields.board)) throw new InputError('a JSON object needs a list of rows under "board"', line);
  onFields?.(fields, line);
  return JSON.stringify(fields.board);
}

function bracesOpened(json: string): number {
  const outsideStrings = json.replace(/"(?:[^"\\]|\\.)*"/g, '');
  return outsideStrings.split('{').length - outsideStrings.split('}').length;
}

function tokensOf(bytes: Uint8Array, line: number): Token[] {
  const tokens: Token[] = [];
  const punctuationAt = (at: number): Token['kind'] | undefined => PUNCTUATION[String.fromCharCode(bytes[at])];
  const endsValue = (at: number): boolean =>
    at >= bytes.length || bytes[at] === HASH || separatorLength(bytes, at) > 0 || punctuationAt(at) !== undefined;
  const quotations = new Map<number, Token[]>();
  let quotes = 0;
  let lastValueEnd = -2;
  for (let at = 0; at < bytes.length && bytes[at] !== HASH && tokens.length <= MAX_TOKENS; ) {
    const kind = punctuationAt(at);
    if (kind) tokens.push({ kind, text: String.fromCharCode(bytes[at++]), line });
    else if (endsValue(at)) {
      if (QUOTES.includes(String.fromCharCode(bytes[at]))) quotes++;
      at += separatorLength(bytes, at);
    } else {
      const start = at;
      while (!endsValue(at)) at += utf8Length(bytes, at);
      const isOneAscii = at === start + 1 && bytes[start] < 0x80;
      const text = isOneAscii ? String.fromCharCode(bytes[start]) : decoded(bytes.subarray(start, at));
      const token: Token = { kind: 'value', text, line };
      tokens.push(token);
      if (!quotations.has(quotes)) quotations.set(quotes, []);
      quotations.get(quotes)?.push(token);
      if (text.length === 3 && start === lastValueEnd + 1) noteDigitGroup(tokens.slice(-3));
      lastValueEnd = at;
    }
  }
  noteQuotedRows(quotations);
  return tokens;
}

/** `"2 4 8", "0 0 2"` is two rows, but `"2", "4"` is one. The values come by the number of quotes before them. */
function noteQuotedRows(quotations: Map<number, Token[]>): void {
  const groups = [...quotations.values()];
  const areQuoted = [...quotations.keys()].every((quotes) => quotes % 2 === 1);
  const rows = groups.filter((values) => values.length > 1 && !(values.length === 2 && values[0].grouped));
  if (areQuoted && 2 * rows.length >= groups.length) for (const [first] of groups) first.startsRow = true;
}

function noteDigitGroup(tokens: Token[]): void {
  const text = tokens.map((token) => token.text).join('');
  if (/^\d{1,3},\d{3}$/.test(text)) for (const token of tokens) token.grouped = text;
}
