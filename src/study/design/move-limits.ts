// Finds move limits that bring rules which are too easy down to the wanted win rates. Players hurry near a limit, so a
// game without one does not show how it would end, and each limit is played.
import { sum } from '../../core/lists.js';
import type { Random } from '../../core/random.js';
import { deviationOf } from '../games/statistics/moments.js';
import { type Batch, gameWork, playBatches, rowFor, type Stage, workOf } from './batches.js';
import {
  type Candidate,
  changePenalty,
  fewestMoves,
  likelyMoves,
  movesWantedOf,
  NO_EVIDENCE,
  withGames,
} from './candidate.js';
import type { Wish } from './plan.js';

/** The limits between which the right one lies: `low` is too tight, and `high` too loose. */
interface Bracket {
  base: Candidate;
  low: number;
  high: number;
}

const MOST_BASES = 8;
/** The games of each limit that is tried. A move more or less can shift the win rate by several points. */
const GAMES = 100;
/** About how many halvings a bracket takes, and the work that all of them may take. */
const HALVINGS = 7;
const LIMITS_WORK = 20;
/** A limit shortens the wins, so rules whose wins are this much too long may still serve. */
const SHORTENING = 0.9;

/** Returns a candidate for each limit that was tried, and for those next to the best. */
export async function limitedCandidates(
  unlimited: Candidate[],
  wishes: Wish[],
  seeds: Random,
  stage: Stage,
): Promise<Candidate[]> {
  const brackets = basesAmong(unlimited, wishes).map(bracketOf);
  const tried: Candidate[] = [];
  for (;;) {
    const open = brackets.filter(({ low, high }) => high - low > 1);
    if (open.length === 0 || stage.signal.aborted) break;
    const trials = open.map(({ base, low, high }) => withLimit(base, Math.floor((low + high) / 2)));
    await playBatches(
      trials.flatMap((trial) => batchesOf(trial, wishes)),
      seeds.word(),
      stage,
    );
    for (const [at, trial] of trials.entries())
      open[at][surplusOf(trial, wishes) > 0 ? 'high' : 'low'] = trial.rules.moveLimit as number;
    tried.push(...trials);
  }
  // Luck may have sent a halving the wrong way, so the search goes on with the neighbours too.
  const neighbours = brackets.flatMap(({ base, low, high }) =>
    [low - 1, high + 1].map((limit) => withLimit(base, limit)),
  );
  const nameOf = ({ rules, goal }: Candidate): string => JSON.stringify([rules, goal]);
  const known = new Set(tried.map(nameOf));
  return [...tried, ...neighbours.filter((one) => (one.rules.moveLimit as number) > 0 && !known.has(nameOf(one)))];
}

/** The rules that are too easy and of a fitting length, the most classic first, as far as the work allows. */
function basesAmong(candidates: Candidate[], wishes: Wish[]): Candidate[] {
  const suits = (candidate: Candidate): boolean =>
    surplusOf(candidate, wishes) > 0 &&
    wishes.every((wish, at) => {
      const moves = movesWantedOf(wish, candidate.evidence[at]) ?? [0, Infinity];
      const length = likelyMoves(candidate, candidate.evidence[at]);
      return candidate.evidence[at].games > 0 && length >= moves[0] && SHORTENING * length <= moves[1];
    });
  let work = 0;
  return candidates
    .filter(suits)
    .sort((one, other) => changePenalty(one) - changePenalty(other))
    .slice(0, MOST_BASES)
    .filter((base, at) => {
      work += HALVINGS * workOf(batchesOf(base, wishes));
      return at === 0 || work <= LIMITS_WORK;
    });
}

function bracketOf(base: Candidate): Bracket {
  const longest = base.evidence.map((evidence) => {
    const length = likelyMoves(base, evidence);
    return length + 3 * (deviationOf(evidence.wins) ?? length / 10);
  });
  return { base, low: Math.floor(fewestMoves(base)), high: Math.ceil(Math.max(...longest)) };
}

/** By how much the win rates lie above the middles of their wanted ranges, in all. */
function surplusOf({ evidence }: Candidate, wishes: Wish[]): number {
  const surpluses = wishes.map(({ wanted: { win } }, at) => {
    const { games, wins } = evidence[at];
    if (!win || games === 0) return 0;
    // A wish for at least some rate is no reason to tighten a limit.
    return Math.min(wins.count / games - (win[0] + win[1]) / 2, win[1] < 1 ? 1 : 0);
  });
  return sum(surpluses);
}

function withLimit({ rules, goal, evidence }: Candidate, moveLimit: number): Candidate {
  return { rules: { ...rules, moveLimit, goals: [goal] }, goal, evidence: evidence.map(() => NO_EVIDENCE) };
}

function batchesOf(candidate: Candidate, wishes: Wish[]): Batch[] {
  return wishes.map(({ given }, at) => {
    const row = rowFor(candidate, given);
    return {
      row,
      games: GAMES,
      work: gameWork(candidate, candidate.evidence[at], row),
      onTally(tally) {
        candidate.evidence[at] = withGames(candidate.evidence[at], tally, candidate);
      },
    };
  });
}
