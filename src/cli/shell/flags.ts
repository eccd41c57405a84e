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

/** A flag that is kept as it was typed, if `parse` accepts it. */
export function checkedFlag(parse: (text: string) => unknown): (text: string) => string {
  return flag<string, void>((text) => {
    parse(text);
    return text;
  });
}

/** A flag whose text must pass `isValid`. `rule` is the error's message. */
export function textFlag(isValid: (text: string) => boolean, rule: string): (text: string) => string {
  return checkedFlag((text) => {
    if (!isValid(text)) throw new InputError(rule);
  });
}

const listParsers = new WeakSet<object>();

/** A flag that may be repeated, each time adding to a list. */
export function listFlag<T>(parse: (text: string) => T[]): (text: string, previous: T[] | undefined) => T[] {
  const parser = flag<T[], T[] | undefined>((text, previous = []) => [...previous, ...parse(text)]);
  listParsers.add(parser);
  return parser;
}

/** Notes a repeated flag that is not a `listFlag`, since the user may not expect that only its last value counts. */
export function noteRepeatedFlags(command: Command): void {
  for (const option of command.options) {
    if (option.isBoolean() || option.negate || listParsers.has(option.parseArg ?? {})) continue;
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

/** A flag for a number above 0, which may have a fraction. */
export function amountFlag(unit: string): (text: string) => number {
  return flag<number, void>((text) => {
    const amount = parseAmount(text);
    if (amount > 0) return amount;
    throw new InputError(`it must be a number of ${unit} above 0`);
  });
}

export const secondsFlag = amountFlag('seconds');
