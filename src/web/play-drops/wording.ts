import { type BonusSettings, parseBonus } from '../../drops/bonus.js';
import { type Cell, type Objective, outcome, type Solution, type SolveProgress } from '../../entries/drops.js';
import { counted } from '../browser/wording.js';
import type { Advice } from './advice.js';
import type { Round } from './settings.js';

export function placeOf({ row, column }: Cell): string {
  return `row ${row + 1}, column ${column + 1}`;
}

export function describeBonus(settings: BonusSettings): string {
  const { thresholds, step, forClearing } = parseBonus(settings);
  const clearing = `Clearing the field earns ${forClearing === 0 ? 'no drop' : counted(forClearing, 'drop')}.`;
  if (thresholds.length === 0) return `Bursts earn no drop. ${clearing}`;
  const every = step === 1 ? 'every burst' : `every ${step} bursts`;
  if (thresholds.every((bursts, at) => bursts === (at + 1) * step))
    return `A click earns a drop for ${every} in its chain. ${clearing}`;
  const onward = Number.isFinite(step) ? `, and then for ${every}` : '';
  return `A click earns a drop when the bursts in its chain reach ${thresholds.join(', ')}${onward}. ${clearing}`;
}

export function searching(progress: SolveProgress | undefined, objective: Objective): string {
  if (!progress || progress.best === null) return 'Searching…';
  const best = objective === 'clicks' ? counted(progress.best, 'click') : `${counted(progress.best, 'drop')} left`;
  return `Searching… ${best} so far; ${progress.bound} is not yet ruled out.`;
}

export function verdict({ status, clicks, tank, startTank, blobClicksOnly, enoughTank }: Solution): string {
  const scope = blobClicksOnly ? ' among clicks on blobs' : '';
  if (status === 'impossible') {
    const way = blobClicksOnly ? ' by clicks on blobs' : '';
    return `A tank of ${startTank} cannot clear this field${way}.${enoughTank ? ` One of ${enoughTank} would.` : ''}`;
  }
  if (status === 'unknown') return 'No way to clear this field was found in time.';
  const proof = status === 'optimal' ? `Proved best${scope}.` : 'The best found, but not proved best.';
  return `${counted(clicks.length, 'click')}, leaving ${counted(tank, 'drop')}. ${proof}`;
}

/** What the solver has proved, in full. */
export function proofOf({ status, objective, bound, blobClicksOnly, rules }: Solution, pending: boolean): string {
  const limit =
    objective === 'clicks'
      ? `in fewer than ${counted(bound ?? 0, 'click')}`
      : `with more than ${counted(bound ?? 0, 'drop')} left`;
  const claim = `this field cannot be cleared ${status === 'impossible' ? 'with its tank' : limit}`;
  if (!blobClicksOnly) return `Proved: ${claim}${rules === 'arcade' ? ', even by clicks on empty cells' : ''}.`;
  const rest = pending ? 'Still searching…' : 'Clicks on empty cells could not all be tried.';
  return `Proved among clicks on blobs: ${claim}. ${rest}`;
}

/** The line below the field. */
export function captionOf(round: Round, advice: Advice): string {
  const { purpose, plan, marked } = advice;
  if (round.rated === 'awaited') return `Making level ${round.level}…`;
  if (plan && marked) return `Click ${plan.played + 1} of ${plan.clicks.length}: ${placeOf(marked)}.`;
  return purpose === 'hint' ? describeHint(advice) : describeClick(round);
}

function describeHint({ marked, solution, pending }: Advice): string {
  if (marked) return `Hint: click ${placeOf(marked)}.`;
  return solution ? verdict(solution) : pending ? 'Thinking…' : '';
}

function describeClick({ state, ticks, tankBefore }: Round): string {
  if (tankBefore === undefined) return outcome(state) === 'playing' ? 'Clear the field before the tank runs dry.' : '';
  const bursts = ticks.flatMap((tick) => tick.bursts).length;
  const earned = state.tank - (tankBefore - 1);
  const effect = bursts === 0 ? 'No burst' : counted(bursts, 'burst');
  return `${effect}${earned > 0 ? `, earning ${counted(earned, 'drop')}` : ''}. ${counted(state.tank, 'drop')} in the tank.`;
}
