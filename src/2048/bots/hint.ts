import { InputError } from '../../core/input-error.js';
import { createRandom, drawSeed } from '../../core/random.js';
import { quoted } from '../../core/wording.js';
import { checkBoard } from '../game.js';
import { parseOdds, USUAL_SPAWN } from '../odds.js';
import { type Board, KEYS, type Key, type Position, slide } from '../rules.js';
import { rankOf } from '../tiles.js';
import { createExpectimax } from './expectimax/search.js';
import { type BotName, parseBotName } from './names.js';
import { createBot } from './plain.js';

export interface HintSettings {
  /** The name of a built-in bot. Default: `'expectimax:3'`. */
  bot?: string;
  /** The odds of each new tile. Default: `'2:0.9,4:0.1'`. */
  spawn?: string;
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
/** `ordered` likes L, then U, R and D. */
const PREFERENCE: Record<Key, number> = { L: 3, U: 2, R: 1, D: 0 };

/** The move that a bot plays on a board, and what it thinks of the others. */
export function hint(field: Position | Board, settings: HintSettings = {}): Hint {
  const { bot = HINT_BOT, spawn = USUAL_SPAWN, seed = drawSeed() } = settings;
  const position = { board: Array.isArray(field) ? field : field?.board, score: 0, moves: 0 };
  const name = parseHintBot(bot);
  const random = createRandom(seed);
  const rated = rate(position, name, spawn);
  const values = Object.fromEntries(KEYS.map((key, at) => [key, Number.isFinite(rated[at]) ? rated[at] : null]));
  const best = KEYS.filter((key) => values[key] === Math.max(...rated));
  const drawsLots = name.mistakeThreshold > 0 || (name.kind !== 'expectimax' && best.length > 1);
  if (best.length === 0 || !drawsLots) return { move: best[0] ?? null, values } as Hint;
  return { move: createBot(bot, { spawn })(position, random), values, seed } as Hint;
}

export function parseHintBot(bot: string): BotName {
  const name = parseBotName(bot);
  if (name.kind !== 'own') return name;
  throw new InputError(`a hint comes from expectimax:D, greedy, ordered or random, not from ${quoted(bot)}`);
}

/** In the order of KEYS, with -Infinity for a move that is not legal. */
function rate(position: Position, { kind, depth }: BotName, spawn: string): number[] {
  const size = checkBoard(position.board);
  const odds = parseOdds(spawn);
  if (kind === 'expectimax') {
    return createExpectimax(size, odds, depth).values(Uint8Array.from(position.board.flat(), rankOf));
  }
  return KEYS.map((key) => {
    const { moved, points } = slide(position, key);
    if (!moved) return -Infinity;
    if (kind === 'greedy') return points;
    return kind === 'ordered' ? PREFERENCE[key] : 0;
  });
}
