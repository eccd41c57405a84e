// What a player can see on the field that sets a mistake apart from the better move. Playouts prove only the risks.
import {
  type Board,
  type Cell,
  emptyCells,
  isLost,
  KEYS,
  type Key,
  type Movement,
  positionOf,
  slide,
  topTile,
  withTile,
} from '../../../2048/rules/move.js';
import { rulesOnBoard } from '../../../2048/rules/pure-calls.js';
import type { Rules } from '../../../2048/rules/rules.js';
import { checkStated } from '../../../2048/rules/stated.js';
import { WALL } from '../../../2048/rules/tiles.js';
import { sum } from '../../../core/lists.js';
import type { Mistake } from '../mistakes.js';
import type { Review } from '../review.js';
import { KEY_NAMES, riskText } from './wording.js';

/** A move, and the field that it leaves before the new tiles appear. */
interface Outcome {
  name: string;
  board: Board;
  movements: Movement[];
}

/** Of several reasons, the one about the largest `tile` is given. */
interface Reason {
  tile: number;
  text: string;
}

type Pair = [Movement, Movement];

/** A tile is shut in if each of its neighbours is at least this many times as large. No such tiles merge. */
const SHUT_IN_RATIO = 4;
const NO_REASON = 'The two fields show no plain reason: the difference comes out in later moves.';

export function reasonText({ board, played, best }: Mistake, review: Review): string {
  const rules = rulesOnBoard(board, checkStated(review));
  const [bad, good] = [played, best].map((key) => outcomeOf(board, key, rules));
  if (review.goal && topTile(good.board) >= review.goal) return `Moving ${good.name} would have won the game.`;
  const [largest] = [missedMerge(bad, good), missedPair(bad, good, rules), blockedLine(bad, good, rules)]
    .filter((reason) => reason !== undefined)
    .sort((a, b) => b.tile - a.tile);
  return (
    suddenEnd(bad, good, rules) ?? leftCorner(board, bad, good) ?? largest?.text ?? lessRoom(bad, good) ?? NO_REASON
  );
}

function suddenEnd(bad: Outcome, good: Outcome, rules: Rules): string | undefined {
  const chance = chanceOfEnd(bad.board, rules);
  if (chance <= chanceOfEnd(good.board, rules)) return undefined;
  const often = chance > 0.9999 ? 'whatever it is' : `${riskText(chance)} of the time`;
  return `After ${bad.name}, the very next tile ends the game ${often}.`;
}

function leftCorner(before: Board, bad: Outcome, good: Outcome): string | undefined {
  const top = topTile(before);
  const topMoves = ({ movements }: Outcome) => movements.filter(({ value }) => value === top);
  const staysPut = topMoves(good).some(({ from, to }) => isSame(from, to) && isCorner(before, from));
  if (!staysPut || topMoves(bad).some(({ to }) => isCorner(before, to))) return undefined;
  return `Moving ${bad.name} pulls the ${top} out of its corner.`;
}

function missedMerge(bad: Outcome, good: Outcome): Reason | undefined {
  const [made, missed] = [bad, good].map(({ movements }) => largestOf(mergesIn(movements)));
  if (!missed || tileOf(missed) <= tileOf(made)) return undefined;
  const instead = made ? 'merges only smaller tiles' : 'merges nothing';
  return {
    tile: tileOf(missed),
    text: `Moving ${good.name} would have merged ${pairText(missed)}; ${bad.name} ${instead}.`,
  };
}

/** Only tiles that touch count for the better move, since a new tile may land between any others. */
function missedPair(bad: Outcome, good: Outcome, rules: Rules): Reason | undefined {
  const nextMerges = ({ board }: Outcome) => KEYS.flatMap((key) => mergesIn(outcomeOf(board, key, rules).movements));
  const pair = largestOf(nextMerges(good).filter(([one, other]) => touches(one.from, other.from)));
  if (!pair || tileOf(pair) <= tileOf(largestOf([...mergesIn(bad.movements), ...nextMerges(bad)]))) return undefined;
  return {
    tile: tileOf(pair),
    text: `After ${good.name}, ${pairText(pair)} touch and can merge next; after ${bad.name}, no such pair is lined up.`,
  };
}

