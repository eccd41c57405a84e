// A program's standard streams, made as a judge or a shell makes them. Node's own pipes are sockets, and on Linux a
// program cannot open those as /dev/stdin or /dev/stdout, which people's code often does.
import { type ChildProcess, spawnSync } from 'node:child_process';
import { closeSync, constants, mkdtempSync, openSync, readSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { writing } from './descriptors.js';

/** Our ends of a program's streams. */
export interface Ends {
  /** Only if its input was not given whole. */
  input?: Writable | null;
  /** Its standard output and error. */
  outputs: Readable[];
  /** False where that cannot be told. Asking spoils the input. */
  hasUnreadInput(): boolean;
}

export interface OpenStreams {
  /** For `spawn`. */
  stdio: (number | 'pipe')[];
  /** Call once after `spawn`, with its child unless it threw. */
  handOver(child?: ChildProcess): Ends;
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
    return this.pipes.length > 0 ? this.openNamedPipes(file) : openNodesPipes(file);
  }

  /** Streams that are open go on working. */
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
    // Our ends come first and must not wait, since opening a pipe otherwise waits for its other end.
    const writer = file === undefined ? openSync(inward, O_RDWR | O_NONBLOCK) : undefined;
    const readers = outward.map((path) => openSync(path, O_RDONLY | O_NONBLOCK));
    const theirs = [file ?? openSync(inward, O_RDONLY), ...outward.map((path) => openSync(path, O_WRONLY))];
    return {
      stdio: theirs,
      handOver() {
        for (const descriptor of theirs) closeSync(descriptor);
        return {
          input: writer === undefined ? undefined : new Socket({ fd: writer, readable: false, writable: true }),
          outputs: readers.map((fd) => new Socket({ fd, readable: true, writable: false })),
          hasUnreadInput: () => writer !== undefined && holdsBytes(writer),
        };
      },
    };
  }
}

function openNodesPipes(file: number | undefined): OpenStreams {
  return {
    stdio: [file ?? 'pipe', 'pipe', 'pipe'],
    handOver(child) {
      if (file !== undefined) closeSync(file);
      const outputs = [child?.stdout, child?.stderr].filter((stream) => stream != null);
      return { input: child?.stdin, outputs, hasUnreadInput: () => false };
    },
  };
}

function holdsBytes(pipe: number): boolean {
  try {
    return readSync(pipe, new Uint8Array(1)) > 0;
  } catch {
    return false; // an empty pipe gives EAGAIN
  }
}
