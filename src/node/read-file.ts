// Reads files, and refuses one that is too large or of the wrong kind before reading all of it.
import { statSync } from 'node:fs';
import { InputError } from '../core/input-error.js';
import { fileChunks, systemCause } from './descriptors.js';

const HEAD_BYTES = 65_536;

/** Up to the first 64 kB of a file. */
export function readHead(path: string): Uint8Array {
  const [head = new Uint8Array(0)] = fileChunks(path);
  return head;
}

/**
 * A whole file, which `check` may refuse before more than its head is read. `check` gets the file's size, or for a pipe
 * or a device is called repeatedly with the count of bytes so far.
 */
export function readChecked(path: string, check: (head: Uint8Array, leastSize: number) => void): Uint8Array {
  const size = sizeOf(path);
  const pieces: Uint8Array[] = [];
  let head: Uint8Array | undefined;
  let length = 0;
  for (const piece of fileChunks(path)) {
    pieces.push(piece.slice());
    length += piece.length;
    if (length < HEAD_BYTES || (head && length <= size)) continue;
    head ??= Buffer.concat(pieces);
    check(head, Math.max(size, length));
  }
  return Buffer.concat(pieces);
}

/** A check for `readChecked`. `what` is such as "a player". */
export function atMost(megabytes: number, what: string): (head: unknown, leastSize: number) => void {
  return (_, leastSize) => {
    if (leastSize > megabytes * 2 ** 20)
      throw new InputError(`the file is too large: ${what} has at most ${megabytes} MB`);
  };
}

function sizeOf(path: string): number {
  try {
    return statSync(path).size;
  } catch (error) {
    throw new InputError(systemCause(error));
  }
}
