import { checkOptions, InputError } from '../../core/input-error.js';
import { createRandom, drawSeed } from '../../core/random.js';
import { quoted } from '../../core/wording.js';
import { anyOf, setOf } from '../engine/move-sets.js';
import { type Board, isLost, KEYS, type Key, type Position, positionOf } from '../rules/move.js';
import { makeOdds } from '../rules/odds.js';
import { rulesOnBoard } from '../rules/pure-calls.js';
import type { GivenSettings, MoveSetting } from '../rules/settings.js';
import { BotError, type OwnBot } from './own.js';
import { isProgramName } from './program.js';
import { checkAdviceSettings, type Risks, risksOn } from './risk.js';
import { sureWins } from './sure-wins.js';
import { botUsages, type CheckedBot, checkBot, isBuiltIn, makesMistake } from './table.js';

export interface HintSettings extends Pick<GivenSettings, MoveSetting> {
  /** The name of a built-in bot, or your own. Default: `'expectimax:3'`. */
  bot?: string | OwnBot;
  /** The tile that wins. With one, a move that is sure to win comes first, and a won game has no risk. Default: none. */
  goal?: number | null;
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
  /** Only if `move` reaches the goal whatever tiles appear: the most moves that it takes, itself included. */
  winsIn?: number;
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
  const position = positionOf(Array.isArray(field) ? field : field?.board);
  const bot = checkHintBot(given);
  const random = createRandom(seed);
  const rules = rulesOnBoard(position.board, checkAdviceSettings(settings));
  const rate = bot.createRater(rules);
  const stateBefore = String(random.save());
  let ratings = KEYS.map(() => -Infinity);
  try {
    if (!isLost(position.board, rules))
      ratings = rate(position, random, onProgress && ((share) => onProgress({ share })));
  } catch (error) {
    throw error instanceof BotError ? error.of((given as OwnBot).name) : error;
  }
  const usesChance = bot.mistakeThreshold > 0 || bot.choice.isOpen(ratings) || String(random.save()) !== stateBefore;
  const values = Object.fromEntries(KEYS.map((key, at) => [key, Number.isFinite(ratings[at]) ? ratings[at] : null]));
  const legal = setOf(KEYS.filter((key) => values[key] !== null));
  if (legal === 0) return { move: null, values } as Hint;
  const wins = sureWins(position.board, rules);
  const botsMove = (): number => (makesMistake(bot, random) ? anyOf(legal, random) : bot.choice.pick(ratings, random));
  return {
    move: KEYS[wins ? bestRated(wins.keys, ratings) : botsMove()],
    values,
    ...(wins && { winsIn: wins.moves }),
    ...(bot.learnedRules && { inPoints: true }),
    ...(usesChance ? { seed } : {}),
  } as Hint;
}

function bestRated(keys: Key[], ratings: number[]): number {
  return keys.map((key) => KEYS.indexOf(key)).reduce((best, other) => (ratings[other] > ratings[best] ? other : best));
}

/** Fills in `spawn` and `newTiles` from the rules that a network learned under, unless they are given. */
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

function checkHintBot(bot: string | OwnBot): CheckedBot {
  if (typeof bot === 'string' ? isBuiltIn(bot) || isProgramName(bot) : typeof bot?.play === 'function')
    return checkBot(bot);
  const name = quoted(String(typeof bot === 'string' ? bot : bot?.name));
  throw new InputError(`a hint comes from one of ${botUsages()} or from a bot with a play function, not from ${name}`);
}
