// The answers of "Solve". A tab keeps them, so that they return after a click off the plan, or after a reload.
import type { Cell, Solution, State } from '../../entries/drops.js';
import { useTabState } from '../browser/use-tab-state.js';
import type { Round } from './settings.js';

/** The point of a level at which the solver was asked. */
export type Question = Pick<Round, 'start' | 'clicks' | 'state'>;

export interface Answer extends Question {
  solution: Solution;
}

const CAPACITY = 20;

/** The answers for the level that begins with `start`, the latest first. */
export function useKeptAnswers(start: State) {
  const [{ all }, change] = useTabState<{ all: Answer[] }>('tilelab-solutions', { all: [] });
  const isOfLevel = (answer: Answer): boolean => isSameState(answer.start, start);
  return {
    answers: all.filter(isOfLevel),
    keep(answer: Answer): void {
      const others = all.filter((other) => !isOfLevel(other) || !isSameState(other.state, answer.state));
      change({ all: [answer, ...others].slice(0, CAPACITY) });
    },
    forget: () => change({ all: all.filter((answer) => !isOfLevel(answer)) }),
  };
}

/** How many of a solution's clicks the round has played since the question. Undefined if it has gone another way. */
export function playedOf(question: Question, solution: Solution | undefined, round: Round): number | undefined {
  const planned = [...question.clicks, ...cellsOf(solution)];
  const played = round.clicks.length - question.clicks.length;
  const follows = round.clicks.every(
    ({ row, column }, at) => planned[at]?.row === row && planned[at].column === column,
  );
  return played >= 0 && follows ? played : undefined;
}

export function cellsOf(solution?: Solution): Cell[] {
  return solution?.clicks.map(([row, column]) => ({ row, column })) ?? [];
}

export function isSameState(one: State, other: State): boolean {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}
