// A verb replaces only a file of the kind that it writes, so that a mistyped name destroys nothing.
import { statSync } from 'node:fs';
import { blaming, InputError } from '../core/input-error.js';
import { textOf } from '../core/text/encoding.js';
import { printable } from '../core/wording.js';
import { readHead } from './read-file.js';

export interface FileKind {
  /** Such as "a player". */
  name: string;
  /** Gets the text of the file's first 64 kB. */
  matches(head: string): boolean;
}

/** White space is removed before the pattern is tested, so a reformatted file still matches. */
export function fileKind(name: string, pattern: RegExp): FileKind {
  return { name, matches: (head) => pattern.test(head.replace(/\s/g, '')) };
}

export function htmlReportKind(name: string, title: string): FileKind {
  return { name, matches: (head) => head.includes(`<title>${title}</title>`) && head.includes('href="data:,"') };
}

/** Undefined for a stream, and where there is no file or an empty one. */
export function headAt(path: string): string | undefined {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found?.isFile() || found.size === 0) return undefined;
  return textOf(blaming(`cannot tell what ${printable(path)} holds: `, () => readHead(path)));
}

export function checkReplaceable(path: string, kind: FileKind): void {
  const head = headAt(path);
  if (head === undefined || kind.matches(head)) return;
  throw new InputError(
    `${printable(path)} exists and is not ${kind.name}, so it is left as it is; name another file, or remove it first`,
  );
}
