import { InputError } from '../../core/input-error.js';
import type { Random } from '../../core/random.js';
import { printable, quoted } from '../../core/wording.js';
import { KEYS, type Key, type Position } from '../rules.js';
import { legalSet } from '../tuned-rules.js';
import { directionsIn } from './move-sets.js';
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

/** A user's bot threw, or played an illegal move. The message goes on from "the bot". */
export class BotError extends Error {
  /** `turn` is the one to blame, if it was asked for several moves at once. */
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

/** Kept by function, so that a copy of a bot under another name plays as fast, and a wrapped one plays its own way. */
const KNOWN_STRATEGIES = new WeakMap<Bot, Strategy>();

/** Marks a bot that we made from a file, so that `strategy` plays in its stead, knowing the rules. */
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
    createRater: () => (position, random) => {
      // The bot gets a copy, which it is free to change.
      const played = KEYS[ask(play, structuredClone(position), random)];
      return rateSlides(position, (_, key) => Number(key === played));
    },
    choice: FIRST_OF_THE_BEST,
    createPlayer: (field) => (random, moves) => ask(play, field.position(moves), random),
  };
}

function ask(play: Bot, position: Position, random: Random): number {
  const legal = legalSet(position.board);
  let key: unknown;
  try {
    key = play(position, random);
  } catch (error) {
    throw new BotError(`threw ${printable(String(error))}`);
  }
  const direction = KEYS.indexOf(key as Key);
  if (direction >= 0 && legal & (1 << direction)) return direction;
  if (key instanceof Promise) {
    key.catch(() => {}); // its own failure would only hide this one
    throw new BotError('returned a promise, but a bot must answer at once');
  }
  const allowed = directionsIn(legal).map((index) => KEYS[index]);
  throw new BotError(
    `played ${typeof key === 'string' ? quoted(key) : String(key)} where the legal moves were ${allowed.join(', ')}`,
  );
}
