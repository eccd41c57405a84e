// Finds the likeliest rules by successive halving: each round doubles the games of the candidates still in contention.
import { streamRandom } from '../../core/random.js';
import { type Batch, gameWork, playBatches, rowFor, type Stage, workOf } from './batches.js';
import { bestFirst, type Candidate, standingFor, standingOf, withGames } from './candidate.js';
import { limitedCandidates } from './move-limits.js';
import type { DesignPlan, Wish } from './plan.js';

/** The games that each contender has after a round, and how many contenders may take part in it. */
const ROUNDS = [
  { games: 8, contenders: Infinity },
  { games: 16, contenders: Infinity },
  { games: 32, contenders: 48 },
  { games: 64, contenders: 24 },
  { games: 128, contenders: 14 },
  { games: 256, contenders: 10 },
  { games: 512, contenders: 5 },
];
/** The work that the search aims to stay within. It always plays its first round whole. */
const SEARCH_WORK = 45;
/** This many of the best stay in the search even if they miss the wishes, since a report lists runners-up. */
export const FEWEST_FINALISTS = 3;
/** Without this margin, testing many 95% intervals many times would now and then rule out a good candidate. */
const LEEWAY = 0.02;
const MAX_GAMES_FACTOR = 16;
/** After this round it is known which rules are too easy, and so worth a move limit. */
const LIMITS_ROUND = 0;

/** Adds to `candidates` and their evidence. It uses derived seeds, so the plan's own stays fresh for confirmation. */
export async function search(
  candidates: Candidate[],
  { wishes, choices, seed }: DesignPlan,
  stage: Stage,
): Promise<void> {
  const seeds = streamRandom(seed, 0);
  let factor = 1;
  let workLeft = SEARCH_WORK;
  for (const [round, { games, contenders }] of ROUNDS.entries()) {
    if (stage.signal.aborted || workLeft <= 0) return;
    const chosen = contendersAmong(candidates, wishes).slice(0, contenders);
    const batchesOf = (count: number): Batch[] =>
      batchesFor(chosen.slice(0, count), candidates, wishes, factor * games);
    let count = chosen.length;
    if (round === 0) {
      // Quick bots can afford more games throughout.
      factor = Math.max(1, Math.min(MAX_GAMES_FACTOR, Math.floor(0.2 / workOf(batchesOf(count)))));
    } else while (count > FEWEST_FINALISTS && workOf(batchesOf(count)) > workLeft / 2) count = Math.floor(0.9 * count);
    const batches = batchesOf(count);
    workLeft -= workOf(batches);
    stage.onPlan(workOf(batches), Math.max((round + 1) / ROUNDS.length, Math.min(1, 1 - workLeft / SEARCH_WORK)));
    await playBatches(batches, seeds.word(), stage);
    if (round === LIMITS_ROUND && choices.moveLimits)
      candidates.push(...(await limitedCandidates(candidates, wishes, seeds, stage)));
  }
}

/** The candidates that more games could still show to fit, or to be among the nearest. The best come first. */
function contendersAmong(candidates: Candidate[], wishes: Wish[]): Candidate[] {
  const standings = new Map(candidates.map((candidate) => [candidate, standingOf(candidate, wishes)]));
  const ascending = (key: 'miss' | 'missAtBest'): number[] =>
    [...standings.values()].map((standing) => standing[key]).sort((a, b) => a - b);
  // Before any game is played, candidates differ only in the fewest moves that a win could take.
  const misses = ascending('miss')[0] < Infinity ? ascending('miss').filter(Number.isFinite) : ascending('missAtBest');
  const bar = misses[Math.min(FEWEST_FINALISTS, misses.length) - 1] + LEEWAY;
  return bestFirst(candidates, wishes).filter((candidate) => (standings.get(candidate)?.missAtBest as number) <= bar);
}

/** Contenders that differ only in their goal share their games, which are played to the highest of those goals. */
function batchesFor(contenders: Candidate[], all: Candidate[], wishes: Wish[], games: number): Batch[] {
  return [...new Set(contenders.map(({ rules }) => rules))].flatMap((rules) =>
    wishes.flatMap((wish, at): Batch | [] => {
      const open = contenders.filter((one) => {
        const evidence = one.evidence[at];
        return one.rules === rules && evidence.games < games && !standingFor(one, wish, evidence).isCertain;
      });
      if (open.length === 0) return [];
      const highest = open.reduce((a, b) => (a.goal > b.goal ? a : b));
      const row = rowFor(highest, wish.given);
      return {
        row,
        games: games - Math.min(...open.map(({ evidence }) => evidence[at].games)),
        work: gameWork(highest, highest.evidence[at], row),
        onTally(tally) {
          for (const candidate of all.filter((one) => one.rules === rules && one.goal <= highest.goal)) {
            candidate.evidence[at] = withGames(candidate.evidence[at], tally, candidate);
          }
        },
      };
    }),
  );
}
