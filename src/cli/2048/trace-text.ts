import { describeNewTiles } from '../../2048/formats/session.js';
import type { Step } from '../../2048/replay/replay.js';
import { type Board, topTile } from '../../2048/rules/move.js';
import { cellText } from '../../2048/rules/tiles.js';

/** Right-aligned tiles, with a dot for an empty cell and an X for a wall. */
export function drawTiles(board: Board): string {
  const width = String(topTile(board)).length;
  return board.map((row) => `  ${row.map((tile) => cellText(tile).padStart(width)).join(' ')}\n`).join('');
}

export function drawStep({ position, move, points }: Step): string {
  if (!move) return `start\n${drawTiles(position.board)}\n`;
  return `move ${position.moves}: ${move.key}, +${points}, score ${position.score}; new ${describeNewTiles(move)}\n${drawTiles(position.board)}\n`;
}
