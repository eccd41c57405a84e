import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../../core/input-error.js';
import { MAX_SEED } from '../../core/random.js';
import { parseAmount, parseCount } from '../../core/text/numerals.js';
import { tell } from './output.js';

/** What each verb's file exports. */
export interface Verb {
  /** Gives the command its description, flags and action. */
  define(command: Command): void;
  /** Ends the verb's help. */
  example: string;
}

/** Lets a library parser read a flag, so that its error names the flag. */
export function flag<T, Previous = T>(
  parse: (text: string, previous: Previous) => T,
): (text: string, previous: Previous) => T {
  return (text, previous) => {
    try {
      return parse(text, previous);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InvalidArgumentError(`${error.message[0].toUpperCase()}${error.message.slice(1)}.`);
    }
  };
}

const addingParsers = new WeakSet<object>();

/** A flag that may be repeated, each time adding to a list. */
export function listFlag<T>(parse: (text: string) => T[]): (text: string, previous: T[] | undefined) => T[] {
  const parser = flag<T[], T[] | undefined>((text, previous = []) => [...previous, ...parse(text)]);
  addingParsers.add(parser);
  return parser;
}

/** Any other flag keeps only its last value, which one who repeats it may not expect. */
export function noteRepeatedFlags(command: Command): void {
  for (const option of command.options) {
    if (option.isBoolean() || option.negate || addingParsers.has(option.parseArg ?? {})) continue;
    let times = 0;
    command.on(`option:${option.name()}`, () => {
      if (++times === 2) tell(`note: ${option.long} takes one value, so only the last one counts`);
    });
  }
}

export function wholeFlag(min: number, max: number): (text: string) => number {
  return flag<number, void>((text) => parseCount(text, 'it', min, max));
}

export function seedOption(): Option {
  return new Option('--seed <S>', 'the seed, 0 to 2^32 - 1 (default: drawn, and reported)').argParser(
    wholeFlag(0, MAX_SEED),
  );
}

export const secondsFlag = flag<number, void>((text) => {
  const seconds = parseAmount(text);
  if (seconds > 0) return seconds;
  throw new InputError('it must be a number of seconds above 0');
});
