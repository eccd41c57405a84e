// The built-in bots, written to be read. The tuned paths are tested against them, draw for draw.
import { InputError } from '../../core/input-error.js';
import type { Random } from '../../core/random.js';
import { checkBoard, type GameSettings } from '../game.js';
import { parseOdds, USUAL_SPAWN } from '../odds.js';
import { KEYS, type Key, legalMoves, slide } from '../rules.js';
import { makeSize } from '../size.js';
import { rankOf } from '../tiles.js';
import { createExpectimax } from './expectimax/search.js';
import { type Bot, parseBuiltInName } from './names.js';

const randomBot: Bot = (position, random) => anyOf(legalMoves(position), random);

const greedyBot: Bot = (position, random) => {
  const legal = legalMoves(position);
  const points = legal.map((key) => slide(position, key).points);
  return anyOf(
    legal.filter((_, at) => points[at] === Math.max(...points)),
    random,
  );
};

// It has no choice to make, but draws a word all the same, so that SIMD lanes stay in step when it makes mistakes.
const orderedBot: Bot = (position, random) => {
  const legal = legalMoves(position);
  return anyOf((['L', 'U', 'R', 'D'] as const).filter((key) => legal.includes(key)).slice(0, 1), random);
};

/** A built-in bot by its name, such as `greedy` or `expectimax:2~0.1`. Of the settings, only `spawn` matters. */
export function createBot(name: string, settings: GameSettings = {}): Bot {
  const { kind, depth, mistakeThreshold } = parseBuiltInName(name);
  const simpleBots: Record<string, Bot> = { random: randomBot, greedy: greedyBot, ordered: orderedBot };
  const bot = simpleBots[kind] ?? searchingBot(depth, settings);
  return (position, random) => {
    checkBoard(position?.board);
    if (legalMoves(position).length === 0) throw new InputError('no move is legal, so the game is over');
    const slips = mistakeThreshold > 0 && random.word() < mistakeThreshold;
    return (slips ? randomBot : bot)(position, random);
  };
}

function searchingBot(depth: number, { spawn = USUAL_SPAWN }: GameSettings): Bot {
  const odds = parseOdds(spawn);
  const searches: Record<string, ReturnType<typeof createExpectimax>> = {};
  return ({ board }) => {
    const size = { rows: board.length, columns: board[0].length };
    searches[makeSize(size)] ??= createExpectimax(size, odds, depth);
    return KEYS[searches[makeSize(size)].choose(Uint8Array.from(board.flat(), rankOf))];
  };
}

function anyOf(keys: Key[], random: Random): Key {
  return keys[random.below(keys.length)];
}
