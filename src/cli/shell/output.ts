// Results go to standard output through one buffer; everything else goes to standard error at once.
import { errorCode, systemCause, writeAll, writeStandardError } from '../../node/descriptors.js';

export const EXIT = { done: 0, no: 1, badInput: 2, interrupted: 130 } as const;

const buffer = Buffer.allocUnsafe(65536);
let filled = 0;
let carryOn = false;
let isLost = false;

export function print(text: string | Uint8Array): void {
  const mostBytes = typeof text === 'string' ? 3 * text.length : text.length;
  if (filled + mostBytes > buffer.length) flush();
  if (mostBytes > buffer.length) send(typeof text === 'string' ? Buffer.from(text) : text);
  else if (typeof text === 'string') filled += buffer.write(text, filled);
  else {
    buffer.set(text, filled);
    filled += text.length;
  }
}

export function printJson(value: unknown): void {
  print(`${JSON.stringify(value)}\n`);
}

/** Keeps the run going if standard output fails, for a verb that still has files to write. */
export function outliveStandardOutput(): void {
  carryOn = true;
}

export function flush(): void {
  const bytes = buffer.subarray(0, filled);
  filled = 0;
  send(bytes);
}

/** Writes a line to standard error, after the results so far. */
export function tell(message: string): void {
  flush();
  writeStandardError(Buffer.from(`${message}\n`));
}

/** Reports an output that could not be written, and sets the exit code without ending the run. */
export function tellFailure(message: string): void {
  tell(message);
  if (process.exitCode !== EXIT.interrupted) process.exitCode = EXIT.badInput;
}

function send(bytes: Uint8Array): void {
  if (isLost || bytes.length === 0) return;
  try {
    writeAll(1, bytes);
  } catch (error) {
    // Node's own child processes get sockets for pipes, and those are reset rather than broken.
    const isClosed = errorCode(error) === 'EPIPE' || errorCode(error) === 'ECONNRESET';
    isLost = true;
    if (!isClosed) tellFailure(`tilelab: cannot write the output: ${systemCause(error)}`);
    if (!carryOn) process.exit();
  }
}
