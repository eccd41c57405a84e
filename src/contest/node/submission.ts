// Runs a user's program as a solution, under limits of time and output.
import type { Readable } from 'node:stream';
import { LONGEST_TIMER_MS, Program } from '../../node/program.js';
import type { Run, Submission } from '../verdict.js';

export interface Entry {
  command: readonly string[];
  /** In seconds. */
  timeLimit: number;
  signal?: AbortSignal;
}

type Ending = Pick<Run, 'ending' | 'cause'>;

const KEPT_STDERR_BYTES = 2048;

/** Lends `use` the program as a solution. Nothing of it is left afterwards, even if this process exits meanwhile. */
export async function withSubmission<T>(entry: Entry, use: (solution: Submission) => Promise<T>): Promise<T> {
  const program = new Program(entry.command);
  try {
    return await use((input, outputLimit) => runOnce(program, entry, input, outputLimit));
  } finally {
    program.cleanUp();
  }
}

async function runOnce(
  program: Program,
  { timeLimit, signal }: Entry,
  input: string | Uint8Array,
  outputLimit: number,
): Promise<Run> {
  const { outputs, exit, drained } = await program.start(input);
  const kill = (): void => program.kill();
  let stoppedAs: Ending | undefined;
  const stop = (ending: Ending): void => {
    stoppedAs ??= ending;
    kill();
  };

  const output = keepStart(outputs[0], outputLimit, () =>
    stop({ ending: 'flooded', cause: 'was stopped for printing far more than the answer' }),
  );
  const stderr = keepEnd(outputs[1], KEPT_STDERR_BYTES);
  const timer = setTimeout(
    () => stop({ ending: 'timed-out', cause: `was stopped after the time limit of ${timeLimit} s` }),
    Math.min(1000 * timeLimit, LONGEST_TIMER_MS),
  );
  signal?.addEventListener('abort', kill);
  if (signal?.aborted) kill();

  const { status, cause } = await exit;
  clearTimeout(timer);
  signal?.removeEventListener('abort', kill);
  await drained;
  signal?.throwIfAborted();
  const ending: Ending = status === 0 ? { ending: 'finished' } : { ending: 'crashed', cause };
  return { ...(stoppedAs ?? ending), output: output(), stderr: stderr() };
}

/** Collects a stream until it passes `limit` bytes. Returns a function that gives the text. */
function keepStart(stream: Readable, limit: number, onOverflow: () => void): () => string {
  const pieces: Buffer[] = [];
  let bytes = 0;
  stream.on('data', (piece: Buffer) => {
    pieces.push(piece);
    bytes += piece.length;
    if (bytes <= limit) return;
    onOverflow();
    stream.destroy();
  });
  return () => Buffer.concat(pieces).toString();
}

function keepEnd(stream: Readable, limit: number): () => string {
  let kept = Buffer.alloc(0);
  stream.on('data', (piece: Buffer) => {
    kept = Buffer.concat([kept, piece.subarray(-limit)]).subarray(-limit);
  });
  return () => kept.toString();
}
