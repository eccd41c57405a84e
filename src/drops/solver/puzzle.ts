// What the searches share: the field as a list of blobs, and one measure of a clearing for both objectives.
import type { Bonus } from '../bonus.js';
import { bonusOf, type Cell, type State } from '../rules.js';
import { mostBonusOf } from './bonus-bounds.js';

/** The fewest clicks, or the most drops left in the tank. */
export type Objective = 'clicks' | 'tank';
export const OBJECTIVES: readonly Objective[] = ['clicks', 'tank'];

export interface Blob extends Cell {
  /** The drops that it lacks to burst. */
  need: number;
}

export interface Puzzle {
  state: State;
  objective: Objective;
  side: number;
  /** In row order. */
  blobs: Blob[];
  totalNeed: number;
  /** The need of the blob that is nearest to bursting. */
  leastNeed: number;
  bonus: Bonus;
  /** The most drops that this many blobs can earn in chains. */
  mostBonus(blobs: number): number;
  /** Whether a clearing's cost includes the bonus that it forgoes. If not, the cost is its clicks. */
  countsBonus: boolean;
  /** What a clearing would leave in the tank if it took no click and won every bonus. */
  idealTank: number;
}

export interface Clearing {
  clicks: Cell[];
  /** The tank after them. */
  tank: number;
}

/** What is known so far. The searches narrow it from both sides, and are done when `floor` reaches `ceiling`. */
export interface Bounds {
  /** No clearing costs less. */
  floor: number;
  /** The cost of `best`; until there is one, more than any clearing can cost. */
  ceiling: number;
  best?: Clearing;
}

/** A search yields every few milliseconds, with the work done since it last did. A unit is about one drop landing. */
export type Search = Generator<number, void>;
export const SLICE_WORK = 50_000;

export function createPuzzle(state: State, objective: Objective): Puzzle {
  const blobs: Blob[] = [];
  for (const [row, sizes] of state.board.entries()) {
    for (const [column, size] of sizes.entries()) if (size > 0) blobs.push({ row, column, need: state.burst - size });
  }
  const bonus = bonusOf(state);
  const mostBonus = mostBonusOf(bonus);
  return {
    state,
    objective,
    side: state.board.length,
    blobs,
    totalNeed: blobs.reduce((total, { need }) => total + need, 0),
    leastNeed: blobs.reduce((least, { need }) => Math.min(least, need), state.burst),
    bonus,
    mostBonus,
    countsBonus: state.rules === 'arcade' && objective === 'tank',
    idealTank: state.tank + (blobs.length > 0 ? mostBonus(blobs.length) + bonus.forClearing : 0),
  };
}

/** The bounds that follow from counting alone. */
export function firstBounds({ state, side, blobs, totalNeed, leastNeed, mostBonus, countsBonus }: Puzzle): Bounds {
  if (blobs.length === 0) return { floor: 0, ceiling: 0, best: { clicks: [], tank: state.tank } };
  const inLine = new Array<number>(2 * side).fill(0);
  for (const { row, column } of blobs) {
    inLine[row]++;
    inLine[side + column]++;
  }
  // Of the 2m drops that m blobs send along their line, one is lost at each end, and both from the last to burst.
  const mostLandings = inLine.reduce((total, count) => total + Math.max(0, 2 * count - 3), 0);
  const affordable = leastNeed > state.tank ? 0 : mostClicks(state.tank, blobs.length, mostBonus);
  return {
    floor: Math.max(leastNeed, totalNeed - mostLandings),
    ceiling: Math.min(totalNeed, affordable) + (countsBonus && affordable > 0 ? mostBonus(blobs.length) : 0) + 1,
  };
}

/** The most clicks that a tank can pay for. The bonus for the last blob comes too late to spend. */
export function mostClicks(tank: number, blobs: number, mostBonus: Puzzle['mostBonus']): number {
  return tank > 0 ? tank + mostBonus(blobs - 1) : 0;
}

export function isSettled({ floor, ceiling }: Bounds): boolean {
  return floor >= ceiling;
}

/** Runs a search until it ends, `isDone` or it has done `mostWork`. */
export function* limited(search: Search, mostWork: number, isDone = () => false): Search {
  let work = 0;
  for (const slice of search) {
    work += slice;
    yield slice;
    if (work >= mostWork || isDone()) break;
  }
}

export function offer(bounds: Bounds, cost: number, best: Clearing): void {
  if (cost < bounds.ceiling) Object.assign(bounds, { ceiling: cost, best });
}
