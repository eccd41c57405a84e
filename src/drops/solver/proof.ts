// Iterative deepening, which raises the lower bound. Each round rules out every clearing within a budget, or finds one.

import { CLEARED, NO_MORE_TURNS, OUT_OF_ROOM } from './offsets.js';
import { type Bounds, isSettled, offer, type Puzzle, type Search, SLICE_WORK } from './puzzle.js';
import { TurnSearch } from './turn-search.js';

/** A round that takes less than this many times the work of the last is mostly a repeat of it. */
const HEALTHY_GROWTH = 1.25;

export function* prove(puzzle: Puzzle, bounds: Bounds, mostBytes: number): Search {
  const turns = new TurnSearch(puzzle, mostBytes);
  bounds.floor = Math.max(bounds.floor, turns.kernel.fewestClicksLeft());
  let stride = 1;
  for (let lastWork = 0; !isSettled(bounds); ) {
    const budget = Math.min(bounds.floor + stride, bounds.ceiling) - 1;
    const work = yield* searchWithin(budget, turns, bounds);
    // A tight tank or a sparse field can make many rounds alike, so the budget then rises faster.
    stride = bounds.floor > budget && work > 0 && work < HEALTHY_GROWTH * lastWork ? 2 * stride : 1;
    lastWork = work;
  }
}

/** Returns the work done. It stops early if another search finds a clearing within the budget, or its stack is full. */
export function* searchWithin(budget: number, turns: TurnSearch, bounds: Bounds): Generator<number, number> {
  const { kernel } = turns;
  kernel.restart();
  kernel.setBudget(budget);
  if (!kernel.open()) bounds.floor = budget + 1;
  let work = 0;
  while (bounds.floor <= budget && budget < bounds.ceiling) {
    kernel.allowWork(SLICE_WORK);
    const event = kernel.search();
    if (event === OUT_OF_ROOM) break;
    if (event === CLEARED) offer(bounds, kernel.cost(), { clicks: turns.clicks(), tank: turns.finalTank });
    if (event === NO_MORE_TURNS) bounds.floor = budget + 1;
    const slice = SLICE_WORK - kernel.workLeft.value;
    work += slice;
    yield slice;
  }
  return work;
}
