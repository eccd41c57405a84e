import { type BigIntStats, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../core/input-error.js';
import { writing } from './descriptors.js';

/** What an output path names. A file is replaced whole; the other kinds are streams. */
export type Destination =
  | { kind: 'file'; realPath: string; found: BigIntStats | undefined }
  | { kind: 'descriptor'; descriptor: number; found: BigIntStats }
  | { kind: 'pipe' | 'device'; found: BigIntStats };

const DESCRIPTOR_PATH = new RegExp(`^/(?:dev|proc/${process.pid}(?:/task/\\d+)?)/fd/(\\d+)$`);

export function destinationOf(path: string): Destination {
  if (path === '') throw new InputError('the name of a file to write is empty');
  if (path === '-') throw new InputError('cannot write to -; name a file, or /dev/stdout');
  return writing(path, () => {
    const found = statSync(path, { bigint: true, throwIfNoEntry: false });
    if (found?.isDirectory() || path.endsWith('/'))
      throw new InputError(`cannot write ${path}: this is a folder, not a file`);
    const realPath = followLinks(path);
    const descriptor = DESCRIPTOR_PATH.exec(realPath)?.[1];
    if (descriptor !== undefined) {
      if (!found) throw new InputError(`cannot write ${path}: it is not open for writing`);
      return { kind: 'descriptor', descriptor: Number(descriptor), found };
    }
    if (!found || found.isFile()) return { kind: 'file', realPath, found };
    return { kind: found.isFIFO() ? 'pipe' : 'device', found };
  });
}

/** Unlike `realpath`, this resolves a file that does not exist yet, and does not follow /dev/fd/N to the open file. */
function followLinks(path: string): string {
  const place = join(realpathSync.native(dirname(path)), basename(path));
  if (DESCRIPTOR_PATH.test(place) || !lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) return place;
  return followLinks(resolve(dirname(place), readlinkSync(place)));
}
