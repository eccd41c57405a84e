import { checkOptions, InputError } from '../../core/input-error.js';
import { createRandom, drawSeed } from '../../core/random.js';
import { quoted } from '../../core/wording.js';
import { anyOf, setOf } from '../engine/move-sets.js';
import { isOutOfMoves, isWonAt } from '../rules/ending.js';
import { type Board, isLost, KEYS, type Key, type Position, positionOf } from '../rules/move.js';
import { makeOdds } from '../rules/odds.js';
import { checkPosition, rulesOnBoard } from '../rules/pure-calls.js';
import type { Rules } from '../rules/rules.js';
import { checkStated, overridden, type StatedRules } from '../rules/stated.js';
import { withWalls } from '../rules/walls.js';
import { BotError, type OwnBot } from './own.js';
import { isProgramName } from './program.js';
import { type Risks, risksOn } from './risk.js';
import { sureWins } from './sure-wins.js';
import { botUsages, type CheckedBot, checkBot, isBuiltIn, makesMistake } from './table.js';

/** The rules among these override a position's own. A move limit and a goal score count from its moves and score. */
export interface HintSettings extends StatedRules {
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
  /** Null if no move is legal, or the move limit has lost the game. */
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
  const settings = checkOptions(options);
  if (settings.risk) return hintWithRisks(field, settings);
  const { bot: given = HINT_BOT, seed = drawSeed(), onProgress } = settings;
  const bot = checkHintBot(given);
  const random = createRandom(seed);
  const { position, rules } = checkQuestion(field, settings);
  const isOver = isOutOfMoves(position, rules) && !isWonAt(position, rules);
  const rate = bot.createRater(rules);
  const stateBefore = String(random.save());
  let ratings = KEYS.map(() => -Infinity);
  try {
    if (!isOver && !isLost(position.board, rules))
      ratings = rate(position, random, onProgress && ((share) => onProgress({ share })));
  } catch (error) {
    throw error instanceof BotError ? error.of((given as OwnBot).name) : error;
  }
  const usesChance = bot.mistakeThreshold > 0 || bot.choice.isOpen(ratings) || String(random.save()) !== stateBefore;
  const values = Object.fromEntries(KEYS.map((key, at) => [key, Number.isFinite(ratings[at]) ? ratings[at] : null]));
  const legal = setOf(KEYS.filter((key) => values[key] !== null));
  if (legal === 0) return { move: null, values } as Hint;
  const wins = sureWins(position, rules);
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

/** The position that a hint is asked about, and its rules. A network's own odds and new tiles are the defaults. */
export function checkQuestion(field: Position | Board, settings: HintSettings): { position: Position; rules: Rules } {
  const given = Array.isArray(field) ? positionOf(field) : field;
  const learned = checkHintBot(settings.bot ?? HINT_BOT).learnedRules;
  const stated = overridden(given?.rules, settings);
  const usual = learned &&
    stated.merge !== 'fibonacci' && { spawn: makeOdds(learned.spawn), newTiles: learned.newTiles };
  const rules = checkStated({ ...usual, ...stated });
  const { board: bare, score, moves } = checkPosition(given, rules.merge);
  const board = withWalls(bare, rules.walls);
  return { position: { board, score, moves }, rules: rulesOnBoard(board, rules) };
}

/** The risks come first, so that a field too large for them is refused before a long search. */
function hintWithRisks(field: Position | Board, { seed = drawSeed(), onProgress, ...settings }: HintSettings): Hint {
  const { position, rules } = checkQuestion(field, settings);
  const risks = risksOn(position, rules, seed, (share) => onProgress?.({ share: share / 2 }));
  const inSecondHalf = onProgress && (({ share }: { share: number }) => onProgress({ share: (1 + share) / 2 }));
  return { ...hint(field, { ...settings, risk: false, seed, onProgress: inSecondHalf }), risks, seed };
}

function checkHintBot(bot: string | OwnBot): CheckedBot {
  if (typeof bot === 'string' ? isBuiltIn(bot) || isProgramName(bot) : typeof bot?.play === 'function')
    return checkBot(bot);
  const name = quoted(String(typeof bot === 'string' ? bot : bot?.name));
  throw new InputError(`a hint comes from one of ${botUsages()} or from a bot with a play function, not from ${name}`);
}
