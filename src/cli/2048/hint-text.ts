import type { Hint } from '../../2048/bots/hint.js';
import type { Risks } from '../../2048/bots/risk.js';
import { isWonAt } from '../../2048/rules/ending.js';
import { isLost, KEYS, type Position } from '../../2048/rules/move.js';
import type { Rules } from '../../2048/rules/rules.js';
import { settingsOf } from '../../2048/rules/settings.js';
import { KEY_NAMES, riskMeaning, riskText, winText } from '../../study/review/report/wording.js';
import { drawTiles } from './trace-text.js';

const LONGEST_DRAWN_SIDE = 20;

/** The move first, for scripts; then the board as it was read, and the value of each move. */
export function drawHint(position: Position, rules: Rules, bot: string, hint: Hint): string {
  const { board } = position;
  const { move, values, inPoints, risks, seed, winsIn } = hint;
  const field = Math.max(board.length, board[0].length) <= LONGEST_DRAWN_SIDE ? `\n${drawTiles(board)}` : '';
  if (move === null)
    return `none (${isLost(board, rules) ? 'no move changes the field' : 'the move limit is reached'})\n${field}`;
  const figures = KEYS.map((key) => values[key]?.toFixed(0) ?? 'not legal');
  const width = Math.max(...figures.map(({ length }) => length));
  const rows = KEYS.map((key, at) => `  ${key}  ${figures[at].padStart(width)}${key === move ? '  <' : ''}\n`);
  const player = seed === undefined ? bot : `${bot} with seed ${seed}`;
  const heading = inPoints
    ? `Points that ${player} expects from here to the end`
    : `Values for ${player}, higher is better`;
  const valued = `${heading}:\n${rows.join('')}`;
  return `${move} (${KEY_NAMES[move]})\n${field}\n${winNote(position, rules, winsIn)}${valued}${risks ? drawRisks(risks, rules) : ''}`;
}

function winNote(position: Position, rules: Rules, winsIn?: number): string {
  if (winsIn) return `${winText(winsIn)} That counts for more than the values below.\n\n`;
  if (!isWonAt(position, rules)) return '';
  return `The game is already won. For the risks of playing on, use --goal${rules.goalScore ? '-score' : ''} none.\n\n`;
}

function drawRisks(risks: Risks, rules: Rules): string {
  const rows = KEYS.map(
    (key) => `  ${key}  ${(risks[key] === null ? 'not legal' : riskText(risks[key])).padStart(9)}\n`,
  );
  return `\nRisk, ${riskMeaning(settingsOf(rules))}:\n${rows.join('')}`;
}
