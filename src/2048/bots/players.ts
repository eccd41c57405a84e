// Every kind of bot, as a player of the packed field.
import type { Random } from '../../core/random.js';
import { printable, quoted } from '../../core/wording.js';
import type { PackedField } from '../field/packed-field.js';
import type { Odds } from '../odds.js';
import { KEYS, type Key } from '../rules.js';
import { createExpectimax } from './expectimax/search.js';
import { bestScoringMoves, directionsIn, firstOfLURD } from './move-sets.js';
import type { Bot, BotName } from './names.js';

/** Chooses a direction on a field that has a legal move, after `moves` have been played. */
export type Player = (random: Random, moves: number) => number;

/** A user's bot threw, or played an illegal move. The message goes on from "the bot". */
export class BotFault extends Error {}

export function createPlayer(name: BotName, field: PackedField, odds: Odds, ownBot?: Bot): Player {
  const player = ownBot ? ownPlayer(ownBot, field) : builtInPlayer(name, field, odds);
  if (name.mistakeThreshold === 0) return player;
  return (random, moves) =>
    random.word() < name.mistakeThreshold ? anyOf(field.kernel.legalMoves(), random) : player(random, moves);
}

function builtInPlayer({ kind, depth }: BotName, field: PackedField, odds: Odds): Player {
  const { legalMoves, points } = field.kernel;
  if (kind === 'random') return (random) => anyOf(legalMoves(), random);
  if (kind === 'greedy') return (random) => anyOf(bestScoringMoves(legalMoves(), points(false), points(true)), random);
  if (kind === 'ordered') return (random) => anyOf(firstOfLURD(legalMoves()), random);
  const search = createExpectimax(field.size, odds, depth);
  return () => search.choose(field.ranks());
}

function ownPlayer(bot: Bot, field: PackedField): Player {
  return (random, moves) => {
    const legal = field.kernel.legalMoves();
    let key: unknown;
    try {
      key = bot({ board: field.board(), score: field.kernel.score(), moves }, random);
    } catch (error) {
      throw new BotFault(`threw ${printable(String(error))}`);
    }
    const direction = KEYS.indexOf(key as Key);
    if (direction >= 0 && legal & (1 << direction)) return direction;
    if (key instanceof Promise) {
      key.catch(() => {}); // its own failure would only hide this one
      throw new BotFault('returned a promise, but a bot must answer at once');
    }
    const allowed = directionsIn(legal).map((index) => KEYS[index]);
    throw new BotFault(
      `played ${typeof key === 'string' ? quoted(key) : String(key)} where the legal moves were ${allowed.join(', ')}`,
    );
  };
}

function anyOf(set: number, random: Random): number {
  const directions = directionsIn(set);
  return directions[random.below(directions.length)];
}
