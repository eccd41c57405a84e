import { InputError } from '../input-error.js';
import { isFence } from './characters.js';
import { type Input, textChunks } from './chunks.js';

/** The most characters that a line, or a value over several lines, may hold. */
export const MAX_TEXT_LENGTH = 2 ** 27;

export interface Line {
  /** Counted from 1. */
  line: number;
  text: string;
}

/** Each line that holds anything, without Markdown's fences and the Ctrl-Z that may end a file. */
export function* textLines(input: Input): Generator<Line, void> {
  const decoder = new TextDecoder();
  let line = 1;
  let unended = '';
  for (const chunk of textChunks(input)) {
    const texts = decoder
      .decode(chunk, { stream: true })
      .replaceAll('\x1a', '')
      .split(/\r\n?|\n/);
    texts[0] = unended + texts[0];
    unended = texts.pop() as string;
    for (const text of texts) {
      if (/\S/.test(text) && !isFence(text.slice(0, 200))) yield { line, text };
      line++;
    }
    if (unended.length > MAX_TEXT_LENGTH) throw tooLong(line);
  }
}

export function tooLong(line: number): InputError {
  return new InputError(`what begins here does not end within ${MAX_TEXT_LENGTH} characters`, line);
}

/** Lines whose beginning can be read in several ways, before one way is chosen for them all. */
export interface Rereadable {
  /** The first lines, up to `most`. They are kept for the next reading. */
  again(most: number): Generator<Line, void>;
  /** All the lines, for the last time. */
  last(): Generator<Line, void>;
}

export function rereadable(lines: Generator<Line, void>): Rereadable {
  const kept: Line[] = [];
  return {
    *again(most) {
      for (let at = 0; at < most; at++) {
        const line = kept[at] ?? lines.next().value;
        if (!line) return;
        kept[at] = line;
        yield line;
      }
    },
    *last() {
      yield* kept.splice(0);
      yield* lines;
    },
  };
}
