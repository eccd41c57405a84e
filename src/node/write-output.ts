// Writes to a path that the user named. Waiting on a pipe never blocks the thread, so Ctrl-C still works.
import { closeSync, constants, openSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../core/input-error.js';
import { attempt } from './attempt.js';
import { cannotWrite, errorCode, writing } from './descriptors.js';
import { type Destination, destinationOf } from './destination.js';
import { checkReplaceable, type FileKind } from './file-kind.js';
import { type Pieces, writeWholeFile } from './whole-file.js';

export interface OutputOptions {
  /** After an abort, writing to a pipe that nobody reads fails. Any other output is still written. */
  signal?: AbortSignal;
  /** Gets a notice if a named pipe has no reader yet. */
  onNotice?: (notice: string) => void;
}

const WITHOUT_BLOCKING = constants.O_WRONLY | constants.O_NONBLOCK;
/** How long to wait for a pipe's reader before giving a notice or, after an abort, failing. */
const STALL_MILLISECONDS = 1000;

/** Replaces a file of this kind whole, or appends to a stream. */
export async function writeOutput(
  path: string,
  kind: FileKind,
  pieces: Pieces,
  options: OutputOptions = {},
): Promise<void> {
  const destination = destinationOf(path);
  if (destination.kind === 'file') {
    checkReplaceable(path, kind); // again, since long work leaves time for a file to appear
    return writeWholeFile(path, pieces);
  }
  const descriptor = await openStream(path, destination, options);
  try {
    for (const piece of pieces) {
      const bytes = typeof piece === 'string' ? Buffer.from(piece) : piece;
      for (let written = 0; written < bytes.length; ) {
        written += await retried(path, 'EAGAIN', () => writeSync(descriptor, bytes, written), options.signal);
      }
    }
  } finally {
    if (destination.kind !== 'descriptor' || descriptor !== destination.descriptor) closeSync(descriptor);
  }
}

async function openStream(path: string, stream: Destination, { signal, onNotice }: OutputOptions): Promise<number> {
  if (stream.kind === 'descriptor') {
    // A pipe is reopened in non-blocking mode, unless it is another user's. A file would lose its write position.
    const reopened = stream.found.isFIFO() ? attempt(() => openSync(path, WITHOUT_BLOCKING)) : undefined;
    return reopened ?? stream.descriptor;
  }
  if (stream.kind === 'device') return writing(path, () => openSync(path, 'w'));
  const notice = setTimeout(() => onNotice?.(`waiting for a program to read the pipe ${path}`), STALL_MILLISECONDS);
  return retried(path, 'ENXIO', () => openSync(path, WITHOUT_BLOCKING), signal).finally(() => clearTimeout(notice));
}

/** Repeats `call` while it fails with `notReady`. */
async function retried(path: string, notReady: string, call: () => number, signal?: AbortSignal): Promise<number> {
  for (const started = performance.now(); ; ) {
    try {
      return call();
    } catch (error) {
      if (errorCode(error) !== notReady) throw cannotWrite(path, error);
    }
    const waited = performance.now() - started;
    if (signal?.aborted && waited > STALL_MILLISECONDS)
      throw new InputError(`cannot write ${path}: interrupted while nothing was reading the pipe`);
    await sleep(Math.min(waited / 4, 50));
  }
}
