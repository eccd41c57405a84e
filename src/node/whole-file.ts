import { accessSync, closeSync, constants, fsyncSync, openSync, renameSync, rmSync } from 'node:fs';
import { InputError } from '../core/input-error.js';
import { writeAll, writing } from './descriptors.js';
import { destinationOf } from './destination.js';

/** A list or a generator, and not a lone string, which would be written letter by letter. */
export type Pieces = Iterable<string | Uint8Array> & object;

/** The file appears whole or not at all: it is written under a temporary name, and then renamed. */
export function writeWholeFile(path: string, pieces: Pieces): void {
  withDraft(path, (descriptor, draft, target) => {
    try {
      for (const piece of pieces) writeAll(descriptor, typeof piece === 'string' ? Buffer.from(piece) : piece);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(draft, target);
  });
}

/** Throws before the work if `writeWholeFile` could not create the file after it. */
export function checkWholeFile(path: string): void {
  withDraft(path, (descriptor) => closeSync(descriptor));
}

function withDraft(path: string, use: (descriptor: number, draft: string, target: string) => void): void {
  const destination = destinationOf(path);
  if (destination.kind !== 'file') throw new InputError(`cannot write ${path}: this is a stream, not a file`);
  const { realPath, found } = destination;
  const draft = `${realPath}.${process.pid}.part`;
  writing(path, () => {
    if (found) accessSync(realPath, constants.W_OK);
    const descriptor = openSync(draft, 'w', found && Number(found.mode));
    try {
      use(descriptor, draft, realPath);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}
