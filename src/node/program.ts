// Starts a user's program, without a shell, and ends it along with every process that it started.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, statSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { InputError } from '../core/input-error.js';
import { printable } from '../core/wording.js';
import { atExit } from './at-exit.js';
import { attempt } from './attempt.js';
import { errorCode, systemCause } from './descriptors.js';
import { killGroup, killHolders, killTree, treeOf } from './process-tree.js';
import { type Pipes, ProgramStreams } from './program-streams.js';
import { readHead } from './read-file.js';

export interface Exit {
  status: number | null;
  /** Such as "exited with code 1". */
  cause: string;
}

export interface ProgramRun extends Pipes {
  exit: Promise<Exit>;
  /** Resolves after `exit`, once all its output has been read and its streams are closed. */
  drained: Promise<void>;
}

export interface ProgramSettings {
  /** In a process group of its own, its orphans are easy to find, and the terminal's Ctrl-C does not reach it. */
  hasOwnGroup: boolean;
  /** On a worker thread this needs `trackUnmanagedFds` off, or Node closes the pipes a second time as the thread ends. */
  hasNamedPipes: boolean;
}

export const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** How long the output may stay open after the program's end, before we look for whoever holds it. */
const DRAIN_MS = 50;
/** First words that only a shell would understand. */
const SHELL_SYNTAX: [pattern: RegExp, advice: string][] = [
  [/\s/, 'give each word on its own'],
  [/^\w+=/, 'put env before a variable'],
  [/^~|\$/, 'write its path in full'],
  [/^(cd|source|export)$/, 'put those steps in a script'],
];

/** Runs a command, one run at a time. `cleanUp`, or the end of this process, kills its processes and removes its files. */
export class Program {
  readonly streams: ProgramStreams;
  private readonly offExit: () => void;
  /** Its process id, while it runs. */
  private running: number | undefined;

  constructor(
    private readonly command: readonly string[],
    private readonly settings: ProgramSettings = { hasOwnGroup: true, hasNamedPipes: true },
  ) {
    checkIsProgram(command[0]);
    this.streams = new ProgramStreams(settings.hasNamedPipes);
    this.offExit = atExit(() => this.cleanUp());
  }

  /** Without `input`, the program reads what the caller writes to the run's `input`. */
  async start(input?: string | Uint8Array): Promise<ProgramRun> {
    const [name, ...args] = this.command;
    const { stdio, ours } = this.streams.open(input);
    let pipes = ours;
    try {
      // On Windows there are no groups, and a detached child would open a console of its own.
      const detached = this.settings.hasOwnGroup && process.platform !== 'win32';
      const child = spawn(name, args, { stdio, detached, windowsHide: true });
      this.running = child.pid;
      pipes ??= { input: child.stdin, outputs: [child.stdout, child.stderr].filter((stream) => stream != null) };
      await once(child, 'spawn');
      const exit = once(child, 'exit').then(([status, killedBy]) => {
        this.running = undefined;
        killGroup(child.pid as number);
        return { status, cause: killedBy ? `was ended by ${killedBy}` : `exited with code ${status}` };
      });
      return { ...pipes, exit, drained: this.drain(pipes, exit) };
    } catch (error) {
      if (pipes) closePipes(pipes);
      throw cannotStart(name, whyNotStarted(name, error));
    } finally {
      for (const end of stdio) if (end !== 'pipe') closeSync(end);
    }
  }

  /** Closes its input, and gives it a moment to end by itself. */
  async close({ input, exit }: ProgramRun, milliseconds: number): Promise<void> {
    // The descendants are listed now, since they get another parent once the program has ended.
    const [, ...descendants] = this.running === undefined ? [] : treeOf(this.running);
    const killDescendants = (): void => descendants.forEach(killTree);
    const offExit = atExit(killDescendants);
    input?.destroy();
    await isInTime(exit, milliseconds);
    this.kill();
    killDescendants();
    offExit();
  }

  kill(): void {
    if (this.running !== undefined) killTree(this.running);
    this.running = undefined;
  }

  cleanUp(): void {
    this.offExit();
    this.kill();
    killHolders(this.streams.folder);
    this.streams.remove();
  }

  private async drain(pipes: Pipes, exit: Promise<Exit>): Promise<void> {
    const closed = Promise.all(pipes.outputs.map(closingOf));
    await exit;
    if (!(await isInTime(closed, DRAIN_MS))) {
      killHolders(this.streams.folder);
      await isInTime(closed, DRAIN_MS);
    }
    closePipes(pipes);
  }
}

export function isInTime(event: Promise<unknown>, milliseconds: number): Promise<boolean> {
  return new Promise((answer) => {
    // On a busy machine the timer may fire while an answer waits unread in a pipe, so I/O gets one more turn.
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

function closePipes({ input, outputs }: Pipes): void {
  for (const stream of [input, ...outputs]) stream?.destroy();
}

/** Linux runs an executable file of unknown format as a shell script, whose errors would look like the program's own. */
function checkIsProgram(name: string): void {
  if (process.platform !== 'linux' || !name.includes('/')) return;
  const head = attempt(() => (statSync(name).isFile() ? readHead(name) : undefined));
  if (!head) return; // `spawn` will report the cause
  const magic = String.fromCharCode(...head.subarray(0, 4));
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
  const advice = SHELL_SYNTAX.find(([pattern]) => pattern.test(name))?.[1];
  return advice ? `no such program; no shell is used, so ${advice}` : 'no such program';
}
