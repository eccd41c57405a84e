// Chooses the levels in order. The best candidate for a place is tried until its win rate is sure or another is better,
// and one that turns out too hard keeps its games for a later place.
import { addTrial, type Candidate, mayMeet, missOf, nextTrialGames, requestFor } from './candidate.js';
import type { Play } from './games.js';
import { penaltyAfter } from './penalty.js';
import type { Plan } from './plan.js';
import { Pool } from './pool.js';

/** The campaign's progress when the first trial begins, and when the last one ends. */
const PROGRESS = { from: 0.3, to: 0.75 };
/** If the best candidate misses its target by more, it is taken only once the pool can grow no more. */
const POOR_MISS = 0.02;
/** So many places are tried side by side. The number is fixed, so that the levels do not depend on the threads. */
const PLACES_AT_ONCE = 3;

export async function chooseLevels(plan: Plan, play: Play): Promise<Candidate[]> {
  const pool = new Pool(plan, play);
  await pool.fill(PROGRESS.from);
  const levels: Candidate[] = [];
  while (levels.length < plan.targets.length) {
    const next = bestToFollow(levels, pool.candidates(), plan);
    const target = plan.targets[levels.length];
    // More walls and limits would not help the first level, which is plain.
    const isPoor = next.length > 0 && levels.length > 0 && missOf(next[0], target) > POOR_MISS;
    if (next.length === 0 || (isPoor && pool.canGrow())) await pool.grow(target);
    else if (next[0].gamesNeeded === 0) levels.push(next[0]);
    else {
      const tried = next.filter(({ gamesNeeded }) => gamesNeeded > 0);
      const requests = tried.map((candidate) => ({ ...requestFor(candidate, plan), games: nextTrialGames(candidate) }));
      const reached = PROGRESS.from + ((PROGRESS.to - PROGRESS.from) * levels.length) / plan.targets.length;
      for (const [at, { tally }] of (await play(requests, reached)).entries()) addTrial(tried[at], tally, plan);
    }
  }
  return levels;
}

/** The best candidates for the next few places, as far as there are any. */
function bestToFollow(levels: Candidate[], candidates: Candidate[], plan: Plan): Candidate[] {
  const chosen = [...levels];
  for (const target of plan.targets.slice(levels.length, levels.length + PLACES_AT_ONCE)) {
    const penaltyOf = penaltyAfter(
      chosen.map(({ settings }) => settings),
      plan,
    );
    let [best, least]: [Candidate | undefined, number] = [undefined, Infinity];
    for (const candidate of candidates) {
      const penalty = mayMeet(candidate, target) ? penaltyOf(candidate) : Infinity;
      if (penalty < least) [best, least] = [candidate, penalty];
    }
    if (!best) break;
    chosen.push(best);
  }
  return chosen.slice(levels.length);
}
