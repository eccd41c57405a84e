import { checkOptions, InputError } from '../../core/input-error.js';
import { checkRandom, type Random } from '../../core/random.js';
import { checkBoard, type GameSettings } from '../game.js';
import { KEYS, legalMoves, type Position } from '../rules.js';
import { checkSettings, MOVE_SETTINGS } from '../settings.js';
import { makeSize } from '../size.js';
import { anyOf, setOf } from './move-sets.js';
import type { Bot } from './own.js';
import type { BotSettings } from './strategy.js';
import { type CheckedBot, checkBot, slips } from './table.js';

/** A built-in bot by its name, such as `greedy` or `expectimax:2~0.1`. Of the settings, `spawn` and `newTiles` matter. */
export function createBot(name: string, settings: GameSettings = {}): Bot {
  const bot = checkBot(name);
  const checked = checkSettings(checkOptions(settings), MOVE_SETTINGS);
  const bySize: Record<string, ReturnType<typeof plainBot>> = {};
  return (position, random) => {
    const size = checkBoard(position?.board);
    if (legalMoves(position).length === 0) throw new InputError('no move is legal, so the game is over');
    bySize[makeSize(size)] ??= plainBot(bot, { ...checked, size });
    try {
      return KEYS[bySize[makeSize(size)](position, random)];
    } catch (error) {
      checkRandom(random); // only now, since a bot that draws nothing needs none
      throw error;
    }
  };
}

/** How any bot chooses a direction: it rates the moves and picks one, unless it slips. */
export function plainBot(bot: CheckedBot, settings: BotSettings): (position: Position, random: Random) => number {
  const rate = bot.createRater(settings);
  return (position, random) =>
    slips(bot, random) ? anyOf(setOf(legalMoves(position)), random) : bot.choice.pick(rate(position, random), random);
}
