import type { Hint } from '../../2048/bots/hint.js';
import type { Risks } from '../../2048/bots/risk.js';
import { type Board, KEYS, topTile } from '../../2048/rules/move.js';
import { KEY_NAMES, riskMeaning, riskText, winText } from '../../study/review/report/wording.js';
import { drawTiles } from './trace-text.js';

const LONGEST_DRAWN_SIDE = 20;

/** The move first, for scripts; then the board as it was read, and the value of each move. */
export function drawHint(
  board: Board,
  bot: string,
  { move, values, inPoints, risks, seed, winsIn }: Hint,
  goal: number | null = null,
): string {
  const field = Math.max(board.length, board[0].length) <= LONGEST_DRAWN_SIDE ? `\n${drawTiles(board)}` : '';
  if (move === null) return `none (no move changes the field)\n${field}`;
  const figures = KEYS.map((key) => values[key]?.toFixed(0) ?? 'not legal');
  const width = Math.max(...figures.map(({ length }) => length));
  const rows = KEYS.map((key, at) => `  ${key}  ${figures[at].padStart(width)}${key === move ? '  <' : ''}\n`);
  const player = seed === undefined ? bot : `${bot} with seed ${seed}`;
  const heading = inPoints
    ? `Points that ${player} expects from here to the end`
    : `Values for ${player}, higher is better`;
  const valued = `${heading}:\n${rows.join('')}`;
  return `${move} (${KEY_NAMES[move]})\n${field}\n${goalText(board, goal, winsIn)}${valued}${risks ? drawRisks(risks, goal) : ''}`;
}

function goalText(board: Board, goal: number | null, winsIn?: number): string {
  if (winsIn) return `${winText(winsIn)} That counts for more than the values below.\n\n`;
  return goal && topTile(board) >= goal
    ? 'The game is already won. For the risks of playing on, leave out --goal.\n\n'
    : '';
}

function drawRisks(risks: Risks, goal: number | null): string {
  const rows = KEYS.map(
    (key) => `  ${key}  ${(risks[key] === null ? 'not legal' : riskText(risks[key])).padStart(9)}\n`,
  );
  return `\nRisk, ${riskMeaning(goal)}:\n${rows.join('')}`;
}
