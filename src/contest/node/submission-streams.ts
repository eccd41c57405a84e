// A solution's standard streams, made as a judge makes them. Node's own pipes are sockets, and on Linux a program
// cannot open those as /dev/stdin or /dev/stdout, which contest code often does.
import { type ChildProcess, spawnSync } from 'node:child_process';
import { closeSync, constants, mkdtempSync, openSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { writing } from '../../node/descriptors.js';

export interface OpenStreams {
  /** For `spawn`. */
  stdio: (number | 'pipe')[];
  /** Call once after `spawn`, with its child unless it threw. Returns the child's standard output and error. */
  handOver(child?: ChildProcess): Readable[];
}

/** A private folder with a file for the input and, on Linux, named pipes for the output. */
export class SubmissionStreams {
  readonly folder = writing(tmpdir(), () => realpathSync(mkdtempSync(join(tmpdir(), 'tilelab-stress-'))));
  private readonly pipes: string[];

  constructor() {
    const paths = ['stdout', 'stderr'].map((name) => join(this.folder, name));
    this.pipes = process.platform === 'linux' && spawnSync('mkfifo', paths).status === 0 ? paths : [];
  }

  open(input: string | Uint8Array): OpenStreams {
    const inputFile = join(this.folder, 'stdin');
    writing(inputFile, () => writeFileSync(inputFile, input));
    // The reading end comes first and must not wait, since opening a pipe otherwise waits for its other end.
    const ours = this.pipes.map((path) => openSync(path, constants.O_RDONLY | constants.O_NONBLOCK));
    const theirs = [openSync(inputFile, 'r'), ...this.pipes.map((path) => openSync(path, constants.O_WRONLY))];
    return {
      stdio: ours.length > 0 ? theirs : [...theirs, 'pipe', 'pipe'],
      handOver(child) {
        for (const descriptor of theirs) closeSync(descriptor);
        if (ours.length > 0) return ours.map((fd) => new Socket({ fd, readable: true, writable: false }));
        return [child?.stdout, child?.stderr].filter((stream) => stream != null);
      },
    };
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
