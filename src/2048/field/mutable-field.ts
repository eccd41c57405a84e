import { InputError } from '../../core/input-error.js';
import { checkRandom, leftOver, type Random, scaled } from '../../core/random.js';
import { checkKey, checkMoveSettings, checkPosition, type GameSettings } from '../game.js';
import { type Odds, tileFor } from '../odds.js';
import { type Board, EMPTY, KEYS, type Key, type Position } from '../rules.js';
import { checkPlacedTile } from '../tiles.js';
import { checkRoom } from '../tuned-rules.js';

/** Every set of moves, by its bits with L lowest. */
const KEY_LISTS = /* @__PURE__ */ Array.from({ length: 16 }, (_, set) =>
  Object.freeze(KEYS.filter((_, direction) => set & (1 << direction))),
);

/** A 2048 field that changes in place, for bots that search. It takes the shape of what it is given. */
export class MutableField {
  #rows = 4;
  #columns = 4;
  /** In row order. */
  #tiles = new Float64Array(16);
  #emptyCells = 16;
  #score = 0;
  #moves = 0;

  /** Without a position, it is an empty 4x4 field. */
  constructor(position?: Position) {
    if (position !== undefined) this.load(position);
  }

  get rows(): number {
    return this.#rows;
  }

  get columns(): number {
    return this.#columns;
  }

  get emptyCells(): number {
    return this.#emptyCells;
  }

  get score(): number {
    return this.#score;
  }

  get moves(): number {
    return this.#moves;
  }

  load(position: Position): this {
    const { board, score, moves } = checkPosition(position);
    const tiles = this.#reshape(board.length, board[0].length);
    this.#emptyCells = 0;
    for (let row = 0, cell = 0; row < this.#rows; row++) {
      for (let column = 0; column < this.#columns; column++, cell++) {
        tiles[cell] = board[row][column];
        this.#emptyCells += Number(tiles[cell] === EMPTY);
      }
    }
    this.#score = score;
    this.#moves = moves;
    return this;
  }

  /** Becomes the same as `other`. */
  copy(other: MutableField): this {
    if (!(other instanceof MutableField)) throw new InputError('copy takes another field; load takes a position');
    const tiles = this.#reshape(other.#rows, other.#columns);
    const source = other.#tiles;
    for (let cell = 0; cell < tiles.length; cell++) tiles[cell] = source[cell];
    this.#emptyCells = other.#emptyCells;
    this.#score = other.#score;
    this.#moves = other.#moves;
    return this;
  }

  /** 0 for an empty cell. */
  tileAt(row: number, column: number): number {
    return this.#tiles[this.#cellAt(row, column)];
  }

  /** The moves that change the field, in the order L, R, U, D. The list is shared, and so frozen. */
  legalMoves(): readonly Key[] {
    const tiles = this.#tiles;
    const columns = this.#columns;
    let set = 0;
    for (let first = 0; first < tiles.length && set !== 15; first += columns) {
      for (let cell = first + 1; cell < first + columns; cell++) set |= waysOf(tiles[cell - 1], tiles[cell]);
      if (first === 0) continue;
      for (let cell = first; cell < first + columns; cell++) set |= waysOf(tiles[cell - columns], tiles[cell]) << 2;
    }
    return KEY_LISTS[set];
  }

  /** Plays a move, without the tile that follows it. False if it changes nothing. */
  slide(key: Key): boolean {
    const tiles = this.#tiles;
    const vertical = checkKey(key) === 'U' || key === 'D';
    const lines = vertical ? this.#columns : this.#rows;
    const length = vertical ? this.#rows : this.#columns;
    const lineStep = vertical ? 1 : this.#columns;
    const step = (key === 'L' || key === 'U' ? 1 : -1) * (vertical ? this.#columns : 1);
    let wall = step > 0 ? 0 : -step * (length - 1);
    let moved = false;
    for (let line = 0; line < lines; line++, wall += lineStep) {
      let head = wall;
      let mergeable = EMPTY;
      for (let place = 0, cell = wall; place < length; place++, cell += step) {
        const tile = tiles[cell];
        if (tile === EMPTY) continue;
        tiles[cell] = EMPTY;
        if (tile === mergeable) {
          this.#score += tiles[head - step] = 2 * tile;
          this.#emptyCells++;
          mergeable = EMPTY;
          moved = true;
        } else {
          tiles[head] = mergeable = tile;
          moved ||= head !== cell;
          head += step;
        }
      }
    }
    this.#moves += Number(moved);
    return moved;
  }

  /** Puts a tile on an empty cell. */
  place(row: number, column: number, value: number): void {
    const cell = this.#cellAt(row, column);
    checkPlacedTile(value);
    if (this.#tiles[cell] !== EMPTY) throw new InputError(`row ${row}, column ${column} already holds a tile`);
    this.#tiles[cell] = value;
    this.#emptyCells--;
  }

  /** Adds the tiles that `spawn` would. */
  spawn(settings: GameSettings, random: Random): void {
    const { spawn, newTiles } = checkMoveSettings(settings);
    checkRandom(random);
    for (let left = Math.min(newTiles, checkRoom(this.#emptyCells)); left > 0; left--) this.#addTile(spawn, random);
  }

  position(): Position {
    const board: Board = new Array(this.#rows);
    for (let row = 0, cell = 0; row < this.#rows; row++) {
      board[row] = new Array(this.#columns);
      for (let column = 0; column < this.#columns; column++) board[row][column] = this.#tiles[cell++];
    }
    return { board, score: this.#score, moves: this.#moves };
  }

  #addTile(odds: Odds, random: Random): void {
    const tiles = this.#tiles;
    const word = random.word();
    let cell = 0;
    for (let toPass = scaled(word, this.#emptyCells); toPass >= 0; cell++) toPass -= Number(tiles[cell] === EMPTY);
    tiles[cell - 1] = tileFor(odds, leftOver(word, this.#emptyCells--));
  }

  #cellAt(row: number, column: number): number {
    if (row >>> 0 === row && row < this.#rows && column >>> 0 === column && column < this.#columns)
      return row * this.#columns + column;
    throw new InputError(`row ${row}, column ${column} is not on the field; both count from 0`);
  }

  #reshape(rows: number, columns: number): Float64Array {
    if (rows * columns !== this.#tiles.length) this.#tiles = new Float64Array(rows * columns);
    this.#rows = rows;
    this.#columns = columns;
    return this.#tiles;
  }
}

/** Of two neighbours on an axis: bit 0 if they let a move go toward the first, and bit 1 toward the second. */
function waysOf(first: number, second: number): number {
  const same = Number(first === second);
  return (
    (Number(second !== EMPTY) & (same | Number(first === EMPTY))) |
    ((Number(first !== EMPTY) & (same | Number(second === EMPTY))) << 1)
  );
}
