import { checkWhole, InputError } from '../../core/input-error.js';
import { type Random, WORDS } from '../../core/random.js';
import { quoted } from '../../core/wording.js';
import { parseProbability } from '../odds.js';
import type { Key, Position } from '../rules.js';
import { MAX_DEPTH } from './expectimax/search.js';

/** Chooses a legal move. To repeat from a seed, it must keep no state and take all its chance from `random`. */
export type Bot = (position: Position, random: Random) => Key;

/** A user's own bot. Its name may end in a mistake rate, such as `mine~0.1`. */
export interface OwnBot {
  name: string;
  play: Bot;
  /** Tells versions of the bot apart, in checkpoints and on other machines. */
  hash?: string;
}

export type BuiltInBot = 'random' | 'greedy' | 'ordered' | 'expectimax';

export interface BotName {
  kind: BuiltInBot | 'own';
  /** The name without its mistake rate. */
  base: string;
  /** How many moves `expectimax` looks at; 0 for the others. */
  depth: number;
  /** A random word below this makes the bot play at random instead. At 0, no such word is drawn. */
  mistakeThreshold: number;
}

/** Reads `greedy`, `expectimax:2~0.1` and the like. Any other name is taken for that of a user's own bot. */
export function parseBotName(name: string): BotName {
  if (typeof name !== 'string' || name === '') throw new InputError('a bot needs a name');
  // A tilde may also be part of a path, as in ./PROGRA~1/mine.js.
  const [, base = name, rate] = /\.[cm]?[jt]s$/.test(name) ? [] : (/^(.+)~([^~/\\]*)$/s.exec(name) ?? []);
  const mistakes = rate === undefined ? 0 : parseProbability(rate);
  if (Number.isNaN(mistakes))
    throw new InputError(`a mistake rate runs from 0 to 1, as in greedy~0.1, not ${quoted(rate)}`);
  const parsed = { base, depth: 0, mistakeThreshold: Math.round(mistakes * WORDS) };
  if (base === 'random' || base === 'greedy' || base === 'ordered') return { ...parsed, kind: base };
  if (!/^expectimax(:|$)/.test(base)) return { ...parsed, kind: 'own' };
  const depth = base.slice('expectimax:'.length);
  return {
    ...parsed,
    kind: 'expectimax',
    depth: checkWhole(/^\d+$/.test(depth) ? Number(depth) : depth, 'the D in expectimax:D', 1, MAX_DEPTH),
  };
}

export function parseBuiltInName(name: string): BotName {
  const parsed = parseBotName(name);
  if (parsed.kind !== 'own') return parsed;
  throw new InputError(
    `unknown bot ${quoted(name)}; the bots are random, greedy, ordered, expectimax:D, and modules such as ./mine.js`,
  );
}

export function isModulePath({ kind, base }: BotName): boolean {
  return kind === 'own' && /[/\\]|\.[cm]?[jt]s$/.test(base);
}
