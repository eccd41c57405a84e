import { type MergeRule, parseMerge } from '../../../2048/rules/merge.js';
import type { Board } from '../../../2048/rules/move.js';
import { cellText, WALL } from '../../../2048/rules/tiles.js';

export type MergeName = MergeRule['name'];

/** The colours of the tiles from the smallest up. After the last one, the dark colours repeat. */
const PALETTES: Record<MergeName, { pale: string[]; dark: string[] }> = {
  doubling: {
    pale: ['#f7ecd4', '#f8dc9f', '#f6b94d', '#f5954a'],
    dark: [
      ...['#d8443c', '#b92a5f', '#93309a', '#6d3fc0', '#3f56cf', '#1470b8'],
      ...['#087f72', '#3d7d23', '#7a6a12', '#8a4a22', '#4d566b'],
    ],
  },
  // Neighbours in the sequence merge, so they are neighbours in hue too.
  fibonacci: {
    pale: ['#d5f2c4', '#9fe3b4', '#72d5d8', '#8fbff7', '#c0aaf7'],
    dark: [
      ...['#7c4dd6', '#a838b3', '#c92c7a', '#cc3833', '#b55708', '#857006'],
      ...['#4e7d12', '#0f8049', '#087a87', '#1566b8', '#3b43b5', '#5e2585'],
    ],
  },
};
const WALL_COLOUR = '#7d8599';
/** In the picture's own units: a cell with the gap after it, and that gap. */
const [PITCH, GAP] = [50, 4];

export function colourOf(tile: number, merge: MergeName = 'doubling'): string {
  if (tile === WALL) return WALL_COLOUR;
  const { pale, dark } = PALETTES[merge];
  const step = parseMerge(merge).rankOf(tile) - 1;
  return pale[step] ?? dark[(step - pale.length) % dark.length];
}

export function isPale(tile: number, merge: MergeName = 'doubling'): boolean {
  return PALETTES[merge].pale.includes(colourOf(tile, merge));
}

/** A picture of a field, as wide as its box. */
export function drawField(board: Board, merge?: MergeName): string {
  const cells = board.flatMap((tiles, row) =>
    tiles.map((tile, column) => {
      const [x, y, side] = [GAP + PITCH * column, GAP + PITCH * row, PITCH - GAP];
      const box = `<rect x="${x}" y="${y}" width="${side}" height="${side}" rx="5" fill="${tile ? colourOf(tile, merge) : '#3b4152'}"/>`;
      if (!tile) return box;
      const size = Math.min(24, Math.floor(62 / cellText(tile).length));
      const attributes = `font-size="${size}" fill="${isPale(tile, merge) ? '#33291a' : '#fff'}"`;
      return `${box}<text x="${x + side / 2}" y="${y + side / 2}" dy=".35em" ${attributes}>${cellText(tile)}</text>`;
    }),
  );
  const [width, height] = [board[0].length, board.length].map((count) => GAP + PITCH * count);
  const spoken = board
    .map((tiles) => tiles.map((tile) => (tile === WALL ? 'wall' : tile || 'empty')).join(' '))
    .join('; ');
  return (
    `<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${spoken}" text-anchor="middle" font-weight="700">` +
    `<rect width="${width}" height="${height}" rx="8" fill="#2e3340"/>${cells.join('')}</svg>`
  );
}
