import { formOf, looksLikeTable } from '../../2048/formats/form.js';
import { textOfVerse } from '../../2048/formats/verse.js';
import { textOf } from '../../core/text/encoding.js';
import { casesPastFaults } from '../../drops/formats/past-faults.js';
import { InputError, type Timeline, type Title, timeline } from '../../entries/2048.js';
import { type Case, parseCases } from '../../entries/drops.js';

export type Game = '2048' | 'drops';
export type Recording = { titles: Title[] } & (
  | { game: '2048'; session: Timeline }
  | { game: 'drops'; cases: (Case | InputError)[] }
);

/** What a board log may not say of itself, as it was typed. */
export interface LogLayout {
  boardColumns?: string;
  size?: string;
}

/** The page's names for what the library's errors call by their flags. */
export const LOG_LABELS = { boardColumns: 'Board columns', size: 'Size' };

/** All of a file is kept in memory, as objects. The judge's largest session is 0.2 MB. */
export const MAX_BYTES = 5_000_000;

const READERS: Record<Game, (bytes: Uint8Array, titles: Title[], layout: LogLayout) => Recording> = {
  2048(bytes, titles, layout) {
    const given = recordingOptions(layout);
    try {
      return { game: '2048', session: timeline(bytes, { ...given, onTitle: (title) => titles.push(title) }), titles };
    } catch (error) {
      throw error instanceof InputError ? new InputError(withLabels(error.message), error.line) : error;
    }
  },
  drops(bytes, titles) {
    const cases = parseCases(bytes, { onTitle: (title) => titles.push(title) });
    if (cases.length === 0) throw new InputError('no session or case found: the input holds no data');
    return { game: 'drops', cases, titles };
  },
};

/** Reads a file of the given game, or of whichever it is. A file of neither gets the error of the one it resembles. */
export function readRecording(bytes: Uint8Array, game?: Game, layout: LogLayout = {}): Recording {
  if (bytes.length > MAX_BYTES) throw tooLong();
  const likely = game ?? (layout.boardColumns ? '2048' : resemblance(textOf(bytes)));
  const errors: unknown[] = [];
  for (const tried of game ? [game] : ([likely, likely === '2048' ? 'drops' : '2048'] as const)) {
    try {
      return READERS[tried](bytes, [], layout);
    } catch (error) {
      errors.push(error);
    }
  }
  // One bad case does not hide the good ones.
  const cases = likely === 'drops' ? casesPastFaults(textOf(bytes)) : [];
  if (cases.some((one) => !(one instanceof InputError))) return { game: 'drops', cases, titles: [] };
  throw errors[0];
}

export function recordingOptions({ boardColumns, size }: LogLayout): LogLayout {
  return { boardColumns: boardColumns?.trim() || undefined, size: size?.trim() || undefined };
}

/** A file's text, in the encoding of its form. */
export function textOfRecording(bytes: Uint8Array): string {
  const text = textOf(bytes);
  return formOf(text, false) === 'verse' ? textOfVerse(bytes) : text;
}

function withLabels(message: string): string {
  return message.replace('--board-columns', `"${LOG_LABELS.boardColumns}"`).replace('--size', `"${LOG_LABELS.size}"`);
}

function tooLong(): InputError {
  return new InputError(`the page opens files of up to ${MAX_BYTES / 1e6} MB; tilelab's replay command takes any size`);
}

/** A session has moves, and opens with its size alone on a line. A case opens with four numbers, and a table with more. */
function resemblance(text: string): Game {
  if (formOf(text, false) !== 'session') return '2048';
  const data = text.replace(/#.*/g, '');
  if (/(^|[\s,;"'])[LRUD]([ \t,;"']+\d+){3}/im.test(data)) return '2048';
  const [opening = ''] = /^[^\p{L}\d\r\n]*\d.*/mu.exec(data) ?? [];
  const numbers = opening.match(/\d[\w.+×]*/g)?.length ?? 0;
  return numbers <= 1 || (numbers > 4 && looksLikeTable(text)) ? '2048' : 'drops';
}
