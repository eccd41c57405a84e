import { blaming, checkOptions, InputError } from '../../core/input-error.js';
import { boardInObject } from '../../core/text/board/json-object.js';
import { boardText, linesOf, unindented } from '../../core/text/board/lines.js';
import { withoutHeadings } from '../../core/text/board/notes.js';
import { readBoard } from '../../core/text/board/read-board.js';
import type { Token } from '../../core/text/board/tokens.js';
import type { Input } from '../../core/text/chunks.js';
import { commaHint } from '../../core/text/numerals.js';
import type { ReadOptions, Title } from '../../core/text/records.js';
import { quoted } from '../../core/wording.js';
import { DOUBLING, FIBONACCI, type MergeRule, parseMerge } from '../rules/merge.js';
import type { Board, Position } from '../rules/move.js';
import { BOT_SETTINGS, usualOf } from '../rules/settings.js';
import { checkSize } from '../rules/size.js';
import { overridden, rulesIfAny, type StatedRules } from '../rules/stated.js';
import { anyTile, EMPTY, isTile, WALL } from '../rules/tiles.js';
import { parseWalls, withWalls } from '../rules/walls.js';
import { tileOfExponent, withRunsSpaced } from './exponents.js';
import { boardInGameState } from './original-game-state.js';
import { parseRulesComment, rulesInFields } from './rules-comment.js';
import { withWallsAsNumbers } from './wall-marks.js';

/** The rules among these override those that the board states. `walls` are added to its own. */
export interface BoardOptions extends ReadOptions, StatedRules {
  /** Each cell holds its tile's exponent, and the board may be one run of base-36 digits. */
  exponents?: boolean;
}

/** Reads a lone board, in any of the forms that docs/formats.md lists. It refuses a stated rule that is not also given. */
export function parseBoard(input: Input, given?: BoardOptions): Board {
  const { board, rules = {} } = parsePosition(input, given);
  const names = BOT_SETTINGS.filter((name) => given?.[name] === undefined && rules[name] !== undefined);
  const lost = names.find((name) => rules[name] !== (name === 'goal' ? null : usualOf(name, {})));
  if (!lost) return board;
  throw new InputError(`the text states the rule "${lost}", which a bare board would lose; use parsePosition`);
}

/** The same with the rules, and with the score and the moves if the board is in a JSON object that has them. */
export function parsePosition(input: Input, given?: BoardOptions): Position {
  const options = checkOptions(given);
  const text = boardText(input);
  const { score, moves, rules } = statedIn(text);
  const { walls, ...stated } = overridden(rules, options);
  const reading = { ...options, merge: parseMerge(stated.merge ?? DOUBLING.name) };
  let board: Board;
  try {
    board = boardInGameState(text, reading.merge) ?? boardOfCells(text, reading);
  } catch (error) {
    throw error instanceof InputError ? explained(error, text, reading) : error;
  }
  return { board: withWalls(board, parseWalls(walls ?? '')), score, moves, ...rulesIfAny(stated) };
}

type Reading = ReadOptions & { exponents?: boolean; merge: MergeRule };

