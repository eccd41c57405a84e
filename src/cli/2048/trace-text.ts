import type { Step } from '../../2048/replay/replay.js';
import { type Board, topTile } from '../../2048/rules.js';

/** Right-aligned tiles, with a dot for an empty cell. */
export function drawTiles(board: Board): string {
  const width = String(topTile(board)).length;
  return board.map((row) => `  ${row.map((tile) => String(tile || '.').padStart(width)).join(' ')}\n`).join('');
}

export function drawStep({ position, move, points }: Step): string {
  if (!move) return `start\n${drawTiles(position.board)}\n`;
  const { value, row, column } = move.tile;
  const newTile = `new ${value} on row ${row + 1}, column ${column + 1}`;
  return `move ${position.moves}: ${move.key}, +${points}, score ${position.score}; ${newTile}\n${drawTiles(position.board)}\n`;
}
