import { checkOptions, checkWhole, InputError } from '../../core/input-error.js';
import { checkState } from '../game.js';
import type { RuleSet, State } from '../rules.js';
import { type Limits, runUntil } from './deadline.js';
import { narrow } from './narrow.js';
import { type Bounds, createPuzzle, firstBounds, isSettled, OBJECTIVES, type Objective } from './puzzle.js';
import { dependsOnTies } from './ties.js';

export interface SolveOptions extends Limits {
  /** Default: `'clicks'`. */
  objective?: Objective;
  /** A cap on the search's memory, in megabytes. Default: 512. */
  maxMegabytes?: number;
  onProgress?: (progress: SolveProgress) => void;
}

export interface SolveProgress {
  seconds: number;
  /** The objective's value for the best clearing so far; null before the first. */
  best: number | null;
  /** The best value not yet ruled out. */
  bound: number;
}

export interface Solution {
  /** With a clearing, whether it is proved best. Without, whether it is proved that there is none. */
  status: 'optimal' | 'best-found' | 'impossible' | 'unknown';
  /** Empty without a clearing. */
  clicks: [row: number, column: number][];
  /** The tank after these clicks. */
  tank: number;
  /** The best value of the objective not yet ruled out; null if a clearing is impossible. */
  bound: number | null;
  rules: RuleSet;
  burst: number;
  startTank: number;
  objective: Objective;
  /** The rules give a click on an empty cell an effect, and the search did not try such clicks. */
  blobClicksOnly: boolean;
  /** These clicks fail under some other order of simultaneous drops. */
  dependsOnTies: boolean;
}

export const SOLVE_SECONDS = 10;
export const MEGABYTES = { min: 16, usual: 512, max: 2000 } as const;

/** Finds the best clicks that clear a field. When the time is up or the signal aborts, gives the best so far. */
export async function solve(state: State, given?: SolveOptions): Promise<Solution> {
  const options = checkOptions(given);
  const { objective = 'clicks', maxSeconds = SOLVE_SECONDS, maxMegabytes = MEGABYTES.usual, signal } = options;
  checkState(state);
  if (!OBJECTIVES.includes(objective))
    throw new InputError(`the objective must be "clicks" or "tank", not ${JSON.stringify(objective)}`);
  checkWhole(maxMegabytes, 'maxMegabytes', MEGABYTES.min, MEGABYTES.max);

  // The caller may play on while the search pauses.
  const start = { ...state, board: state.board.map((row) => [...row]) };
  const puzzle = createPuzzle(start, objective);
  const bounds = firstBounds(puzzle);
  const valueAt = (cost: number): number => (objective === 'tank' ? puzzle.idealTank - cost : cost);
  await runUntil(narrow(puzzle, bounds, maxMegabytes * 2 ** 20), { maxSeconds, signal }, (seconds) => {
    const best = bounds.best ? valueAt(bounds.ceiling) : null;
    options.onProgress?.({ seconds, best, bound: valueAt(bounds.floor) });
  });

  const status = statusOf(bounds);
  const { clicks, tank } = bounds.best ?? { clicks: [], tank: start.tank };
  return {
    status,
    clicks: clicks.map(({ row, column }) => [row, column]),
    tank,
    bound: status === 'impossible' ? null : valueAt(bounds.floor),
    rules: start.rules,
    burst: start.burst,
    startTank: start.tank,
    objective,
    blobClicksOnly: start.rules === 'arcade',
    dependsOnTies: clicks.length > 0 && dependsOnTies(start, clicks),
  };
}

function statusOf(bounds: Bounds): Solution['status'] {
  if (bounds.best) return isSettled(bounds) ? 'optimal' : 'best-found';
  return isSettled(bounds) ? 'impossible' : 'unknown';
}