function blockedLine(bad: Outcome, good: Outcome, rules: Rules): Reason | undefined {
  const [worst, worstIfGood] = [bad, good].map(({ board }) => shutInTiles(board).at(0));
  if (!worst || worst.among <= (worstIfGood?.among ?? 0)) return undefined;
  const { row, column, among } = worst;
  const isStuck = (keys: Key[], line: (board: Board) => number[]): boolean =>
    keys.every((key) => String(line(outcomeOf(bad.board, key, rules).board)) === String(line(bad.board)));
  const tile = bad.board[row][column];
  const [inRow, inColumn] = [`row ${row + 1}`, `column ${column + 1}`];
  const subject = isStuck(['L', 'R'], (board) => board[row])
    ? `${inRow} is blocked: its ${tile} in ${inColumn}`
    : isStuck(['U', 'D'], (board) => board.map((cells) => cells[column]))
      ? `${inColumn} is blocked: its ${tile} in ${inRow}`
      : `the ${tile} in ${inRow}, ${inColumn}`;
  return {
    tile: among,
    text: `After ${bad.name}, ${subject} is shut in by tiles of ${among} or more. Moving ${good.name} avoids that.`,
  };
}

function lessRoom(bad: Outcome, good: Outcome): string | undefined {
  const [badRoom, goodRoom] = [bad, good].map(({ board }) => emptyCells(board).length);
  if (goodRoom <= badRoom) return undefined;
  return `After ${good.name}, ${goodRoom} cells are empty; after ${bad.name}, only ${badRoom}.`;
}

function outcomeOf(board: Board, key: Key, rules: Rules): Outcome {
  const { position, movements } = slide(positionOf(board), key, rules);
  return { name: KEY_NAMES[key], board: position.board, movements };
}

/** The chance that the next tile fills the last empty cell and ends the game. */
function chanceOfEnd(board: Board, rules: Rules): number {
  const cells = emptyCells(board);
  if (cells.length !== 1) return 0;
  const ends = (value: number): boolean => isLost(withTile(board, { ...cells[0], value }), rules);
  return sum(rules.spawn.map(({ tile, probability }) => (ends(tile) ? probability : 0)));
}

/** The two halves of a merge follow each other in a slide's movements. */
function mergesIn(movements: Movement[]): Pair[] {
  const halves = movements.filter(({ merged }) => merged);
  return Array.from({ length: halves.length / 2 }, (_, at) => [halves[2 * at], halves[2 * at + 1]]);
}

function largestOf(pairs: Pair[]): Pair | undefined {
  return pairs.toSorted((a, b) => tileOf(b) - tileOf(a)).at(0);
}

/** The tile that a merge makes, or 0 without one. */
function tileOf(pair?: Pair): number {
  return pair ? pair[0].value + pair[1].value : 0;
}

function pairText(pair: Pair): string {
  const [small, large] = pair.map(({ value }) => value).sort((a, b) => a - b);
  return small === large ? `two ${small}s` : `the ${small} and the ${large}`;
}

/** `among` is a tile's smallest neighbour. The tile among the largest ones comes first. */
function shutInTiles(board: Board): (Cell & { among: number })[] {
  const shutIn = board.flatMap((cells, row) =>
    cells.flatMap((tile, column) => {
      const around = neighboursOf(board, { row, column }).filter((other) => other !== WALL);
      const among = Math.min(...around);
      return tile > 0 && around.length > 0 && among >= SHUT_IN_RATIO * tile ? { row, column, among } : [];
    }),
  );
  return shutIn.sort((a, b) => b.among - a.among);
}

/** Walls make corners just as the field's edges do. */
function isCorner(board: Board, cell: Cell): boolean {
  const [left, right, up, down] = neighboursOf(board, cell).map((tile) => tile === WALL);
  return (left || right) && (up || down);
}

/** Left, right, up and down. Beyond the edge there is a wall. */
function neighboursOf(board: Board, { row, column }: Cell): number[] {
  const around = [board[row][column - 1], board[row][column + 1], board[row - 1]?.[column], board[row + 1]?.[column]];
  return around.map((tile) => tile ?? WALL);
}

function isSame(one: Cell, other: Cell): boolean {
  return one.row === other.row && one.column === other.column;
}

function touches(one: Cell, other: Cell): boolean {
  return Math.abs(one.row - other.row) + Math.abs(one.column - other.column) === 1;
}
