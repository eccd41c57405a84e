import { textOf } from '../../core/text/encoding.js';
import { casesPastFaults } from '../../drops/formats/past-faults.js';
import { InputError, type Timeline, type Title, timeline } from '../../entries/2048.js';
import { type Case, parseCases } from '../../entries/drops.js';

export type Game = '2048' | 'drops';
export type Recording = { titles: Title[] } & (
  | { game: '2048'; session: Timeline }
  | { game: 'drops'; cases: (Case | InputError)[] }
);

/** All of a file is kept in memory, as objects. The judge's largest session is 0.2 MB. */
export const MAX_BYTES = 5_000_000;

const READERS: Record<Game, (bytes: Uint8Array, titles: Title[]) => Recording> = {
  2048(bytes, titles) {
    return { game: '2048', session: timeline(bytes, { onTitle: (title) => titles.push(title) }), titles };
  },
  drops(bytes, titles) {
    const cases = parseCases(bytes, { onTitle: (title) => titles.push(title) });
    if (cases.length === 0) throw new InputError('no session or case found: the input holds no data');
    return { game: 'drops', cases, titles };
  },
};

/** Reads a file of the given game, or of whichever it is. A file of neither gets the error of the one it resembles. */
export function readRecording(bytes: Uint8Array, game?: Game): Recording {
  if (bytes.length > MAX_BYTES) throw tooLong();
  const likely = game ?? resemblance(textOf(bytes));
  const errors: unknown[] = [];
  for (const tried of game ? [game] : ([likely, likely === '2048' ? 'drops' : '2048'] as const)) {
    try {
      return READERS[tried](bytes, []);
    } catch (error) {
      errors.push(error);
    }
  }
  // One bad case does not hide the good ones.
  const cases = likely === 'drops' ? casesPastFaults(textOf(bytes)) : [];
  if (cases.some((one) => !(one instanceof InputError))) return { game: 'drops', cases, titles: [] };
  throw errors[0];
}

function tooLong(): InputError {
  return new InputError(`the page opens files of up to ${MAX_BYTES / 1e6} MB; tilelab's replay command takes any size`);
}

/** A session has moves, and opens with its size alone on a line. A case opens with four numbers. */
function resemblance(text: string): Game {
  const data = text.replace(/#.*/g, '');
  if (/(^|[\s,;"'])[LRUD]([ \t,;"']+\d+){3}/im.test(data)) return '2048';
  const [opening = ''] = /^[^\p{L}\d\r\n]*\d.*/mu.exec(data) ?? [];
  return (opening.match(/\d[\w.+×]*/g) ?? []).length > 1 ? 'drops' : '2048';
}
