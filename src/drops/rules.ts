// The rules of Ten Drops, written to be read. Every tuned path is tested against this file.
import { type Bonus, type BonusSettings, chainBonus, NO_BONUS, parseBonus } from './bonus.js';

/** `judge` is ZOJ 2902. `arcade` is the Flash game: a click on an empty cell makes a blob, and chains earn drops. */
export type RuleSet = 'judge' | 'arcade';
/** Rows of blob sizes, from the top; 0 is an empty cell. */
export type Board = number[][];
export type Heading = 'south' | 'north' | 'east' | 'west';

export interface State extends BonusSettings {
  board: Board;
  tank: number;
  /** The size at which a blob bursts. */
  burst: number;
  rules: RuleSet;
}

/** Rows and columns count from 0. */
export interface Cell {
  row: number;
  column: number;
}

/** A drop, on the cell that it entered in this tick. A `lost` drop stands just outside the field. */
export interface Drop extends Cell {
  heading: Heading;
  fate: 'flying' | 'landed' | 'lost';
}

export interface Tick {
  drops: Drop[];
  bursts: Cell[];
  /** The field after this tick. It shares its unchanged rows with the tick before. */
  board: Board;
}

export interface Click {
  state: State;
  /** Empty if nothing burst. Otherwise the first is the clicked blob's own burst, before any drop has moved. */
  ticks: Tick[];
}

export const RULE_SETS: readonly RuleSet[] = ['judge', 'arcade'];
export const EMPTY = 0;
/** Within a tick, drops from the north land first: those heading south. */
export const LANDING_ORDER: readonly Heading[] = ['south', 'north', 'east', 'west'];
const STEPS = { south: [1, 0], north: [-1, 0], east: [0, 1], west: [0, -1] } as const;

export function click(state: State, row: number, column: number, order: readonly Heading[] = LANDING_ORDER): Click {
  const ticks: Tick[] = [];
  const running = runClick(state, { row, column }, order);
  for (let next = running.next(); ; next = running.next()) {
    if (next.done) return { state: next.value, ticks };
    ticks.push(next.value);
  }
}

/** Yields each tick of a click's chain, and returns the state after it. */
export function* runClick(state: State, cell: Cell, order: readonly Heading[] = LANDING_ORDER): Generator<Tick, State> {
  const { burst, rules } = state;
  if (state.tank === 0 || (rules === 'judge' && state.board[cell.row][cell.column] === EMPTY)) return state;

  let tick: Tick = { drops: [], bursts: [], board: [...state.board] };
  grow(tick, cell, burst, state.board);
  let bursts = 0;
  while (tick.drops.length + tick.bursts.length > 0) {
    yield tick;
    bursts += tick.bursts.length;
    tick = nextTick(tick, burst, order);
  }
  const bonus = bonusOf(state);
  const earned = chainBonus(bonus, bursts) + (bonus.forClearing > 0 && isCleared(tick.board) ? bonus.forClearing : 0);
  return { ...state, board: tick.board, tank: state.tank - 1 + earned };
}

export function bonusOf(settings: BonusSettings & { rules: RuleSet }): Bonus {
  return settings.rules === 'arcade' ? parseBonus(settings) : NO_BONUS;
}

export function isCleared(board: Board): boolean {
  return board.every((row) => row.every((size) => size === EMPTY));
}

/** Moves every drop one cell: those still flying, and the four from each burst of the tick before. */
function nextTick(before: Tick, burst: number, order: readonly Heading[]): Tick {
  const tick: Tick = { drops: [], bursts: [], board: [...before.board] };
  for (const heading of order) {
    const [down, right] = STEPS[heading];
    const flying = before.drops.filter((drop) => drop.fate === 'flying' && drop.heading === heading);
    for (const from of [...flying, ...before.bursts]) {
      const cell = { row: from.row + down, column: from.column + right };
      const size: number | undefined = tick.board[cell.row]?.[cell.column];
      const fate = size === undefined ? 'lost' : size === EMPTY ? 'flying' : 'landed';
      if (fate === 'landed') grow(tick, cell, burst, before.board);
      tick.drops.push({ row: cell.row, column: cell.column, heading, fate });
    }
  }
  return tick;
}

function grow({ board, bursts }: Tick, { row, column }: Cell, burst: number, earlier: Board): void {
  if (board[row] === earlier[row]) board[row] = [...earlier[row]]; // the earlier field must stay as it was
  board[row][column]++;
  if (board[row][column] < burst) return;
  board[row][column] = EMPTY;
  bursts.push({ row, column });
}
