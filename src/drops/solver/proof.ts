// Raises the floor: each round rules out every clearing within a budget, or finds one.
import { EVENT, TurnSearch } from '../kernel/turn-search.js';
import { type Bounds, isSettled, offer, type Puzzle, type Search, SLICE_WORK } from './puzzle.js';

/** A round that takes less than this many times the work of the last is mostly a repeat of it. */
const HEALTHY_GROWTH = 1.25;

export function* prove(puzzle: Puzzle, bounds: Bounds, mostBytes: number): Search {
  const turns = new TurnSearch(puzzle, mostBytes);
  const { kernel } = turns;
  bounds.floor = Math.max(bounds.floor, kernel.fewestClicksLeft());
  let stride = 1;
  let lastWork = 0;
  while (!isSettled(bounds)) {
    const budget = Math.min(bounds.floor + stride, bounds.ceiling) - 1;
    kernel.restart();
    kernel.setBudget(budget);
    let event: number = kernel.open() ? EVENT.paused : EVENT.exhausted;
    let work = 0;
    while (event === EVENT.paused && budget < bounds.ceiling) {
      kernel.allowWork(SLICE_WORK);
      event = kernel.search();
      if (event === EVENT.reached) offer(bounds, kernel.cost(), turns.clicks());
      const done = SLICE_WORK - kernel.unusedWork();
      work += done;
      if (event === EVENT.exhausted) bounds.floor = budget + 1;
      yield done;
    }
    if (event === EVENT.exhausted) bounds.floor = budget + 1;
    stride = event === EVENT.exhausted && work > 0 && work < HEALTHY_GROWTH * lastWork ? 2 * stride : 1;
    lastWork = work;
  }
}
