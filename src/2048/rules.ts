// The rules of a move in 2048, written to be read. Every tuned path is tested against this file.

export type Key = 'L' | 'R' | 'U' | 'D';
/** Rows of tile values, from the top; 0 is an empty cell. */
export type Board = number[][];

export interface Position {
  board: Board;
  score: number;
  moves: number;
}

/** Rows and columns count from 0, as the board's indexes do. */
export interface Cell {
  row: number;
  column: number;
}

export interface Tile extends Cell {
  value: number;
}

/** Where one tile went. Both halves of a merge are `merged`, and `value` is what each was before. */
export interface Movement {
  from: Cell;
  to: Cell;
  value: number;
  merged: boolean;
}

export interface Slide {
  position: Position;
  points: number;
  /** One for every tile, those that stayed put included. */
  movements: Movement[];
  /** False if the move changes nothing. Such a move does not count in `position.moves`. */
  moved: boolean;
}

export const KEYS: readonly Key[] = ['L', 'R', 'U', 'D'];
export const EMPTY = 0;

export function emptyBoard(rows: number, columns: number): Board {
  return Array.from({ length: rows }, () => new Array<number>(columns).fill(EMPTY));
}

/** Slides every tile as far as it goes. Equal tiles that collide merge, starting at the wall they move toward. */
export function slide({ board, score, moves }: Position, key: Key): Slide {
  const slid = emptyBoard(board.length, board[0].length);
  const movements: Movement[] = [];
  let points = 0;
  for (const line of linesFromWall(board, key)) {
    let filled = 0;
    let mergeable: Movement | undefined; // a tile made by a merge never merges again in the same move
    for (const from of line) {
      const value = board[from.row][from.column];
      if (value === EMPTY) continue;
      if (mergeable?.value === value) {
        mergeable.merged = true;
        movements.push({ from, to: mergeable.to, value, merged: true });
        points += 2 * value;
        mergeable = undefined;
      } else {
        mergeable = { from, to: line[filled++], value, merged: false };
        movements.push(mergeable);
      }
    }
  }
  for (const { to, value } of movements) slid[to.row][to.column] += value;
  const moved = movements.some(({ from, to }) => from.row !== to.row || from.column !== to.column);
  return {
    position: { board: slid, score: score + points, moves: moved ? moves + 1 : moves },
    points,
    movements,
    moved,
  };
}

/** The moves that change the field, in the order L, R, U, D. With none, the game is lost. */
export function legalMoves(position: Position): Key[] {
  return KEYS.filter((key) => slide(position, key).moved);
}

export function withTile(position: Position, { row, column, value }: Tile): Position {
  return {
    ...position,
    board: position.board.map((cells, at) => (at === row ? cells.with(column, value) : [...cells])),
  };
}

/** In row order. */
export function emptyCells(board: Board): Cell[] {
  return cellsOf(board)
    .flat()
    .filter(({ row, column }) => board[row][column] === EMPTY);
}

export function topTile(board: Board): number {
  return Math.max(...board.map((row) => Math.max(...row)));
}

/** The rows or columns along which `key` slides, each listed from the wall that its tiles move toward. */
function linesFromWall(board: Board, key: Key): Cell[][] {
  const rows = cellsOf(board);
  const lines = key === 'L' || key === 'R' ? rows : rows[0].map(({ column }) => rows.map((cells) => cells[column]));
  return key === 'L' || key === 'U' ? lines : lines.map((line) => line.reverse());
}

function cellsOf(board: Board): Cell[][] {
  return board.map((cells, row) => cells.map((_, column) => ({ row, column })));
}
