// A bot that is a program, `exec:COMMAND`: what it is asked, and how its answers are read. node/ runs it.
import { InputError } from '../../core/input-error.js';
import { checkRandom } from '../../core/random.js';
import { counted, grouped, printable, quoted } from '../../core/wording.js';
import { checkPosition, legalMoves } from '../game.js';
import { KEYS, type Key, type Position } from '../rules.js';
import { type Bot, BotError, withStrategy } from './own.js';
import { FIRST_OF_THE_BEST, rateSlides, type Turn } from './strategy.js';

/** The way to a running program. */
export interface Connection {
  /** How long an answer may take. */
  seconds: number;
  /** Sends a line, and waits for the whole lines that the program prints. Throws a BotError if it fails to. */
  ask(line: string): string;
  /** For a program whose answers can no longer be trusted. The next question starts it anew. */
  stop(): void;
}

export const PROGRAM_PREFIX = 'exec:';

const INTERPRETERS: Record<string, string> = { py: 'python3', rb: 'ruby', pl: 'perl', sh: 'sh', jar: 'java -jar' };
const SOURCE_ENDING = /\.(c|cc|cpp|cs|go|rs)$/;
/** What may stand around keys, as when a list is printed. */
const PADDING = /[\s,"'[\]]/g;

export function isProgramName(name: unknown): boolean {
  return typeof name === 'string' && name.startsWith(PROGRAM_PREFIX);
}

export function looksLikeCommand(name: string): boolean {
  return /^[^./\\]+ /.test(name);
}

/** For a bot that was named by a file which is not JavaScript. */
export function programAdvice(path: string): string {
  const command = printable(commandFor(path.replace(SOURCE_ENDING, ''))).replaceAll("'", "'\\''");
  const first = SOURCE_ENDING.test(path) ? 'compile it and ' : '';
  return `to run it as a program, ${first}write '${PROGRAM_PREFIX}${command}'`;
}

function commandFor(file: string): string {
  if (looksLikeCommand(file)) return file;
  const interpreter = Object.entries(INTERPRETERS).find(([ending]) => file.endsWith(`.${ending}`))?.[1];
  const path = interpreter || /[/\\]/.test(file) ? file : `./${file}`;
  const word = /[\s'"\\]/.test(path) ? `"${path.replace(/["\\]/g, '\\$&')}"` : path;
  return interpreter ? `${interpreter} ${word}` : word;
}

export function programBot(name: string, connection: Connection): Bot {
  const chooseAll = (turns: readonly Turn[]): Key[] => {
    try {
      return keysIn(connection.ask(JSON.stringify(turns)), turns);
    } catch (error) {
      connection.stop();
      throw error;
    }
  };
  const choose = ({ board, score, moves }: Position, random: number): Key =>
    chooseAll([{ board, score, moves, legal: legalMoves({ board, score, moves }), random }])[0];
  const play: Bot = (position, random) => {
    if (legalMoves(position).length === 0) throw new InputError('no move is legal, so the game is over');
    try {
      return choose(checkPosition(position), checkRandom(random).word());
    } catch (error) {
      throw error instanceof BotError ? error.of(name) : error;
    }
  };
  return withStrategy(play, {
    cost: 30,
    createRater: () => (position, random) => {
      const played = choose(position, random.word());
      return rateSlides(position, (_, key) => Number(key === played));
    },
    choice: FIRST_OF_THE_BEST,
    createPlayer: (field) => (random, moves) => KEYS.indexOf(choose(field.position(moves), random.word())),
    batch: { chooseAll, seconds: connection.seconds },
  });
}

function keysIn(printed: string, turns: readonly Turn[]): Key[] {
  const lines = printed.split('\n').filter((line) => line.trim() !== '');
  const stray = lines.find((line) => /[^LRUD]/i.test(line.replace(PADDING, '')));
  if (stray !== undefined) {
    const rule = 'an answer holds only the keys L, R, U and D, and all else belongs on standard error';
    throw new BotError(`printed ${quoted(stray.trim())}, but ${rule}`);
  }
  if (lines.length > 1)
    throw new BotError(`printed ${grouped(lines.length)} lines for one answer, but all its keys belong on one`);
  const keys = printed.replace(PADDING, '').toUpperCase().split('') as Key[];
  if (keys.length !== turns.length) {
    const counts = `${counted(keys.length, 'key')} for ${counted(turns.length, 'position')}`;
    throw new BotError(`answered ${counts}, but its line must hold one key for each`);
  }
  const illegal = turns.findIndex(({ legal }, at) => !legal.includes(keys[at]));
  if (illegal < 0) return keys;
  throw new BotError(
    `played "${keys[illegal]}" where the legal moves were ${turns[illegal].legal.join(', ')}`,
    illegal,
  );
}
