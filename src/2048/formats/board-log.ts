// A game as one field after another, whether JSON or a table held them: docs/recordings.md describes it.

import { blaming, InputError } from '../../core/input-error.js';
import { counted } from '../../core/wording.js';
import { listNewTiles } from '../chance.js';
import { PackedField } from '../field/packed-field.js';
import { EMPTY } from '../rules.js';
import { checkSize, makeSize, type Size } from '../size.js';
import { boardOfRanks, isTile, MAX_PLACED_TILE, rankOf } from '../tiles.js';
import { Clock } from './logged-values.js';
import { moveBetween, whyNoMove } from './move-between.js';
import { type Move, tilesOf } from './session.js';
import { type Playing, SessionPlayer } from './session-player.js';

export interface LoggedField {
  line: number;
  /** In row order. */
  cells: number[];
  /** Where the log shows it, by nesting the rows. */
  size?: Size;
  /** Since any fixed moment; NaN if unknown. */
  ms: number;
}

export interface LogOptions {
  size?: Size;
  exponents?: boolean;
}

/** So many fields tell whether the cells are exponents, and whether the times are a clock's. */
const SAMPLE_FIELDS = 16;
/** A move with extra tiles that is as rare as one in so many is no rule of the game, but two moves taken for one. */
const RARE = 30;

export function* readBoardLog(fields: Generator<LoggedField, void>, options: LogOptions): Playing {
  const sample = sampleOf(fields);
  const [first] = sample;
  if (!first) throw new InputError('the log holds no field with a tile on it', 1);
  const size = blaming(first.line, () => sizeOfLog(first, options.size));
  const trial = new PackedField(size);
  const exponents = options.exponents ?? holdsExponents(sample, trial);
  const clock = new Clock(sample.map(({ ms }) => ms));

  const player = new SessionPlayer(size);
  const start = blaming(first.line, () => ranksIn(first, size, exponents));
  for (const tile of tilesOf(boardOfRanks(start, size))) blaming(first.line, () => player.place(tile));
  yield player;

  const tileCounts = new TileCounts();
  let before = { line: first.line, ranks: start };
  for (const part of [sample, fields]) {
    for (const field of part) {
      const { line } = field;
      const ranks = blaming(line, () => ranksIn(field, size, exponents));
      if (ranks.every((rank, cell) => rank === before.ranks[cell])) continue;
      const move = moveBetween(before.ranks, ranks, trial);
      if (!move) {
        const cause = whyNoMove(start, before.ranks, ranks, trial);
        throw new InputError(`no move leads here from the field of line ${before.line}: ${cause}`, line);
      }
      const ms = clock.advanceTo(field.ms);
      if (ms !== undefined) move.ms = ms;
      blaming(line, () => player.play(move));
      if (!move.ambiguous) tileCounts.add(move, ranks.includes(EMPTY), line);
      before = { line, ranks };
      yield player;
    }
  }
  tileCounts.checkNoGap();
}

/** Without repeats, and without the empty field that may come before the starting tiles. */
function sampleOf(fields: Iterator<LoggedField, void>): LoggedField[] {
  const sample: LoggedField[] = [];
  while (sample.length < SAMPLE_FIELDS) {
    const next = fields.next();
    if (next.done) break;
    const { cells } = next.value;
    const isNew = sample.length > 0 ? cells.join() !== sample.at(-1)?.cells.join() : cells.some(Boolean);
    if (isNew) sample.push(next.value);
  }
  return sample;
}

function sizeOfLog({ cells, size }: LoggedField, given?: Size): Size {
  const side = Math.sqrt(cells.length);
  const stated = given ?? size ?? { rows: side, columns: side };
  if (!Number.isInteger(stated.rows))
    throw new InputError(`a field of ${counted(cells.length, 'cell')} is not square, so give its --size, such as 4x5`);
  if (stated.rows * stated.columns !== cells.length || (size && size.rows !== stated.rows))
    throw new InputError(`--size is ${makeSize(stated)}, but this field has ${shapeOf({ cells, size })}`);
  return checkSize(stated);
}

function shapeOf({ cells, size }: Pick<LoggedField, 'cells' | 'size'>): string {
  return size ? `${counted(size.rows, 'row')} of ${size.columns}` : counted(cells.length, 'cell');
}

/** The reading under which more of the log makes sense. A 2 may be either, but 2 and 2 make either 4 or 3. */
function holdsExponents(sample: LoggedField[], trial: PackedField): boolean {
  const sense = (exponents: boolean): number => {
    const read = sample
      .filter(({ cells }) => cells.length === sample[0].cells.length && cells.every((cell) => fits(cell, exponents)))
      .map(({ cells }) => Uint8Array.from(cells, exponents ? Number : rankOf));
    return read.length + read.filter((ranks, at) => at > 0 && moveBetween(read[at - 1], ranks, trial)).length;
  };
  return sense(true) > sense(false);
}

function fits(cell: number, exponents: boolean): boolean {
  if (exponents) return Number.isInteger(cell) && cell >= 0 && cell <= rankOf(MAX_PLACED_TILE);
  return cell === EMPTY || isTile(cell);
}

function ranksIn(field: LoggedField, size: Size, exponents: boolean): Uint8Array {
  const { cells } = field;
  if (cells.length !== size.rows * size.columns || (field.size && field.size.rows !== size.rows)) {
    const cause = 'a cell is missing or a new game begins, and a file holds one game';
    throw new InputError(`this field has ${shapeOf(field)}, but the game's size is ${makeSize(size)}: ${cause}`);
  }
  const ranks = new Uint8Array(cells.length);
  for (let at = 0; at < cells.length; at++) {
    if (!fits(cells[at], exponents)) {
      const wanted = exponents
        ? `an exponent from 0 to ${rankOf(MAX_PLACED_TILE)}`
        : 'a power of two from 2 up, or 0 if empty';
      throw new InputError(`a cell must hold ${wanted}, not ${cells[at]}`);
    }
    ranks[at] = exponents ? cells[at] : rankOf(cells[at]);
  }
  return ranks;
}

/** How many new tiles the moves bring. Where a field is missing, two moves can look like one with more of them. */
class TileCounts {
  private readonly seen = new Map<number, { moves: number; firstLine: number }>();

  add(move: Move, leavesRoom: boolean, line: number): void {
    if (!leavesRoom) return; // it might have brought more
    const tiles = listNewTiles(move).length;
    const entry = this.seen.get(tiles) ?? { moves: 0, firstLine: line };
    entry.moves++;
    this.seen.set(tiles, entry);
  }

  checkNoGap(): void {
    const counts = Array.from(this.seen, ([tiles, entry]) => ({ tiles, ...entry }));
    const total = counts.reduce((sum, { moves }) => sum + moves, 0);
    const usual = counts.find(({ moves }) => RARE * (total - moves) <= total);
    const odd = usual && counts.find(({ tiles }) => tiles > usual.tiles);
    if (!odd) return;
    const cause = `it would take ${odd.tiles} new tiles to lead here, where the other moves bring ${usual.tiles}`;
    throw new InputError(`${cause}: a field is missing above this one (a gap)`, odd.firstLine);
  }
}
