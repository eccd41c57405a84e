import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { InputError } from '../core/input-error.js';
import { errorCode, systemCause, writeAll } from './descriptors.js';

/** A file that appears whole or not at all: it is written beside its place, and moved there by `finish`. */
export class WholeFile {
  private readonly target: string;
  private readonly draft: string;
  private descriptor: number | undefined;

  constructor(private readonly path: string) {
    if (path === '') throw new InputError('the name of a file to write is empty');
    if (path === '-') throw new InputError('cannot write to -; name a file, or /dev/stdout');
    const found = writing(path, () => statSync(path, { throwIfNoEntry: false }));
    if (found?.isDirectory()) throw new InputError(`cannot write ${path}: this is a folder, not a file`);
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    const isStream = found !== undefined && !found.isFile();
    this.target = found && !isStream ? realpathSync(path) : path;
    this.draft = isStream ? path : `${this.target}.${process.pid}.part`;
    if (found) writing(path, () => accessSync(path, constants.W_OK));
    this.descriptor = writing(path, () => openSync(this.draft, 'w', found?.mode));
  }

  write(content: string | Uint8Array): void {
    writing(this.path, () =>
      writeAll(this.descriptor as number, typeof content === 'string' ? Buffer.from(content) : content),
    );
  }

  finish(): void {
    if (this.draft !== this.target) writing(this.path, () => fsyncSync(this.descriptor as number));
    this.close();
    if (this.draft !== this.target) writing(this.path, () => renameSync(this.draft, this.target));
  }

  /** Drops what was written. Does nothing after `finish`. */
  discard(): void {
    this.close();
    if (this.draft !== this.target && existsSync(this.draft)) rmSync(this.draft);
  }

  private close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }
}

export function writeWholeFile(path: string, content: string | Uint8Array): void {
  const file = new WholeFile(path);
  try {
    file.write(content);
    file.finish();
  } finally {
    file.discard();
  }
}

/** Throws now what writing to `path` would throw after the work. */
export function checkWritable(path: string): void {
  new WholeFile(path).discard();
}

/** Runs a system call on `path`, and words its failure. */
export function writing<T>(path: string, call: () => T): T {
  try {
    return call();
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    throw new InputError(
      `cannot write ${path}: ${errorCode(error) === 'ENOENT' ? 'its folder does not exist' : systemCause(error)}`,
    );
  }
}
