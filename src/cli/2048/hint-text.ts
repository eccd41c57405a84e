import type { Hint } from '../../2048/bots/hint.js';
import { type Board, KEYS, type Key } from '../../2048/rules.js';
import { drawTiles } from './trace-text.js';

const NAMES: Record<Key, string> = { L: 'left', R: 'right', U: 'up', D: 'down' };
const LONGEST_DRAWN_SIDE = 20;

/** The move first, for scripts; then the board as it was read, and the value of each move. */
export function drawHint(board: Board, bot: string, { move, values, seed }: Hint): string {
  const field = Math.max(board.length, board[0].length) <= LONGEST_DRAWN_SIDE ? `\n${drawTiles(board)}` : '';
  if (move === null) return `none (no move changes the field)\n${field}`;
  const figures = KEYS.map((key) => values[key]?.toFixed(0) ?? 'not legal');
  const width = Math.max(...figures.map(({ length }) => length));
  const rows = KEYS.map((key, at) => `  ${key}  ${figures[at].padStart(width)}${key === move ? '  <' : ''}\n`);
  const player = seed === undefined ? bot : `${bot} with seed ${seed}`;
  return `${move} (${NAMES[move]})\n${field}\nValues for ${player}, higher is better:\n${rows.join('')}`;
}
