// What the bytes of an input mean. Text is UTF-8, or an older encoding that agrees with ASCII.

export const TAB = 0x09;
export const LF = 0x0a;
export const CR = 0x0d;
export const CTRL_Z = 0x1a;
export const SPACE = 0x20;
export const HASH = 0x23;
export const COMMA = 0x2c;
export const ZERO = 0x30;
export const SEMICOLON = 0x3b;
const QUOTE = 0x22;
const APOSTROPHE = 0x27;
const NO_BREAK_SPACE = 0xa0;

export function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= ZERO + 9;
}

export function isCapital(byte: number): boolean {
  return byte >= 0x41 && byte <= 0x5a;
}

/** Whether the byte ends the values of its line. */
export function endsLine(byte: number): boolean {
  return byte === LF || byte === CR || byte === HASH || byte === CTRL_Z;
}

/** A control character that text files do not hold. Form feed, Ctrl-Z and Escape do turn up in them. */
export function isBinary(byte: number): boolean {
  return byte < TAB || (byte > CR && byte < SPACE && byte !== CTRL_Z && byte !== 0x1b);
}

/** The length in bytes of the separator at `at`, or 0 if there is none. Quotes count as separators. */
export function separatorLength(bytes: Uint8Array, at: number): number {
  const byte = bytes[at];
  if (byte < 0x80) {
    const isBlank = byte === SPACE || byte === TAB || byte === 0x0b || byte === 0x0c;
    return isBlank || byte === COMMA || byte === SEMICOLON || byte === QUOTE || byte === APOSTROPHE ? 1 : 0;
  }
  if (isWindowsSeparator(bytes, at)) return 1;
  if (byte === 0xc2) return bytes[at + 1] === NO_BREAK_SPACE ? 2 : 0;
  if (utf8Length(bytes, at) !== 3) return 0;
  const code = ((byte & 0x0f) << 12) | ((bytes[at + 1] & 0x3f) << 6) | (bytes[at + 2] & 0x3f);
  return isWideSeparator(String.fromCharCode(code)) ? 3 : 0;
}

/** Wide and thin spaces, zero-width ones, a byte-order mark, curly quotes, and the full-width comma and semicolon. */
export function isWideSeparator(character: string): boolean {
  return /[\s\u200b\u2060\u2018\u2019\u201c\u201d\uff0c\uff1b]/.test(character);
}

/** Windows-1252's no-break space and curly quotes. Before another high byte, a quote is half of an East Asian letter. */
export function isWindowsSeparator(bytes: Uint8Array, at: number): boolean {
  if (!isWindowsQuote(bytes[at])) return bytes[at] === NO_BREAK_SPACE;
  const next = bytes[at + 1];
  return next < 0x80 || next === NO_BREAK_SPACE || isWindowsQuote(next);
}

const isWindowsQuote = (byte: number): boolean => byte >= 0x91 && byte <= 0x94;

/** The length of the UTF-8 character at `at`; 1 for a byte that starts none. */
export function utf8Length(bytes: Uint8Array, at: number): number {
  const length = Math.clz32(~bytes[at] << 24);
  if (length < 2 || length > 4) return 1;
  for (let next = at + 1; next < at + length; next++) if ((bytes[next] & 0xc0) !== 0x80) return 1;
  return length;
}

export function decoded(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

/** Whether a line begins with a letter. What is not UTF-8 is taken for a letter of an older encoding. */
export function beginsWithLetter(line: string): boolean {
  return /^\p{L}|^\P{ASCII}.*\ufffd|^\ufffd/su.test(line);
}

/** Whether the line is a Markdown fence around a block of code. */
export function isFence(line: string): boolean {
  return /^(?:`{3,}|~{3,})\s*(?:[a-z][^`]*|[^\s`]*)[\s,;"]*$/i.test(line);
}

/** Drops what a spreadsheet adds at the end of a short line. */
export function withoutPadding(line: string): string {
  return line.replace(/[\s,;"]+$/, '');
}
