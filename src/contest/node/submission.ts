// Runs a user's program as a solution, under limits of time and output.
import type { Readable } from 'node:stream';
import { LONGEST_TIMER_MS, type Program } from '../../node/program.js';
import type { Run } from '../verdict.js';

type Ending = Pick<Run, 'ending' | 'cause'>;

const KEPT_STDERR_BYTES = 2048;

/** `timeLimit` is in seconds, and `outputLimit` in bytes. */
export async function runSubmission(
  program: Program,
  timeLimit: number,
  input: string | Uint8Array,
  outputLimit: number,
): Promise<Run> {
  const { outputs, exit, drained } = await program.start(input);
  let stoppedAs: Ending | undefined;
  const stop = (ending: Ending): void => {
    stoppedAs ??= ending;
    program.kill();
  };

  const output = keepStart(outputs[0], outputLimit, () =>
    stop({ ending: 'flooded', cause: 'was stopped for printing far more than the answer' }),
  );
  const stderr = keepEnd(outputs[1], KEPT_STDERR_BYTES);
  const timer = setTimeout(
    () => stop({ ending: 'timed-out', cause: `was stopped after the time limit of ${timeLimit} s` }),
    Math.min(1000 * timeLimit, LONGEST_TIMER_MS),
  );

  const { status, cause } = await exit;
  clearTimeout(timer);
  await drained;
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
