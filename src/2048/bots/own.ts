import { InputError } from '../../core/input-error.js';
import type { Random } from '../../core/random.js';
import { printable, quoted } from '../../core/wording.js';
import { keysIn, setOf } from '../engine/move-sets.js';
import { KEYS, type Key, legalMoves, type Position } from '../rules/move.js';
import { rulesToCarry } from '../rules/stated.js';
import { FIRST_OF_THE_BEST, rateSlides, type Strategy } from './strategy.js';

/** Chooses a legal move. To repeat from a seed, it must keep no state and take all its chance from `random`. */
export type Bot = (position: Position, random: Random) => Key;

/** A user's own bot. Its name may end in a mistake rate, such as `mine~0.1`. */
export interface OwnBot {
  name: string;
  play: Bot;
  /** Tells versions of the bot apart, in checkpoints and on other machines. */
  hash?: string;
  /** As `hash`, but it also covers the local modules that the bot loads. */
  version?: string;
}

/** A user's bot threw, or played an illegal move. The message continues the words "the bot NAME". */
export class BotError extends Error {
  /** `turn` is the index of the bad answer, if the bot was asked for several moves at once. */
  constructor(
    message?: string,
    readonly turn?: number,
  ) {
    super(message);
  }

  of(name: string, where = '', more = ''): InputError {
    return new InputError(`${where}the bot ${printable(name)} ${this.message}${more}`);
  }
}

/** Keyed by `play`, so a renamed copy of a bot keeps its fast strategy, and a wrapper around `play` does not. */
const KNOWN_STRATEGIES = new WeakMap<Bot, Strategy>();

/** Marks a bot that tilelab built. Studies then use `strategy`, which is given the rules, in place of `play`. */
export function withStrategy(play: Bot, strategy: Strategy): Bot {
  KNOWN_STRATEGIES.set(play, strategy);
  return play;
}

export function hasStrategy(bot: OwnBot): boolean {
  return KNOWN_STRATEGIES.has(bot?.play);
}

export function ownStrategy(play: Bot): Strategy {
  return KNOWN_STRATEGIES.get(play) ?? askingStrategy(play);
}

function askingStrategy(play: Bot): Strategy {
  return {
    cost: 1,
    createRater: (rules) => (position, random) => {
      // The bot gets a copy, which it is free to change.
      const { board, score, moves } = structuredClone(position);
      const played =
        KEYS[ask(play, { board, score, moves, ...rulesToCarry(rules) }, setOf(legalMoves(board, rules)), random)];
      return rateSlides(position, rules, (_, key) => Number(key === played));
    },
    choice: FIRST_OF_THE_BEST,
    createPlayer(field) {
      const { rules } = rulesToCarry(field.rules);
      return (random, moves) => {
        const position = field.position(moves);
        if (rules) position.rules = rules;
        return ask(play, position, field.legalMoves(), random);
      };
    },
  };
}

function ask(play: Bot, position: Position, legal: number, random: Random): number {
  let key: unknown;
  try {
    key = play(position, random);
  } catch (error) {
    throw new BotError(`threw ${printable(String(error))}`);
  }
  const direction = KEYS.indexOf(key as Key);
  if (direction >= 0 && legal & (1 << direction)) return direction;
  if (key instanceof Promise) {
    key.catch(() => {}); // an unhandled rejection would hide the error below
    throw new BotError('returned a promise, but a bot must answer at once');
  }
  const allowed = keysIn(legal);
  throw new BotError(
    `played ${typeof key === 'string' ? quoted(key) : String(key)} where the legal moves were ${allowed.join(', ')}`,
  );
}
