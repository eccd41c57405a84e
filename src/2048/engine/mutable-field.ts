import { InputError } from '../../core/input-error.js';
import { checkRandom, leftOver, type Random, scaled } from '../../core/random.js';
import { checkRoom } from '../rules/chance.js';
import { DOUBLING, FIBONACCI } from '../rules/merge.js';
import type { Key, Position } from '../rules/move.js';
import { type Odds, tileFor } from '../rules/odds.js';
import { checkKey, checkMoveSettings, checkPosition, type GameSettings } from '../rules/pure-calls.js';
import { classicOn } from '../rules/rules.js';
import { boardOfRanks, checkPlacedTile, WALL } from '../rules/tiles.js';
import { waysOf } from '../rules/tuned-move.js';
import { parseWalls } from '../rules/walls.js';
import { keysIn } from './move-sets.js';

/** `waysOf` for every two ranks, at 64 times the first plus the second. */
const WAYS = /* @__PURE__ */ Uint8Array.from({ length: 64 * 64 }, (_, pair) => waysOf(pair >> 6, pair & 63));
/** What it scores to merge two tiles of a rank. */
const POINTS = /* @__PURE__ */ Float64Array.from({ length: 64 }, (_, rank) => 2 * DOUBLING.tileOf(rank));

/**
 * A 2048 field that changes in place, for bots that search. It takes the shape of what it is given.
 * It plays only doubling tiles without walls, in plain JavaScript, so that a search may hold any number of them.
 */
