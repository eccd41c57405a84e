// The calls for game developers: the plain rules behind a check of what the caller passed.
import { checkWhole, InputError, shown } from '../core/input-error.js';
import { parseBonus } from './bonus.js';
import type { Board, Click, RuleSet, State } from './rules.js';
import * as rules from './rules.js';

export const MAX_SIDE = 1000;
export const MAX_TANK = 1_000_000_000;
export const MAX_BURST = 10;

/** Clicks a cell and runs the chain to its end. `state` is left as it was. */
export function click(state: State, row: number, column: number): Click {
  checkState(state);
  checkWhole(row, 'the row', 0, state.board.length - 1);
  checkWhole(column, 'the column', 0, state.board.length - 1);
  return rules.click(state, row, column);
}

export function checkState(state: State): void {
  checkBoard(state?.board, checkWhole(state?.burst, 'the burst size', 1, MAX_BURST));
  // Bonuses may take a tank past the limit that holds at the start.
  checkWhole(state.tank, 'the tank', 0, Number.MAX_SAFE_INTEGER);
  checkRuleSet(state.rules);
  parseBonus(state);
}

/** Checks a state for a call that does not need its `rules`. */
export function checkField<T extends { board: Board; tank: number }>(field: T): T {
  checkBoard(field?.board, MAX_BURST);
  checkWhole(field.tank, 'the tank', 0, Number.MAX_SAFE_INTEGER);
  return field;
}

export function checkRuleSet(name: unknown): RuleSet {
  if (rules.RULE_SETS.includes(name as RuleSet)) return name as RuleSet;
  throw new InputError(`the rules must be "judge" or "arcade", not ${shown(name)}`);
}

export function checkBoard(board: Board, burst: number): void {
  if (!Array.isArray(board) || !board.every(Array.isArray))
    throw new InputError('a state needs a board: a list of rows');
  const side = checkWhole(board.length, 'the field size', 1, MAX_SIDE);
  for (const [row, sizes] of board.entries()) {
    if (sizes.length !== side)
      throw new InputError(`the field must be square, but board[${row}] has ${sizes.length} cells, not ${side}`);
    const column = sizes.findIndex((size) => !Number.isInteger(size) || size < 0 || size >= burst);
    if (column >= 0) checkWhole(sizes[column], `board[${row}][${column}]`, 0, burst - 1);
  }
}
