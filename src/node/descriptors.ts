// Blocking reads and writes. A slow reader of the output then holds the whole run back, so nothing piles up.
import { closeSync, openSync, readSync, writeSync } from 'node:fs';
import { InputError } from '../core/input-error.js';
import { attempt } from './attempt.js';

const STANDARD_INPUT = 0;
const PIECE_BYTES = 65536;

const CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EISDIR: 'this is a folder, not a file',
  ENOTDIR: 'a part of this path is a file, not a folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  ENOSPC: 'no space is left on the disk',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is larger than the system allows',
  EPIPE: 'the pipe was closed by its reader',
  ECONNRESET: 'the pipe was closed by its reader',
  ELOOP: 'its links form a circle',
  EROFS: 'the disk is read-only',
  ENAMETOOLONG: 'the name is too long',
};

/** The bytes of a file, or of standard input for `-`, piece by piece. Each piece is valid until the next. */
export function* fileChunks(path: string): Generator<Uint8Array, void> {
  const buffer = new Uint8Array(PIECE_BYTES);
  let descriptor: number | undefined;
  try {
    descriptor = path === '-' ? STANDARD_INPUT : openSync(path, 'r');
    const source = descriptor;
    const read = (): number => whenReady(() => readSync(source, buffer));
    for (let length = read(); length > 0; length = read()) yield buffer.subarray(0, length);
  } catch (error) {
    // Windows reports the end of a pipe as an error.
    if (errorCode(error) !== 'EOF') throw new InputError(systemCause(error));
  } finally {
    if (descriptor !== undefined && path !== '-') closeSync(descriptor);
  }
}

export function writeAll(descriptor: number, bytes: Uint8Array, position?: number): void {
  for (let written = 0; written < bytes.length; ) {
    const at = position === undefined ? null : position + written;
    written += whenReady(() => writeSync(descriptor, bytes, written, bytes.length - written, at));
  }
}

/** If standard error is closed, there is nowhere to report that. */
export function writeStandardError(bytes: Uint8Array): void {
  attempt(() => writeAll(2, bytes));
}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** A failed system call in plain words. */
export function systemCause(error: unknown): string {
  return CAUSES[errorCode(error) ?? ''] ?? (error as Error).message;
}

/** Runs a system call on `path`, and turns its failure into an InputError. */
export function writing<T>(path: string, call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

/** Turns a system call's failure into an InputError, and returns any other error unchanged. */
export function cannotWrite(path: string, error: unknown): unknown {
  const code = errorCode(error);
  if (!code) return error;
  return new InputError(
    `cannot write ${path}: ${code === 'ENOENT' ? 'its folder does not exist' : systemCause(error)}`,
  );
}

/** Another process may have left a shared pipe or terminal in non-blocking mode. */
function whenReady(transfer: () => number): number {
  while (true) {
    try {
      return transfer();
    } catch (error) {
      if (errorCode(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}
