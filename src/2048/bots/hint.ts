import { checkOptions, InputError } from '../../core/input-error.js';
import { createRandom, drawSeed } from '../../core/random.js';
import { quoted } from '../../core/wording.js';
import { checkBoard, legalMoves } from '../game.js';
import { makeOdds } from '../odds.js';
import { type Board, KEYS, type Key, type Position } from '../rules.js';
import { checkSettings, type GivenSettings, MOVE_SETTINGS, type MoveSetting } from '../settings.js';
import { anyOf, setOf } from './move-sets.js';
import { BotError, type OwnBot } from './own.js';
import { isProgramName } from './program.js';
import { type Risks, risksOn } from './risk.js';
import { botUsages, type CheckedBot, checkBot, isBuiltIn, slips } from './table.js';

export interface HintSettings extends Pick<GivenSettings, MoveSetting> {
  /** The name of a built-in bot, or your own. Default: `'expectimax:3'`. */
  bot?: string | OwnBot;
  /** Also measures the risk of each move, which takes up to a second on 4x4. */
  risk?: boolean;
  /** For the risks, and for a bot that leaves something to chance. Default: drawn. */
  seed?: number;
  /** Called throughout a search of depth 3 or more, which takes minutes on the largest fields. `share` is from 0 to 1. */
  onProgress?: (progress: { share: number }) => void;
}

export interface Hint {
  /** Null if no move is legal. */
  move: Key | null;
  /** How the bot rates each move, higher being better; null for one that is not legal. Your own gives its move 1. */
  values: Record<Key, number | null>;
  /** Only from a network, whose values are the points that it expects from that move to the end of the game. */
  inPoints?: true;
  /** With `risk`: each move's chance to lose within 100 moves, if `expectimax:2` plays on after it. */
  risks?: Risks;
  /** Only if chance had a part in the move, or with `risk`. */
  seed?: number;
}

export const HINT_DEPTH = 3;
export const HINT_BOT = `expectimax:${HINT_DEPTH}`;

/** The move that a bot plays on a board, and what it thinks of the others. */
export function hint(field: Position | Board, options?: HintSettings): Hint {
  const settings = withLearnedRules(checkOptions(options));
  if (settings.risk) return hintWithRisks(field, settings);
  const { bot: given = HINT_BOT, seed = drawSeed(), onProgress } = settings;
  const position = { board: Array.isArray(field) ? field : field?.board, score: 0, moves: 0 };
  const bot = checkHintBot(given);
  const random = createRandom(seed);
  const size = checkBoard(position.board);
  const rate = bot.createRater({ ...checkSettings(settings, MOVE_SETTINGS), size });
  const chanceBefore = String(random.save());
  let ratings = KEYS.map(() => -Infinity);
  try {
    if (legalMoves(position).length > 0)
      ratings = rate(position, random, onProgress && ((share) => onProgress({ share })));
  } catch (error) {
    throw error instanceof BotError ? error.of((given as OwnBot).name) : error;
  }
  const usesChance = bot.mistakeThreshold > 0 || bot.choice.isOpen(ratings) || String(random.save()) !== chanceBefore;
  const values = Object.fromEntries(KEYS.map((key, at) => [key, Number.isFinite(ratings[at]) ? ratings[at] : null]));
  const legal = setOf(KEYS.filter((key) => values[key] !== null));
  if (legal === 0) return { move: null, values } as Hint;
  const move = KEYS[slips(bot, random) ? anyOf(legal, random) : bot.choice.pick(ratings, random)];
  return { move, values, ...(bot.learnedRules && { inPoints: true }), ...(usesChance ? { seed } : {}) } as Hint;
}

/** Where none are given, a network expects the new tiles that it learned with. */
export function withLearnedRules<Given extends HintSettings>(settings: Given): Given {
  const rules = checkHintBot(settings.bot ?? HINT_BOT).learnedRules;
  if (!rules) return settings;
  return { ...settings, spawn: settings.spawn ?? makeOdds(rules.spawn), newTiles: settings.newTiles ?? rules.newTiles };
}

/** The risks come first, so that a field too large for them is refused before a long search. */
function hintWithRisks(field: Position | Board, { seed = drawSeed(), onProgress, ...settings }: HintSettings): Hint {
  const board = Array.isArray(field) ? field : field?.board;
  const risks = risksOn(board, settings, seed, (share) => onProgress?.({ share: share / 2 }));
  const inSecondHalf = onProgress && (({ share }: { share: number }) => onProgress({ share: (1 + share) / 2 }));
  return { ...hint(board, { ...settings, risk: false, seed, onProgress: inSecondHalf }), risks, seed };
}

export function checkHintBot(bot: string | OwnBot): CheckedBot {
  if (typeof bot === 'string' ? isBuiltIn(bot) || isProgramName(bot) : typeof bot?.play === 'function')
    return checkBot(bot);
  const name = quoted(String(typeof bot === 'string' ? bot : bot?.name));
  throw new InputError(`a hint comes from one of ${botUsages()} or from a bot with a play function, not from ${name}`);
}