/** What the text says beside the cells. It is read first, since the merge rule decides what a cell may hold. */
function statedIn(text: string): Omit<Position, 'board'> {
  const lines = linesOf(text);
  const stated: Omit<Position, 'board'> = { score: 0, moves: 0 };
  for (const [index, line] of lines.entries()) {
    const rules = blaming(index + 1, () => parseRulesComment(unindented(line)));
    if (rules) stated.rules = { ...stated.rules, ...rules };
  }
  const onFields = ({ board, grid, score, moves, ...others }: Record<string, unknown>, line: number): void => {
    if (Number.isSafeInteger(score)) stated.score = score as number;
    if (Number.isSafeInteger(moves)) stated.moves = moves as number;
    stated.rules = { ...stated.rules, ...blaming(line, () => rulesInFields(others)) };
  };
  if (/"(?:board|grid)"(?!\s*:\s*\{)/.test(text))
    boardInObject(withoutHeadings(linesOf(withWallsAsNumbers(text, true)), {}), { onFields });
  return stated;
}

/** Improves the error if the input is a session, or can be read with another setting of `exponents` or `merge`. */
function explained(error: InputError, text: string, { exponents, merge }: Reading): InputError {
  if (isSession(text)) {
    const advice = 'for its last board, pipe "tilelab 2048 replay --json" here';
    return new InputError(`this is a whole session, not a lone board; ${advice}`, 1);
  }
  const advice = [
    isBoard(text, { exponents: !exponents, merge }) &&
      (exponents ? 'if the cells are tiles, leave out --exponents' : 'if the cells are exponents, give --exponents'),
    !exponents && isBoard(text, { merge: FIBONACCI }) && 'if they are Fibonacci tiles, give --merge fibonacci',
  ].filter(Boolean);
  return advice.length > 0 ? new InputError(`${error.message} (${advice.join('; ')})`, error.line) : error;
}

/** Goes by the layout and does not parse, so that a session with an error in it is recognised too. */
function isSession(text: string): boolean {
  const lines = text.split(/[\r\n]+/).map((line) =>
    line
      .split('#', 1)[0]
      .replace(/[\s,;"']+/g, ' ')
      .trim(),
  );
  if (/\d \d+ [LRUD] \d+ \d+ \d+(?: [LRUD+] |$)/i.test(lines.filter(Boolean).join(' '))) return true;
  const [size, tiles, ...rest] = lines.filter((line) => /^(?:\d|x )/i.test(line));
  return /^\d+(?:x\d+)?$/.test(size) && rest.length === Number(tiles) + 1 && rest.at(-1) === '0';
}

function isBoard(text: string, options: Reading): boolean {
  try {
    boardOfCells(text, options);
    return true;
  } catch {
    return false;
  }
}

function boardOfCells(text: string, { exponents, merge, ...options }: Reading): Board {
  let lastTitle: Title | undefined;
  const onTitle = (title: Title): void => {
    lastTitle = title;
    options.onTitle?.(title);
  };
  const labelsMayBeCells = exponents || merge !== DOUBLING;
  const spelledValue = labelsMayBeCells ? undefined : tileInThousands;
  const numbers = withWallsAsNumbers(exponents ? withRunsSpaced(text) : text, labelsMayBeCells);
  const cells = readBoard(numbers, { onTitle, labelsMayBeCells, spelledValue });
  if (lastTitle && isDamagedRow(lastTitle, cells, merge)) {
    const cause = `${quoted(lastTitle.text)} looks like a row with a word in it; if it is a title, put # before it`;
    throw new InputError(cause, lastTitle.line);
  }
  const board = cells.map((row) => row.map((cell) => (exponents ? tileOfExponent : tileIn)(cell, merge)));
  blaming(cells[0][0].line, () => checkSize({ rows: board.length, columns: board[0].length }));
  return board;
}

/** A first row that begins with `n/a` reads as a title. Boards need not be square, so it would be lost silently. */
function isDamagedRow({ text }: Title, cells: Token[][], merge: MergeRule): boolean {
  const width = cells[0].length;
  const rest = text.split(/[\s,;"]+/).slice(1 - width);
  const areCells = rest.every((value) => /^(?:[0.x-]|-1|_+|\d+k)$/i.test(value) || isTile(Number(value), merge));
  return cells.length === width - 1 && rest.length === width - 1 && areCells;
}

/** `1k` is 1024, and 65536 is written as `64k` or `65k`. */
function tileInThousands(text: string): number {
  const thousands = Number(/^(\d+)k$/i.exec(text)?.[1]);
  const tile = 1024 * 2 ** Math.round(Math.log2(thousands));
  const spellings = [tile / 1024, Math.floor(tile / 1000), Math.round(tile / 1000)];
  return thousands > 0 && spellings.includes(thousands) ? tile : Number.NaN;
}

function tileIn({ value, text, line, grouped }: Token, merge: MergeRule): number {
  if (value === EMPTY || value === WALL || isTile(value, merge)) return value;
  const cause = `a cell must hold ${anyTile(merge)}, or 0, _ or . if empty, not ${quoted(text)}`;
  throw new InputError(cause + commaHint(grouped), line);
}
