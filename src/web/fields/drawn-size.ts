/** On a field with a longer side, tiles and blobs would be too small to read or to click. It is shown as a mosaic. */
export const LONGEST_DRAWN_SIDE = 24;

export function isDrawn(board: number[][]): boolean {
  return Math.max(board.length, board[0].length) <= LONGEST_DRAWN_SIDE;
}
