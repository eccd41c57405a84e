import { bytePieces, type Input } from './chunks.js';
import { textOf } from './encoding.js';

const HEAD_BYTES = 4096;

/** An input whose first bytes have been read ahead. */
export interface Peeked {
  head: string;
  /** All of the input, the head included. */
  pieces: Iterable<Uint8Array>;
  /** Releases the input, which closes a file that was not read to its end. */
  close(): void;
}

/** Reads only until the head matches `enough`, so that an interactive input does not block. */
export function peek(input: Input, enough: RegExp): Peeked {
  const source = bytePieces(input);
  let taken: Uint8Array = new Uint8Array(0);
  let head = '';
  while (taken.length < HEAD_BYTES && !enough.test(head)) {
    taken = Uint8Array.from(taken); // the next piece may reuse the buffer
    const next = source.next();
    if (next.done) break;
    taken = taken.length > 0 ? joined([taken, next.value]) : next.value;
    head = textOf(taken.subarray(0, HEAD_BYTES));
  }
  function* pieces(): Generator<Uint8Array, void> {
    yield taken;
    yield* source;
  }
  return { head, pieces: pieces(), close: () => source.return() };
}

export function joined(pieces: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}
