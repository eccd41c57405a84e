// Runs a user's program, without a shell, under limits of time and output.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { InputError } from '../../core/input-error.js';
import { printable } from '../../core/wording.js';
import { errorCode, fileChunks, systemCause } from '../../node/descriptors.js';
import { killFamily, killGroup, killHolders } from '../../node/process-family.js';
import type { Run, Submission } from '../verdict.js';
import { SubmissionStreams } from './submission-streams.js';

export interface Program {
  command: readonly string[];
  /** In seconds. */
  timeLimit: number;
  signal?: AbortSignal;
}

type Ending = Pick<Run, 'ending' | 'cause'>;

const KEPT_STDERR_BYTES = 2048;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** How long the output may stay open after the solution's end, before we look for whoever holds it. */
const DRAIN_MS = 50;

/** Lends `use` the program as a solution. Nothing of it is left afterwards, even if this process exits meanwhile. */
export async function withSubmission<T>(program: Program, use: (solution: Submission) => Promise<T>): Promise<T> {
  checkIsProgram(program.command[0]);
  const running = new RunningProgram(program);
  const cleanUp = (): void => running.cleanUp();
  process.on('exit', cleanUp);
  try {
    return await use((input, outputLimit) => running.run(input, outputLimit));
  } finally {
    process.off('exit', cleanUp);
    cleanUp();
  }
}

class RunningProgram {
  private readonly streams = new SubmissionStreams();
  /** The solution's process id, while it runs. */
  private running: number | undefined;

  constructor(private readonly program: Program) {}

  async run(input: string | Uint8Array, outputLimit: number): Promise<Run> {
    const { timeLimit, signal } = this.program;
    const { child, outputs } = await this.start(input);
    const kill = (): void => this.kill();
    let stoppedAs: Ending | undefined;
    const stop = (ending: Ending): void => {
      stoppedAs ??= ending;
      kill();
    };

    const output = keepStart(outputs[0], outputLimit, () =>
      stop({ ending: 'flooded', cause: 'was stopped for printing far more than the answer' }),
    );
    const stderr = keepEnd(outputs[1], KEPT_STDERR_BYTES);
    const closed = Promise.all(
      outputs.map((stream) => new Promise((done) => stream.on('close', done).on('error', done))),
    );
    const timer = setTimeout(
      () => stop({ ending: 'timed-out', cause: `was stopped after the time limit of ${timeLimit} s` }),
      Math.min(1000 * timeLimit, LONGEST_TIMER_MS),
    );
    signal?.addEventListener('abort', kill);
    if (signal?.aborted) kill();

    const [status, killedBy] = await once(child, 'exit');
    this.running = undefined;
    clearTimeout(timer);
    signal?.removeEventListener('abort', kill);
    killGroup(child.pid as number);
    if (!(await isInTime(closed, DRAIN_MS))) {
      killHolders(this.streams.folder);
      await isInTime(closed, DRAIN_MS);
    }
    for (const stream of outputs) stream.destroy();
    signal?.throwIfAborted();
    return { ...(stoppedAs ?? endingOf(status, killedBy)), output: output(), stderr: stderr() };
  }

  cleanUp(): void {
    this.kill();
    killHolders(this.streams.folder);
    this.streams.remove();
  }

  private kill(): void {
    if (this.running !== undefined) killFamily(this.running);
    this.running = undefined;
  }

  private async start(input: string | Uint8Array): Promise<{ child: ChildProcess; outputs: Readable[] }> {
    const [name, ...args] = this.program.command;
    const { stdio, handOver } = this.streams.open(input);
    let outputs: Readable[] | undefined;
    try {
      // On Windows there are no groups, and a detached child would open a console of its own.
      const child = spawn(name, args, { stdio, detached: process.platform !== 'win32', windowsHide: true });
      this.running = child.pid;
      outputs = handOver(child);
      await once(child, 'spawn');
      return { child, outputs };
    } catch (error) {
      for (const stream of outputs ?? handOver()) stream.destroy();
      throw cannotStart(name, whyNotStarted(name, error));
    }
  }
}

function endingOf(status: number | null, killedBy: string | null): Ending {
  if (status === 0) return { ending: 'finished' };
  return { ending: 'crashed', cause: killedBy ? `was ended by ${killedBy}` : `exited with code ${status}` };
}

/** Linux would hand any other executable file to a shell, whose complaints would pass for a run-time error. */
function checkIsProgram(name: string): void {
  if (process.platform !== 'linux' || !name.includes('/')) return;
  let start: Uint8Array | undefined;
  try {
    if (!statSync(name).isFile()) return;
    [start] = fileChunks(name);
  } catch {
    return; // starting it will tell
  }
  const magic = String.fromCharCode(...(start?.subarray(0, 4) ?? []));
  if (['#!', '\x7fELF', 'MZ'].some((known) => magic.startsWith(known))) return;
  throw cannotStart(name, 'it is not a program and has no #! line; compile it, or put its interpreter before it');
}

function cannotStart(name: string, cause: string): InputError {
  return new InputError(`cannot start "${printable(name)}": ${cause}`);
}

function whyNotStarted(name: string, error: unknown): string {
  if (errorCode(error) === 'EACCES') return 'it is not an executable file';
  if (errorCode(error) !== 'ENOENT') return systemCause(error);
  if (existsSync(name)) {
    return /[/\\]/.test(name)
      ? 'the interpreter on its #! line was not found'
      : `it is not on the PATH; for the file in this folder, write ./${printable(name)}`;
  }
  return /\s/.test(name) ? 'no such program; no shell is used, so give each word on its own' : 'no such program';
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

function isInTime(event: Promise<unknown>, milliseconds: number): Promise<boolean> {
  return new Promise((answer) => {
    // On a busy machine the timer may be due before what has long been written was read, so reading gets a last turn.
    const timer = setTimeout(() => setImmediate(answer, false), milliseconds);
    void event.then(() => {
      clearTimeout(timer);
      answer(true);
    });
  });
}
