// The calls of move.ts in a form that allocates nothing but the results. It reads the walls off the board.
import { DOUBLING, type MergeRule } from './merge.js';
import { type Board, blankBoard, KEYS, type Key, type Movement, type Position, type Slide } from './move.js';
import { WALL } from './tiles.js';

/** Every set of moves, by its bits with L lowest. */
const KEY_LISTS = /* @__PURE__ */ Array.from({ length: 16 }, (_, set) =>
  KEYS.filter((_, direction) => set & (1 << direction)),
);

/** Only for doubling tiles without walls. */
export function legalMoves(board: Board): Key[] {
  // No branch depends on a cell, since a processor cannot guess where the tiles are.
  let set = 0;
  for (let row = 0; row < board.length && set !== 15; row++) {
    const cells = board[row];
    for (let column = 1, left = cells[0]; column < cells.length; left = cells[column++])
      set |= waysOf(left, cells[column]);
    if (row === 0 || set >= 12) continue; // from 12 up, both U and D are in it
    const above = board[row - 1];
    for (let column = 0; column < cells.length; column++) set |= waysOf(above[column], cells[column]) << 2;
  }
  return KEY_LISTS[set].slice();
}

export function slide({ board, score, moves, rules }: Position, key: Key, merge: MergeRule): Slide {
  const doubles = merge === DOUBLING;
  const slid = blankBoard(board.length, board[0].length);
  const vertical = key === 'U' || key === 'D';
  const lines = vertical ? board[0].length : board.length;
  const length = vertical ? board.length : board[0].length;
  const step = key === 'L' || key === 'U' ? 1 : -1;
  const edge = step > 0 ? 0 : length - 1;
  const movements: Movement[] = [];
  let points = 0;
  let shifts = 0;
  for (let line = 0; line < lines; line++) {
    let head = edge; // where the next tile comes to rest, unless it merges
    let mergeable = 0;
    for (let place = edge, left = length; left > 0; place += step, left--) {
      const row = vertical ? place : line;
      const column = vertical ? line : place;
      const value = board[row][column];
      if (value === 0) continue;
      if (value < 0) {
        slid[row][column] = WALL;
        head = place + step;
        mergeable = 0;
        continue;
      }
      const merged = doubles ? value === mergeable : merge.merges(mergeable, value);
      if (merged) {
        movements[movements.length - 1].merged = true;
        points += mergeable + value;
        head -= step;
      }
      const to = { row: vertical ? head : line, column: vertical ? line : head };
      movements.push({ from: { row, column }, to, value, merged });
      slid[to.row][to.column] += value;
      mergeable = merged ? 0 : value;
      shifts |= head ^ place;
      head += step;
    }
  }
  const moved = shifts !== 0;
  const position: Position = { board: slid, score: score + points, moves: moves + Number(moved) };
  if (rules) position.rules = rules;
  return { position, points, movements, moved };
}

/** Of two neighbours on an axis: bit 0 if they let a move go toward the first, and bit 1 toward the second. */
export function waysOf(first: number, second: number): number {
  const hasFirst = Number(first > 0);
  const hasSecond = Number(second > 0);
  const yields = (hasFirst ^ hasSecond) | Number(first === second);
  return (hasSecond | (hasFirst << 1)) & -yields;
}
