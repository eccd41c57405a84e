import { InputError } from '../../core/input-error.js';
import { createRandom, drawSeed } from '../../core/random.js';
import { quoted } from '../../core/wording.js';
import { checkBoard } from '../game.js';
import { type Board, KEYS, type Key, type Position } from '../rules.js';
import { checkSettings, type GivenSettings, MOVE_SETTINGS, type MoveSetting } from '../settings.js';
import { anyOf, setOf } from './move-sets.js';
import { botUsages, type CheckedBot, checkBot, isBuiltIn, slips } from './table.js';

export interface HintSettings extends Pick<GivenSettings, MoveSetting> {
  /** The name of a built-in bot. Default: `'expectimax:3'`. */
  bot?: string;
  /** For a bot that leaves something to chance. Default: drawn. */
  seed?: number;
}

export interface Hint {
  /** Null if no move is legal. */
  move: Key | null;
  /** How the bot rates each move, higher being better; null for one that is not legal. */
  values: Record<Key, number | null>;
  /** Only if chance had a part in the move. */
  seed?: number;
}

export const HINT_BOT = 'expectimax:3';

/** The move that a bot plays on a board, and what it thinks of the others. */
export function hint(field: Position | Board, settings: HintSettings = {}): Hint {
  const { bot: name = HINT_BOT, seed = drawSeed() } = settings;
  const position = { board: Array.isArray(field) ? field : field?.board, score: 0, moves: 0 };
  const bot = checkHintBot(name);
  const random = createRandom(seed);
  const size = checkBoard(position.board);
  const ratings = bot.createRater({ ...checkSettings(settings, MOVE_SETTINGS), size })(position, random);
  const values = Object.fromEntries(KEYS.map((key, at) => [key, Number.isFinite(ratings[at]) ? ratings[at] : null]));
  const legal = setOf(KEYS.filter((key) => values[key] !== null));
  if (legal === 0) return { move: null, values } as Hint;
  const move = KEYS[slips(bot, random) ? anyOf(legal, random) : bot.choice.pick(ratings, random)];
  return { move, values, ...(bot.mistakeThreshold > 0 || bot.choice.isOpen(ratings) ? { seed } : {}) } as Hint;
}

export function checkHintBot(name: string): CheckedBot {
  if (isBuiltIn(name)) return checkBot(name);
  throw new InputError(`a hint comes from one of ${botUsages()}, not from ${quoted(name)}`);
}
