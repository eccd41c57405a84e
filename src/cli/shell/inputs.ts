import { InputError } from '../../core/input-error.js';
import type { Input } from '../../core/text/chunks.js';
import type { ReadOptions, Title } from '../../core/text/records.js';
import { printable, quoted } from '../../core/wording.js';
import { fileChunks } from '../../node/descriptors.js';
import { flush, tell } from './output.js';

/** Bad input whose message already says where it is. */
export class LocatedError extends Error {}

/** `FILE:LINE: message`, or `FILE: message` without a line. */
export function located(path: string, line: number | undefined, message: string): string {
  return `${path === '-' ? '<stdin>' : printable(path)}${line === undefined ? '' : `:${line}`}: ${message}`;
}

/** Hands a file, or standard input for `-`, to `read`. Names the file in errors, and notes skipped titles once. */
export function withInput<T>(path: string, read: (input: Input, options: ReadOptions) => T): T {
  let firstTitle: Title | undefined;
  let titles = 0;
  const onTitle = (title: Title): void => {
    firstTitle ??= title;
    titles++;
  };
  const titleNote = (): string[] => {
    if (!firstTitle) return [];
    const more = titles > 1 ? ` and ${titles - 1} more` : '';
    return [
      `note: skipped the title ${quoted(firstTitle.text)}${more} (${located(path, undefined, `line ${firstTitle.line}`)})`,
    ];
  };
  try {
    const result = read(flushingChunks(path), { onTitle });
    titleNote().forEach(tell);
    return result;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const blamesTheTitle = titles === 1 && error.line === firstTitle?.line;
    throw new LocatedError(
      [located(path, error.line, error.message), ...(blamesTheTitle ? [] : titleNote())].join('\n'),
    );
  }
}

/** No file means standard input. */
export function pathsOrStandardInput(paths: string[]): string[] {
  return paths.length > 0 ? paths : ['-'];
}

/** Flushes the output before each read of standard input, so that interactive users see each answer at once. */
function* flushingChunks(path: string): Generator<Uint8Array, void> {
  for (const chunk of fileChunks(path)) {
    yield chunk;
    if (path === '-') flush();
  }
}
