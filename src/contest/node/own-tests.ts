import { readdirSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/input-error.js';
import { fileChunks, systemCause } from '../../node/descriptors.js';
import type { Problem } from '../problem.js';
import type { OwnTest } from '../stress.js';

/** Bad input in one of several files. */
export class FileError extends InputError {
  constructor(
    readonly file: string,
    message: string,
    line?: number,
  ) {
    super(message, line);
  }
}

/** Lists the tests in files and folders. All are read now, so that a bad one is reported before any run. */
export function findOwnTests(paths: readonly string[], problem: Problem<unknown>): OwnTest[] {
  return paths.flatMap(filesAt).map((file) =>
    blaming(file, () => {
      const bytes = bytesOf(file);
      problem.answer(bytes);
      // A pipe gives its bytes only once. Files are read again, so that memory does not grow with their number.
      return statOf(file)?.isFile() ? rereading(file) : { file, bytes: () => bytes };
    }),
  );
}

/** This stands apart because a closure inside `findOwnTests` would keep the first reading in memory. */
function rereading(file: string): OwnTest {
  return { file, bytes: () => blaming(file, () => bytesOf(file)) };
}

/** The tests in a folder, or else the path itself. */
export function filesAt(path: string): string[] {
  return blaming(path, () => {
    if (!statOf(path)?.isDirectory()) return [path];
    const files = testsUnder(path).sort(new Intl.Collator('en', { numeric: true }).compare);
    if (files.length > 0) return files;
    throw new InputError('this folder holds no .in file; give tests with other names as files');
  });
}

function testsUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name.startsWith('.')) return [];
    if (entry.isDirectory()) return testsUnder(path);
    return /\.in$/i.test(entry.name) ? [path] : [];
  });
}

function statOf(path: string): Stats | undefined {
  return path === '-' ? undefined : statSync(path);
}

function bytesOf(file: string): Uint8Array {
  return Buffer.concat(Array.from(fileChunks(file), (chunk) => chunk.slice()));
}

function blaming<T>(file: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new FileError(file, systemCause(error), (error as InputError).line);
  }
}
