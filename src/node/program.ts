// Starts a user's program, without a shell, and ends it with all that it started.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { InputError } from '../core/input-error.js';
import { printable } from '../core/wording.js';
import { atExit } from './at-exit.js';
import { errorCode, fileChunks, systemCause } from './descriptors.js';
import { familyOf, killFamily, killGroup, killHolders } from './process-family.js';
import { type Ends, ProgramStreams } from './program-streams.js';

export interface Exit {
  status: number | null;
  /** Such as "exited with code 1". */
  cause: string;
}

export interface ProgramRun extends Ends {
  exit: Promise<Exit>;
  /** A little later, when all that it printed has been read and its streams are closed. */
  drained: Promise<void>;
}

export interface Manner {
  /** In a process group of its own, its orphans are easy to find, and the terminal's Ctrl-C does not reach it. */
  hasOwnGroup: boolean;
  /** A worker thread would close these a second time as it ends, unless its `trackUnmanagedFds` is off. */
  hasNamedPipes: boolean;
}

export const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** How long the output may stay open after the program's end, before we look for whoever holds it. */
const DRAIN_MS = 50;
/** First words that only a shell would understand. */
const SHELL_HABITS: [habit: RegExp, advice: string][] = [
  [/\s/, 'give each word on its own'],
  [/^\w+=/, 'put env before a variable'],
  [/^~|\$/, 'write its path in full'],
  [/^(cd|source|export)$/, 'put those steps in a script'],
];

/** It runs once at a time. Nothing of it is left after `cleanUp`, or if this process ends first. */
export class Program {
  readonly streams: ProgramStreams;
  private readonly offExit: () => void;
  /** Its process id, while it runs. */
  private running: number | undefined;

  constructor(
    private readonly command: readonly string[],
    private readonly manner: Manner = { hasOwnGroup: true, hasNamedPipes: true },
  ) {
    checkIsProgram(command[0]);
    this.streams = new ProgramStreams(manner.hasNamedPipes);
    this.offExit = atExit(() => this.cleanUp());
  }

  /** Without `input`, it reads what is written to the run's. */
  async start(input?: string | Uint8Array): Promise<ProgramRun> {
    const [name, ...args] = this.command;
    const { stdio, handOver } = this.streams.open(input);
    let ends: Ends | undefined;
    try {
      // On Windows there are no groups, and a detached child would open a console of its own.
      const detached = this.manner.hasOwnGroup && process.platform !== 'win32';
      const child = spawn(name, args, { stdio, detached, windowsHide: true });
      this.running = child.pid;
      ends = handOver(child);
      await once(child, 'spawn');
      const exit = once(child, 'exit').then(([status, killedBy]) => {
        this.running = undefined;
        killGroup(child.pid as number);
        return { status, cause: killedBy ? `was ended by ${killedBy}` : `exited with code ${status}` };
      });
      return { ...ends, exit, drained: this.drain(ends, exit) };
    } catch (error) {
      closeEnds(ends ?? handOver());
      throw cannotStart(name, whyNotStarted(name, error));
    }
  }

  /** Closes its input, and gives it a moment to end by itself. */
  async dismiss({ input, exit }: ProgramRun, milliseconds: number): Promise<void> {
    // Once it has ended, its descendants are no longer known as such.
    const [, ...descendants] = this.running === undefined ? [] : familyOf(this.running);
    const killDescendants = (): void => descendants.forEach(killFamily);
    const offExit = atExit(killDescendants);
    input?.destroy();
    await isInTime(exit, milliseconds);
    this.kill();
    killDescendants();
    offExit();
  }

  kill(): void {
    if (this.running !== undefined) killFamily(this.running);
    this.running = undefined;
  }

  cleanUp(): void {
    this.offExit();
    this.kill();
    killHolders(this.streams.folder);
    this.streams.remove();
  }

  private async drain(ends: Ends, exit: Promise<Exit>): Promise<void> {
    const closed = Promise.all(ends.outputs.map(closingOf));
    await exit;
    if (!(await isInTime(closed, DRAIN_MS))) {
      killHolders(this.streams.folder);
      await isInTime(closed, DRAIN_MS);
    }
    closeEnds(ends);
  }
}

export function isInTime(event: Promise<unknown>, milliseconds: number): Promise<boolean> {
  return new Promise((answer) => {
    // On a busy machine the timer may be due before what has long been written was read, so reading gets a last turn.
    const timer = setTimeout(() => setImmediate(answer, false), Math.min(milliseconds, LONGEST_TIMER_MS));
    void event.then(() => {
      clearTimeout(timer);
      answer(true);
    });
  });
}

function closingOf(stream: Readable): Promise<unknown> {
  return new Promise((done) => stream.on('close', done).on('error', done));
}

function closeEnds({ input, outputs }: Ends): void {
  for (const stream of [input, ...outputs]) stream?.destroy();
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
  const advice = SHELL_HABITS.find(([habit]) => habit.test(name))?.[1];
  return advice ? `no such program; no shell is used, so ${advice}` : 'no such program';
}