export class MutableField {
  #rows = 4;
  #columns = 4;
  /** In row order. */
  #ranks = new Uint8Array(16);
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
    if (position.rules?.merge === FIBONACCI.name) throw cannotFollow('merge');
    if (board.some((cells) => cells.includes(WALL))) throw cannotFollow('walls');
    const ranks = this.#reshape(board.length, board[0].length);
    this.#emptyCells = 0;
    for (let row = 0, cell = 0; row < this.#rows; row++) {
      for (let column = 0; column < this.#columns; column++, cell++) {
        ranks[cell] = DOUBLING.rankOf(board[row][column]);
        this.#emptyCells += Number(ranks[cell] === 0);
      }
    }
    this.#score = score;
    this.#moves = moves;
    return this;
  }

  /** Becomes the same as `other`. */
  copy(other: MutableField): this {
    if (!(other instanceof MutableField)) throw new InputError('copy takes another field; load takes a position');
    const ranks = this.#reshape(other.#rows, other.#columns);
    const source = other.#ranks;
    for (let cell = 0; cell < ranks.length; cell++) ranks[cell] = source[cell];
    this.#emptyCells = other.#emptyCells;
    this.#score = other.#score;
    this.#moves = other.#moves;
    return this;
  }

  /** 0 for an empty cell. */
  tileAt(row: number, column: number): number {
    return DOUBLING.tileOf(this.#ranks[this.#cellAt(row, column)]);
  }

  /** The moves that change the field, in the order L, R, U, D. The list is shared, and so frozen. */
  legalMoves(): readonly Key[] {
    const ranks = this.#ranks;
    const columns = this.#columns;
    // Two bits for each axis, as `waysOf` gives them. It stops at the start of a row once all four are set.
    let across = 0;
    let down = 0;
    for (let cell = 1, column = 1, left = ranks[0]; cell < ranks.length; cell++, column++) {
      const rank = ranks[cell];
      if (column < columns) across |= WAYS[(left << 6) | rank];
      else if ((across & down) === 3) break;
      else column = 0;
      if (cell >= columns) down |= WAYS[(ranks[cell - columns] << 6) | rank];
      left = rank;
    }
    return keysIn(across | (down << 2));
  }

  /** Plays a move, without the tile that follows it. False if it changes nothing. */
  slide(key: Key): boolean {
    const ranks = this.#ranks;
    const vertical = checkKey(key) === 'U' || key === 'D';
    const lines = vertical ? this.#columns : this.#rows;
    const length = vertical ? this.#rows : this.#columns;
    const lineStep = vertical ? 1 : this.#columns;
    const step = (key === 'L' || key === 'U' ? 1 : -1) * (vertical ? this.#columns : 1);
    let wall = step > 0 ? 0 : -step * (length - 1);
    let shifts = 0;
    let merges = 0;
    let points = 0;
    for (let line = 0; line < lines; line++, wall += lineStep) {
      let head = wall;
      let mergeable = 0;
      for (let place = 0, cell = wall; place < length; place++, cell += step) {
        // Masks of all ones stand in for branches, which a processor would guess wrong half of the time.
        const rank = ranks[cell];
        const isTile = ~(rank - 1) >> 31;
        const isMerge = isTile & (((rank ^ mergeable) - 1) >> 31);
        head -= step & isMerge;
        ranks[cell] = 0;
        ranks[head] = rank - isMerge;
        shifts |= (head ^ cell) & isTile;
        head += step & isTile;
        mergeable = (mergeable & ~isTile) | (rank & ~isMerge);
        merges -= isMerge;
        points += POINTS[rank & isMerge];
      }
    }
    const moved = shifts !== 0;
    this.#emptyCells += merges;
    this.#score += points;
    this.#moves += Number(moved);
    return moved;
  }

  /** Puts a tile on an empty cell. */
  place(row: number, column: number, value: number): void {
    const cell = this.#cellAt(row, column);
    checkPlacedTile(value, DOUBLING);
    if (this.#ranks[cell] !== 0) throw new InputError(`row ${row}, column ${column} already holds a tile`);
    this.#ranks[cell] = DOUBLING.rankOf(value);
    this.#emptyCells--;
  }

  /** Adds the tiles that `spawn` would. */
  spawn(settings: GameSettings, random: Random): void {
    const { merge, spawn, newTiles } = checkMoveSettings(settings);
    if (merge !== DOUBLING) throw cannotFollow('merge');
    if (settings.walls && parseWalls(settings.walls).length > 0) throw cannotFollow('walls');
    checkRandom(random);
    for (let left = Math.min(newTiles, checkRoom(this.#emptyCells)); left > 0; left--) this.#addTile(spawn, random);
  }

  position(): Position {
    return { board: boardOfRanks(this.#ranks, classicOn(this)), score: this.#score, moves: this.#moves };
  }

  /** What `console.log` shows in Node, which cannot see private fields. */
  [Symbol.for('nodejs.util.inspect.custom')](): Position {
    return this.position();
  }

  #addTile(odds: Odds, random: Random): void {
    const ranks = this.#ranks;
    const word = random.word();
    let cell = 0;
    // Counts the cells before the chosen empty one. It goes on to the end, since a branch there would be guessed wrong.
    for (let at = 0, toPass = scaled(word, this.#emptyCells) | 0; at < ranks.length; at++) {
      toPass += (ranks[at] - 1) >> 31;
      cell += ~toPass >>> 31;
    }
    ranks[cell] = DOUBLING.rankOf(tileFor(odds, leftOver(word, this.#emptyCells--)));
  }

  #cellAt(row: number, column: number): number {
    if (row >>> 0 === row && row < this.#rows && column >>> 0 === column && column < this.#columns)
      return row * this.#columns + column;
    throw new InputError(`row ${row}, column ${column} is not on the field; both count from 0`);
  }

  #reshape(rows: number, columns: number): Uint8Array {
    if (rows * columns !== this.#ranks.length) this.#ranks = new Uint8Array(rows * columns);
    this.#rows = rows;
    this.#columns = columns;
    return this.#ranks;
  }
}

function cannotFollow(rule: string): InputError {
  return new InputError(`a MutableField cannot follow the rule "${rule}"; slide, legalMoves and spawn can`);
}
