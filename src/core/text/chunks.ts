import { InputError } from '../input-error.js';
import { COMMA, CR, isBinary, LF, SEMICOLON, SPACE, TAB } from './characters.js';
import { encodingOf } from './encoding.js';

/** Text, the bytes of a file, or those bytes piece by piece. A piece's buffer may be reused for the next. */
export type Input = string | Uint8Array | Iterable<Uint8Array>;

const CHUNK_BYTES = 65536;
export const MAX_CHUNK_BYTES = 131073; // what was left over, a new piece, and a line end
const SNIFFED_BYTES = 4096;

/**
 * Cuts an input into chunks of 8-bit text, each valid until the next is asked for. A chunk ends at a line end, or
 * between two values of a very long line, so its reader never meets half a value and can scan digits unchecked.
 */
export function* textChunks(input: Input): Generator<Uint8Array, void> {
  const buffer = new Uint8Array(MAX_CHUNK_BYTES);
  let filled = 0;
  let sniffed = 0;
  for (const piece of eightBitPieces(input)) {
    if (sniffed < SNIFFED_BYTES && piece.subarray(0, SNIFFED_BYTES - sniffed).some(isBinary)) throw notText();
    sniffed += piece.length;
    for (let from = 0; from < piece.length; from += CHUNK_BYTES) {
      const part = piece.subarray(from, from + CHUNK_BYTES);
      buffer.set(part, filled);
      filled += part.length;
      const cut = lastCut(buffer, filled);
      if (cut > 0) {
        yield buffer.subarray(0, cut);
        buffer.copyWithin(0, cut, filled);
        filled -= cut;
      }
      if (filled >= CHUNK_BYTES) {
        // No value is this long, and a comment or a title can be cut anywhere.
        buffer[filled] = SPACE;
        yield buffer.subarray(0, filled + 1);
        filled = 0;
      }
    }
  }
  buffer[filled] = LF;
  yield buffer.subarray(0, filled + 1);
}

export function notText(): InputError {
  return new InputError(
    'this is not a text file; save it as plain text or CSV, in UTF-8 or in UTF-16 with a byte-order mark',
  );
}

export function dataAfterCtrlZ(line: number): InputError {
  return new InputError('a Ctrl-Z marks the end of the file here, but more data follows', line);
}

function lastCut(buffer: Uint8Array, filled: number): number {
  for (let cut = filled; cut > 0; cut--) {
    const byte = buffer[cut - 1];
    // A CR at the very end may be the first half of a CRLF.
    if (byte === LF || (byte === CR && cut < filled)) return cut;
  }
  if (filled < CHUNK_BYTES) return 0;
  const separates = (byte: number): boolean => byte === SPACE || byte === TAB || byte === COMMA || byte === SEMICOLON;
  return buffer.subarray(0, filled).findLastIndex(separates) + 1;
}

/** The kernels read bytes, so UTF-16 becomes UTF-8. Its byte-order mark may arrive in two pieces. */
function* eightBitPieces(input: Input): Generator<Uint8Array, void> {
  let head: Uint8Array | undefined = new Uint8Array(0);
  let utf16: InstanceType<typeof TextDecoder> | undefined;
  for (let piece of bytePieces(input)) {
    if (head) {
      piece = head.length > 0 ? Uint8Array.from([...head, ...piece]) : piece;
      head = piece.length < 2 ? Uint8Array.from(piece) : undefined;
      if (head) continue;
      const encoding = encodingOf(piece);
      if (encoding !== 'utf-8') utf16 = new TextDecoder(encoding);
    }
    yield utf16 ? new TextEncoder().encode(utf16.decode(piece, { stream: true })) : piece;
  }
  if (head) yield head;
}

export function* bytePieces(input: Input): Generator<Uint8Array, void> {
  const expected = 'the input must be a string, a Uint8Array or an iterable of Uint8Arrays';
  if (typeof input === 'string') yield new TextEncoder().encode(input);
  else if (ArrayBuffer.isView(input)) yield input as Uint8Array;
  else if (typeof input?.[Symbol.iterator] !== 'function') throw new InputError(expected);
  else {
    for (const piece of input) {
      if (!ArrayBuffer.isView(piece)) throw new InputError(expected);
      yield piece;
    }
  }
}
