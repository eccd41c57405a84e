import { checkOptions, checkWhole, InputError, shown } from '../../core/input-error.js';
import type { BonusSettings } from '../bonus.js';
import { checkState } from '../game.js';
import type { RuleSet, State } from '../rules.js';
import { unusualBonus } from '../settings.js';
import { type Limits, runUntil } from './deadline.js';
import { ENOUGH_TANK_WORK, type EnoughTank, lowerTank } from './enough-tank.js';
import { dependsOnTies } from './landing-order.js';
import { narrow } from './narrow.js';
import {
  type Bounds,
  createPuzzle,
  firstBounds,
  isSettled,
  limited,
  OBJECTIVES,
  type Objective,
  type Puzzle,
  type Search,
} from './puzzle.js';
import { proveWhole, WHOLE_PROOF_WORK, wholeBounds } from './whole-proof.js';

export interface SolveOptions extends Limits {
  /** Default: `'clicks'`. */
  objective?: Objective;
  /** A cap on the search's memory, in megabytes. Default: 512. */
  maxMegabytes?: number;
  /** Stops at the answer among clicks on blobs. Default: false. */
  blobClicksOnly?: boolean;
  onProgress?: (progress: SolveProgress) => void;
}

export interface SolveProgress {
  seconds: number;
  /** The objective's value for the best clearing so far; null before the first. */
  best: number | null;
  /** The best value not yet ruled out. */
  bound: number;
  /** The answer among clicks on blobs, from the moment that it is proved, if the search goes on. */
  amongBlobs?: Solution;
}

/** It has the bonus only where that differs from the default. */
export interface Solution extends BonusSettings {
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
  /** The rules give a click on an empty cell an effect, and the status and bound do not cover such clicks. */
  blobClicksOnly: boolean;
  /** These clicks fail under some other order of simultaneous drops. */
  dependsOnTies: boolean;
  /** If a clearing is impossible: a tank that would do. */
  enoughTank?: number;
  /** With `enoughTank`: it is proved that no smaller tank would, as far as `blobClicksOnly` says. */
  enoughTankIsLeast?: boolean;
}

export const SOLVE_SECONDS = 10;
export const MEGABYTES = { min: 16, usual: 512, max: 2000 } as const;

/** Finds the best clicks that clear a field. When the time is up or the signal aborts, gives the best so far. */
export async function solve(state: State, given?: SolveOptions): Promise<Solution> {
  const options = checkOptions(given);
  const { objective = 'clicks', maxSeconds = SOLVE_SECONDS, maxMegabytes = MEGABYTES.usual, signal } = options;
  const { blobClicksOnly = false } = options;
  checkState(state);
  if (!OBJECTIVES.includes(objective))
    throw new InputError(`the objective must be "clicks" or "tank", not ${shown(objective)}`);
  checkWhole(maxMegabytes, 'maxMegabytes', MEGABYTES.min, MEGABYTES.max);
  if (typeof blobClicksOnly !== 'boolean') throw new InputError('blobClicksOnly must be true or false');

  // The board is copied, since the caller may change it while the search pauses.
  const start = { ...state, board: state.board.map((row) => [...row]) };
  const puzzle = createPuzzle(start, objective);
  const mostBytes = maxMegabytes * 2 ** 20;
  const bounds = firstBounds(puzzle);
  let amongBlobs: Solution | undefined;
  let whole: Bounds | undefined;
  // A tank that pays for every blob in full is always enough.
  const enough: EnoughTank = { tank: puzzle.totalNeed, isLeast: false };
  const started = performance.now();

  const report = (): void => {
    const { best, ceiling } = whole ?? bounds;
    options.onProgress?.({
      seconds: (performance.now() - started) / 1000,
      best: best ? valueAt(puzzle, ceiling) : null,
      bound: valueAt(puzzle, Math.min(bounds.floor, ceiling)),
      ...(amongBlobs && { amongBlobs }),
    });
  };
  function* search(): Search {
    yield* narrow(puzzle, bounds, mostBytes);
    if (!isSettled(bounds)) return;
    if (!blobClicksOnly) whole = wholeBounds(puzzle, bounds);
    if (bounds.best && (!whole || isSettled(whole))) return;
    amongBlobs = solutionOf(puzzle, bounds);
    report();
    if (whole) yield* limited(proveWhole(puzzle, whole, mostBytes), WHOLE_PROOF_WORK);
    if (whole?.best) return;
    // If the proof over all clicks did not finish for this tank, it will not for a larger one.
    const scope = { tooSmall: start.tank, blobClicksOnly: !whole || !isSettled(whole), mostBytes };
    yield* limited(lowerTank(start, enough, scope), ENOUGH_TANK_WORK);
  }
  await runUntil(search(), { maxSeconds, signal }, report);

  const solution = solutionOf(puzzle, bounds, whole);
  if (solution.status !== 'impossible') return solution;
  return { ...solution, enoughTank: enough.tank, enoughTankIsLeast: enough.isLeast };
}

/** If the proof over all clicks is unfinished, the status covers only clicks on blobs, even with a better clearing. */
export function solutionOf(puzzle: Puzzle, amongBlobs: Bounds, whole?: Bounds): Solution {
  const bounds = whole ? { ...whole, floor: whole.ceiling } : amongBlobs;
  const { state: start, objective } = puzzle;
  const status = statusOf(bounds);
  const { clicks, tank } = bounds.best ?? { clicks: [], tank: start.tank };
  return {
    status,
    clicks: clicks.map(({ row, column }) => [row, column]),
    tank,
    bound: status === 'impossible' ? null : valueAt(puzzle, bounds.floor),
    rules: start.rules,
    burst: start.burst,
    startTank: start.tank,
    objective,
    blobClicksOnly: start.rules === 'arcade' && !(whole && isSettled(whole)),
    dependsOnTies: clicks.length > 0 && dependsOnTies(start, clicks),
    ...unusualBonus(start),
  };
}

function valueAt({ objective, idealTank }: Puzzle, cost: number): number {
  return objective === 'tank' ? idealTank - cost : cost;
}

function statusOf(bounds: Bounds): Solution['status'] {
  if (bounds.best) return isSettled(bounds) ? 'optimal' : 'best-found';
  return isSettled(bounds) ? 'impossible' : 'unknown';
}
