// What a designer wants for one kind of player, as `human:casual win=35%-45% minutes=5-10`.
import type { OwnBot } from '../../2048/bots/own.js';
import { isProgramName } from '../../2048/bots/program.js';
import { blaming, InputError } from '../../core/input-error.js';
import { type Range, rangeText } from '../../core/text/ranges.js';
import { quoted } from '../../core/wording.js';
import { parseMinutesRange, parseMovesRange, parseWinRange } from '../games/ranges.js';

/** Each range is text such as `'35%-45%'`, or a pair such as `[0.35, 0.45]`. */
export interface Want<Bot = string | OwnBot> {
  bot: Bot;
  win?: string | Range;
  /** The mean length of the games won, as one of these two. */
  minutes?: string | Range;
  moves?: string | Range;
}

export interface Ranges {
  win?: Range;
  minutes?: Range;
  moves?: Range;
}

const PARSERS: Record<keyof Ranges, (text: string) => Range> = {
  win: parseWinRange,
  minutes: parseMinutesRange,
  moves: parseMovesRange,
};
const ASSIGNMENT = /[\s,;]+([a-z]+)\s*=/gi;
const EXAMPLE = "'human:casual win=35%-45% minutes=5-10'";

export function parseWant<Bot>(want: string | Want<Bot>): Ranges & { bot: Bot | string } {
  if (typeof want === 'string') return blaming(`the wish ${quoted(want, 100)}: `, () => checkWant(splitWant(want)));
  if (want?.bot === undefined) throw new InputError(`a wish is text such as ${EXAMPLE}, or an object with a bot`);
  return checkWant(want);
}

export function makeWant({ bot, ...ranges }: Ranges & { bot: string }): string {
  const parts = Object.keys(PARSERS).flatMap((name) => {
    const range = ranges[name as keyof Ranges];
    return range ? `${name}=${range.join('-')}` : [];
  });
  return [bot, ...parts].join(' ');
}

/** A bot's path may hold spaces, so the bot is all that stands before the first `NAME=`. */
function splitWant(text: string): Want<string> {
  const command = isProgramName(text.trim()) ? commandIn(text) : '';
  const [first, ...rest] = ` ${text.slice(command.length)}`.split(ASSIGNMENT);
  const want: Want<string> = { bot: (command + first).trim() };
  if (want.bot === '') throw new InputError(`it must begin with a player, as in ${EXAMPLE}`);
  if (/\s(win|minutes|moves)\b(?!=|.*\.\w+$)/i.test(want.bot))
    throw new InputError(`each range follows its name and =, as in ${EXAMPLE}`);
  for (let at = 0; at < rest.length; at += 2) {
    const name = rest[at].toLowerCase() as keyof Ranges;
    if (!Object.hasOwn(PARSERS, name)) throw new InputError(`it may give win, minutes or moves, not ${quoted(name)}`);
    if (name in want) throw new InputError(`it gives ${name} twice`);
    want[name] = rest[at + 1].trim();
  }
  return want;
}

/** A command may hold `NAME=VALUE` itself, so only the ranges at its end belong to the wish. */
function commandIn(text: string): string {
  let command = text;
  for (const { 0: opening, 1: name, index } of [...text.matchAll(ASSIGNMENT)].reverse()) {
    const value = command.slice(index + opening.length);
    // A misspelt name or range also counts as part of the wish, so that it is refused and not passed to the program.
    const isRange =
      /^[\s\d.,%]+([-–—]|to)[\s\d.,%]+$/.test(value) ||
      (Object.hasOwn(PARSERS, name) && /^\s*[^\s'"]*\s*$/.test(value));
    if (!isRange) break;
    command = command.slice(0, index);
  }
  return command;
}

function checkWant<Bot>(want: Want<Bot>): Ranges & { bot: Bot } {
  if (want.minutes !== undefined && want.moves !== undefined)
    throw new InputError('give the length in minutes or in moves, not both');
  const ranges = Object.entries(PARSERS).flatMap(([name, parse]) => {
    const given = want[name as keyof Ranges];
    return given === undefined ? [] : [[name, parse(rangeText(given))]];
  });
  return { bot: want.bot, ...Object.fromEntries(ranges) };
}
