import { formOf } from '../../2048/formats/form.js';
import { textOfVerse } from '../../2048/formats/recordings/verse.js';
import type { GivenSettings } from '../../2048/rules/settings.js';
import { textOf } from '../../core/text/encoding.js';
import { casesAndErrors } from '../../drops/formats/skip-bad-cases.js';
import { InputError, parseGames, type RecordingOptions, type Session, type Title } from '../../entries/2048.js';
import { type Case, parseCases } from '../../entries/drops.js';

export type Game = '2048' | 'drops';
export type Recording = { titles: Title[] } & (
  | { game: '2048'; games: (Session | InputError)[]; notes: string[] }
  | { game: 'drops'; cases: (Case | InputError)[] }
);

/** The layout of a board log that does not state it, as the user typed it. */
export interface LogLayout {
  boardColumns?: string;
  size?: string;
}

/** The labels of the inputs that replace `--board-columns` and `--size` in the library's errors. */
export const LOG_LABELS = { boardColumns: 'Board columns', size: 'Size' };

/** The settings of a game that its session does not record. */
export interface PlayedUnder extends Pick<GivenSettings, 'spawn' | 'newTiles' | 'startTiles' | 'goal' | 'goalScore'> {
  startScore: number;
  /** The limit of a whole game. The session of a game that was played on states only the moves that were left. */
  wholeMoveLimit?: number | null;
  /** Under the rule `undos`, how many were left after each number of moves. */
  undosLeft?: number[];
}

export interface Source {
  bytes: Uint8Array;
  /** The file's name. An edit of the text removes it. */
  name?: string;
  /** Set for a game that was played on this page. An edit of the text removes it. */
  played?: PlayedUnder;
}

/** All of a file is kept in memory, as objects. The judge's largest session is 0.2 MB. */
export const MAX_BYTES = 5_000_000;
const TOO_LONG = `the page opens files of up to ${MAX_BYTES / 1e6} MB; tilelab's replay command takes any size`;

const READERS: Record<Game, (bytes: Uint8Array, titles: Title[], layout: LogLayout) => Recording> = {
  2048(bytes, titles, layout) {
    const games: (Session | InputError)[] = [];
    const notes: string[] = [];
    const options: RecordingOptions = {
      ...recordingOptions(layout),
      onTitle: (title) => titles.push(title),
      onNote: (note, line) => notes.push(`Line ${line}: ${note}.`),
      onDamaged: (error) => games.push(withLabels(error)),
    };
    try {
      for (const game of parseGames(bytes, options)) games.push(game);
    } catch (error) {
      throw error instanceof InputError ? withLabels(error) : error;
    }
    if (games.every((game) => game instanceof InputError)) throw games[0];
    return { game: '2048', games, notes, titles };
  },
  drops(bytes, titles) {
    const cases = parseCases(bytes, { onTitle: (title) => titles.push(title) });
    if (cases.length === 0) throw new InputError('no session or case found: the input holds no data');
    return { game: 'drops', cases, titles };
  },
};

/** Without `game`, tries both games. If both fail, it throws the error of the game that the file resembles more. */
export function readRecording(bytes: Uint8Array, game?: Game, layout: LogLayout = {}): Recording {
  if (bytes.length > MAX_BYTES) throw new InputError(TOO_LONG);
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
  const cases = likely === 'drops' ? casesAndErrors(textOf(bytes)) : [];
  if (cases.some((one) => !(one instanceof InputError))) return { game: 'drops', cases, titles: [] };
  throw errors[0];
}

function recordingOptions({ boardColumns, size }: LogLayout): LogLayout {
  return { boardColumns: boardColumns?.trim() || undefined, size: size?.trim() || undefined };
}

/** A file's text, in the encoding of its form. */
export function textOfRecording(bytes: Uint8Array): string {
  const text = textOf(bytes);
  return formOf(text) === 'verse' ? textOfVerse(bytes) : text;
}

function withLabels({ message, line }: InputError): InputError {
  const labelled = message.replace('--board-columns', `"${LOG_LABELS.boardColumns}"`);
  return new InputError(labelled.replace('--size', `"${LOG_LABELS.size}"`), line);
}

/** A session has moves, and opens with its size alone on a line. A case opens with four numbers, and a log with others. */
function resemblance(text: string): Game {
  const data = text.replace(/#.*/g, '');
  if (formOf(text) === 'verse' || /[[{]|(^|[\s,;"'])[LRUD]([ \t,;"']+\d+){3}/im.test(data)) return '2048';
  const [opening = ''] = /^[^\p{L}\d\r\n]*\d.*/mu.exec(data) ?? [];
  const numbers = opening.match(/\d[\w.+×]*/g) ?? [];
  const isCase = numbers.length > 1 && numbers.length <= 4 && Number(numbers[0]) > 0 && numbers[2] !== '0';
  return isCase ? 'drops' : '2048';
}
