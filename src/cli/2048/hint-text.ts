import type { Hint } from '../../2048/bots/hint.js';
import type { Risks } from '../../2048/bots/risk.js';
import { type Board, KEYS } from '../../2048/rules.js';
import { KEY_NAMES, RISK_MEANING, riskText } from '../../study/report/review/wording.js';
import { drawTiles } from './trace-text.js';

const LONGEST_DRAWN_SIDE = 20;

/** The move first, for scripts; then the board as it was read, and the value of each move. */
export function drawHint(board: Board, bot: string, { move, values, inPoints, risks, seed }: Hint): string {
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
  return `${move} (${KEY_NAMES[move]})\n${field}\n${valued}${risks ? drawRisks(risks) : ''}`;
}

function drawRisks(risks: Risks): string {
  const rows = KEYS.map(
    (key) => `  ${key}  ${(risks[key] === null ? 'not legal' : riskText(risks[key])).padStart(9)}\n`,
  );
  return `\nRisk, ${RISK_MEANING}:\n${rows.join('')}`;
}
