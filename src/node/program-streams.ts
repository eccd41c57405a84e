// A program's standard streams, made as a judge or a shell makes them. Node's own pipes are sockets, and on Linux a
// program cannot open those as /dev/stdin or /dev/stdout, which people's code often does.
import { spawnSync } from 'node:child_process';
import { constants, mkdtempSync, openSync, readSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { attempt } from './attempt.js';
import { writing } from './descriptors.js';

/** Our ends of a program's streams. */
export interface Pipes {
  /** Absent if the program reads its input from a file. */
  input?: Writable | null;
  /** Its standard output and error. */
  outputs: Readable[];
  /** Only named pipes can tell. The check consumes a byte of the input. */
  hasUnreadInput?(): boolean;
}

export interface OpenStreams {
  /** For `spawn`. The caller closes the descriptors after it. */
  stdio: (number | 'pipe')[];
  /** Absent without named pipes. `spawn` then makes the pipes. */
  ours?: Pipes;
}

const { O_RDONLY, O_RDWR, O_NONBLOCK, O_WRONLY } = constants;

/** A private folder with a file for the input and, on Linux, named pipes. */
export class ProgramStreams {
  readonly folder = writing(tmpdir(), () => realpathSync(mkdtempSync(join(tmpdir(), 'tilelab-program-'))));
  private readonly pipes: string[];

  constructor(mayNamePipes: boolean) {
    const paths = ['stdin', 'stdout', 'stderr'].map((name) => join(this.folder, name));
    this.pipes = mayNamePipes && process.platform === 'linux' && spawnSync('mkfifo', paths).status === 0 ? paths : [];
  }

  /** Without `input`, the program reads from a pipe. */
  open(input?: string | Uint8Array): OpenStreams {
    const file = input === undefined ? undefined : this.openFileOf(input);
    return this.pipes.length > 0 ? this.openNamedPipes(file) : { stdio: [file ?? 'pipe', 'pipe', 'pipe'] };
  }

  /** Removes the folder. Streams that are already open keep working. */
  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }

  private openFileOf(input: string | Uint8Array): number {
    const path = join(this.folder, 'input');
    writing(path, () => writeFileSync(path, input));
    return openSync(path, 'r');
  }

  private openNamedPipes(file: number | undefined): OpenStreams {
    const [inward, ...outward] = this.pipes;
    // Opening a named pipe blocks until its other end is open, so our ends are opened first, without blocking.
    const writer = file === undefined ? openSync(inward, O_RDWR | O_NONBLOCK) : undefined;
    const readers = outward.map((path) => openSync(path, O_RDONLY | O_NONBLOCK));
    const stdio = [file ?? openSync(inward, O_RDONLY), ...outward.map((path) => openSync(path, O_WRONLY))];
    const input = writer === undefined ? undefined : new Socket({ fd: writer, readable: false, writable: true });
    const outputs = readers.map((fd) => new Socket({ fd, readable: true, writable: false }));
    // Reading an empty pipe fails with EAGAIN.
    const hasUnreadInput = (): boolean =>
      writer !== undefined && attempt(() => readSync(writer, new Uint8Array(1))) === 1;
    return { stdio, ours: { input, outputs, hasUnreadInput } };
  }
}
