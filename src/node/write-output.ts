// Writes to a path that the user named. Waiting on a pipe never blocks the thread, so a signal is still heard.
import { closeSync, constants, openSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../core/input-error.js';
import { errorCode, writing } from './descriptors.js';
import { type Destination, destinationOf } from './destination.js';
import { type Pieces, writeWholeFile } from './whole-file.js';

export interface OutputOptions {
  /** Once it has aborted, a pipe that nobody reads is given up. All else is still written. */
  signal?: AbortSignal;
  /** Hears that a named pipe has no reader yet. */
  onNotice?: (notice: string) => void;
}

const WITHOUT_BLOCKING = constants.O_WRONLY | constants.O_NONBLOCK;
/** How long a reader may stall before that is worth a notice or, after an abort, is the end. */
const PATIENCE_MILLISECONDS = 1000;

/** Replaces a file whole, and adds to a stream. */
export async function writeOutput(path: string, pieces: Pieces, options: OutputOptions = {}): Promise<void> {
  const destination = destinationOf(path);
  if (destination.kind === 'file') return writeWholeFile(path, pieces);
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
    try {
      // A pipe is opened anew so as not to block. A file must not be, or it would lose its place.
      return stream.found.isFIFO() ? openSync(path, WITHOUT_BLOCKING) : stream.descriptor;
    } catch {
      return stream.descriptor; // such as another user's pipe
    }
  }
  if (stream.kind === 'device') return writing(path, () => openSync(path, 'w'));
  const notice = setTimeout(() => onNotice?.(`waiting for a program to read the pipe ${path}`), PATIENCE_MILLISECONDS);
  return retried(path, 'ENXIO', () => openSync(path, WITHOUT_BLOCKING), signal).finally(() => clearTimeout(notice));
}

/** Repeats `call` while it fails with `notReady`. */
async function retried(path: string, notReady: string, call: () => number, signal?: AbortSignal): Promise<number> {
  const attempt = (): number | undefined => {
    try {
      return call();
    } catch (error) {
      if (errorCode(error) === notReady) return undefined;
      throw error;
    }
  };
  for (const started = performance.now(); ; ) {
    const result = writing(path, attempt);
    if (result !== undefined) return result;
    const waited = performance.now() - started;
    if (signal?.aborted && waited > PATIENCE_MILLISECONDS)
      throw new InputError(`cannot write ${path}: interrupted while nothing was reading the pipe`);
    await sleep(Math.min(waited / 4, 50));
  }
}
