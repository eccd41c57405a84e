// Every built-in bot. Names, the help, hints, the page's menu and the choice of a playout follow from this table.
import { InputError } from '../../core/input-error.js';
import { type Random, WORDS } from '../../core/random.js';
import { parseProbability } from '../../core/text/numerals.js';
import { quoted } from '../../core/wording.js';
import { expectimax } from './expectimax.js';
import { greedy } from './greedy.js';
import { human } from './human.js';
import { ordered } from './ordered.js';
import { type OwnBot, ownStrategy } from './own.js';
import { isProgramName, programAdvice } from './program.js';
import { random } from './random.js';
import type { BotKind, Strategy } from './strategy.js';

/** The weakest first. */
export const BOTS: readonly BotKind[] = [random, greedy, ordered, human, expectimax];

const FILE_ENDING = /\.([cm]?[jt]s|json|JSON|net|NET)$/;
/** Matches what follows `.net`: nothing, or a depth such as `:2`. */
const NETWORK_ENDING = /(?<=\.net)(:[^:/\\]*)?$/i;

export interface CheckedBot extends Strategy {
  /** A random word below this is a mistake. */
  mistakeThreshold: number;
}

/** A built-in bot by its name, such as `greedy` or `expectimax:2~0.1`, or a user's own. */
export function checkBot(bot: string | OwnBot): CheckedBot {
  const name = typeof bot === 'string' ? bot : bot?.name;
  const { base, mistakeThreshold } = parseBotName(name);
  if (typeof bot !== 'string') {
    if (isTaken(base)) throw new InputError(`${name} is a built-in bot; give your own another name`);
    const own = ownStrategy(bot.play);
    return { ...(own.named?.(base) ?? own), mistakeThreshold };
  }
  const strategy = builtInStrategy(base);
  if (strategy) return { ...strategy, mistakeThreshold };
  if (isProgramName(name))
    throw new InputError(`${quoted(name)} is a program, which only the command line and tilelab/node can run`);
  if (isNetworkPath(base))
    throw new InputError(
      `${quoted(name)} is a network's file, which only the command line, loadBot and parseNetwork can open`,
    );
  if (/^[^:]*\w\.[a-z]+$/i.test(base) && !FILE_ENDING.test(base))
    throw new InputError(`unknown bot ${quoted(name)}; ${programAdvice(base)}`);
  const meant = botMeantBy(base);
  if (meant) throw new InputError(`unknown bot ${quoted(name)}; did you mean ${meant}?`);
  throw new InputError(
    `unknown bot ${quoted(name)}; the bots are ${botUsages()}, PLAYER.json, NAME.net, exec:COMMAND, and modules such as ./mine.js`,
  );
}

/** Such as `human:casual` for `casual`. */
export function botMeantBy(base: string): string | undefined {
  return BOTS.flatMap(({ menu }) => Object.keys(menu)).find((known) => known.endsWith(`:${base}`));
}

export function botUsages(): string {
  return BOTS.map(({ usage }) => usage).join(', ');
}

/** Reads `greedy, human:8,000`. An `exec:` command takes the rest of the text, commas included. */
export function splitBots(text: string): string[] {
  const [, others = text, program] = /^(|.*?,)\s*(exec:.*)$/s.exec(text) ?? [];
  const names = others.split(/(?<!human:(?:[\w,]+[-–])?\d\d?),|,(?!\d{3})/).map((name) => name.trim());
  return program ? names.with(-1, program) : names;
}

export function isBuiltIn(name: string): boolean {
  return builtInStrategy(parseBotName(name).base) !== undefined;
}

/** Whether it names a file: a module, a fitted player or a network. */
export function isBotPath(name: string): boolean {
  const { base } = parseBotName(name);
  return (
    !isBuiltIn(name) && !isProgramName(name) && (/[/\\]/.test(base) || FILE_ENDING.test(base) || isNetworkPath(base))
  );
}

/** Whether it names a file or a program, which only Node can open. */
export function needsLoading(name: string): boolean {
  return isBotPath(name) || isProgramName(name);
}

/** Whether its ending is one that a module, a player or a network may have. */
export function hasBotEnding(path: string): boolean {
  return FILE_ENDING.test(path);
}

export function isPlayerPath(path: string): boolean {
  return /\.(json|JSON)$/.test(path);
}

/** Whether it names a simulated person: a built-in one, or a player's file. */
export function isPersonName(name: string): boolean {
  return !isProgramName(name) && /^human:|\.json(~[^/\\]*)?$/i.test(name);
}

/** Whether it is NAME.net or NAME.net:D. */
export function isNetworkPath(base: string): boolean {
  return NETWORK_ENDING.test(base);
}

/** The file in a bot's name, without a depth or a mistake rate. */
export function pathIn(name: string): string {
  return parseBotName(name).base.replace(NETWORK_ENDING, '');
}

/** Splits a name such as `greedy~0.1` into the bot and its mistake rate. */
export function parseBotName(name: string): { base: string; mistakeThreshold: number } {
  if (typeof name !== 'string' || name === '') throw new InputError('a bot needs a name');
  // A tilde may also be part of a command, or of a path as in ./PROGRA~1/mine.js.
  const [, base = name, rate] =
    isProgramName(name) || FILE_ENDING.test(name.replace(/:\d+$/, '')) ? [] : (/^(.+)~([^~/\\]*)$/s.exec(name) ?? []);
  const mistakes = rate === undefined ? 0 : parseProbability(rate);
  if (Number.isNaN(mistakes))
    throw new InputError(`a mistake rate runs from 0 to 1, as in greedy~0.1, not ${quoted(rate)}`);
  return { base, mistakeThreshold: Math.round(mistakes * WORDS) };
}

/** Draws whether the bot plays this move at random. */
export function makesMistake({ mistakeThreshold }: CheckedBot, source: Random): boolean {
  return mistakeThreshold > 0 && source.word() < mistakeThreshold;
}

/** Whether a built-in bot plays under this name. `human:casual` is taken, while `human` and `human:mine` are free. */
function isTaken(base: string): boolean {
  try {
    return builtInStrategy(base) !== undefined;
  } catch {
    return false;
  }
}

function builtInStrategy(base: string): Strategy | undefined {
  const [word, ...parameter] = base.split(':');
  const kind = BOTS.find(({ usage }) => usage === base || usage.startsWith(`${word}:`));
  return kind?.strategy(parameter.join(':'));
}
