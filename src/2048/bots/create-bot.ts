import { checkOptions, InputError } from '../../core/input-error.js';
import { checkRandom, type Random } from '../../core/random.js';
import type { Field } from '../engine/field.js';
import { anyOf, setOf } from '../engine/move-sets.js';
import type { SimpleBot } from '../engine/simple-bot.js';
import { isLost, KEYS, legalMoves, type Position } from '../rules/move.js';
import { type GameSettings, rulesOnBoard } from '../rules/pure-calls.js';
import type { Rules } from '../rules/rules.js';
import { makeSize } from '../rules/size.js';
import { checkStated, overridden } from '../rules/stated.js';
import type { Bot } from './own.js';
import type { Player } from './strategy.js';
import { type CheckedBot, checkBot, makesMistake } from './table.js';

/** A built-in bot by its name, such as `greedy` or `expectimax:2~0.1`. The settings override a position's own rules. */
export function createBot(name: string, settings: GameSettings = {}): Bot {
  const bot = checkBot(name);
  const given = overridden(undefined, checkOptions(settings));
  const checked = checkStated(given);
  const bySize: Record<string, { variant: string; choose: ReturnType<typeof plainBot> }> = {};
  return (position, random) => {
    const carried = position?.rules;
    const rules = rulesOnBoard(position?.board, carried ? checkStated(overridden(carried, given)) : checked);
    if (isLost(position.board, rules)) throw new InputError('no move is legal, so the game is over');
    const size = makeSize(rules.size);
    const variant = JSON.stringify([carried, rules.walls]);
    if (bySize[size]?.variant !== variant) bySize[size] = { variant, choose: plainBot(bot, rules) };
    try {
      return KEYS[bySize[size].choose(position, random)];
    } catch (error) {
      checkRandom(random); // checked only on failure, since a bot that draws nothing may be called without one
      throw error;
    }
  };
}

/** The specification of every bot: it rates the moves and picks one, unless it makes a mistake. */
export function plainBot(bot: CheckedBot, rules: Rules): (position: Position, random: Random) => number {
  const rate = bot.createRater(rules);
  return (position, random) =>
    makesMistake(bot, random)
      ? anyOf(setOf(legalMoves(position.board, rules)), random)
      : bot.choice.pick(rate(position, random), random);
}

/** Makes the same choices as `plainBot`, on a field and by the bot's fastest path. */
export function playerOn(field: Field, bot: CheckedBot): Player {
  const player = bot.simple ? simplePlayer(field, bot.simple) : bot.createPlayer?.(field);
  if (!player) {
    const choose = plainBot(bot, field.rules);
    return (random, moves) => choose(field.position(moves), random);
  }
  if (bot.mistakeThreshold === 0) return player;
  return (random, moves) => (makesMistake(bot, random) ? anyOf(field.legalMoves(), random) : player(random, moves));
}

function simplePlayer(field: Field, { byPoints, favoured }: SimpleBot): Player {
  return (random) => anyOf(favoured(byPoints ? field.topScoringMoves() : field.legalMoves()), random);
}
