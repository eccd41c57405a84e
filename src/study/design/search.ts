// Finds the likeliest rules by successive halving: each round doubles the games of the candidates still in contention.
import { type Random, streamRandom } from '../../core/random.js';
import { type Batch, gameWork, moveCost, partOf, playBatches, rowFor, type Stage, workOf } from './batches.js';
import { bestFirst, type Candidate, NO_EVIDENCE, standingFor, standingOf, withGames } from './candidate.js';
import { limitedCandidates } from './move-limits.js';
import type { DesignPlan, Wish } from './plan.js';

interface Round {
  /** The games that each contender has after it, and how many contenders may take part. */
  games: number;
  contenders: number;
  /** The places of the wishes that play. Default: all. */
  only?: number[];
}

interface Budget {
  rounds: Round[];
  /** Multiplies the games of each round. */
  factor: number;
  work: number;
}

const ROUNDS: Round[] = [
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
/** The part of that work, and of the progress, that screening may take. */
const SCREENING_WORK = 15;
const SCREENING_SHARE = 0.6;
/** A player screens the rules if it is at least this many times as quick as another. */
const QUICKER = 3;
/** This many of the best stay in the search even if they miss the wishes, since a report lists runners-up. */
export const FEWEST_FINALISTS = 3;
/** Without this margin, testing many 95% intervals many times would now and then rule out a good candidate. */
const LEEWAY = 0.02;
const MAX_GAMES_FACTOR = 16;
/** After this round it is known which rules are too easy, and so worth a move limit. */
const LIMITS_ROUND = 0;

/** Adds to `candidates` and their evidence. It uses derived seeds, so the plan's own stays fresh for confirmation. */
export async function search(candidates: Candidate[], plan: DesignPlan, stage: Stage): Promise<void> {
  const { wishes, choices, seed } = plan;
  const seeds = streamRandom(seed, 0);
  const factor = gamesFactor(candidates, wishes);
  const quick = quickWishes(plan);
  let [rounds, work, mainStage] = [ROUNDS, SEARCH_WORK, stage];
  if (quick.length > 0) {
    work -= await screen(candidates, wishes, quick, seeds, partOf(stage, 0, SCREENING_SHARE));
    // If the slow players miss, other rules come back into contention, and those too meet the quick players first.
    rounds = [ROUNDS[0], { ...ROUNDS[0], only: quick }, ...ROUNDS];
    mainStage = partOf(stage, SCREENING_SHARE, 1);
  }
  for await (const { round } of halve(candidates, wishes, { rounds, factor, work }, seeds, mainStage))
    if (round === LIMITS_ROUND && choices.moveLimits)
      candidates.push(...(await limitedCandidates(candidates, wishes, seeds, mainStage)));
}

/** The places of the wishes whose players are much quicker than the slowest. */
function quickWishes({ wishes, choices }: DesignPlan): number[] {
  // Move limits are tried on rules that are too easy, and screening would set those aside.
  if (choices.moveLimits) return [];
  const costs = wishes.map(({ bot, wanted }) => moveCost(bot, wanted.bot));
  return [...costs.keys()].filter((at) => {
    const { win, minutes, moves } = wishes[at].wanted;
    return (win ?? minutes ?? moves) && QUICKER * costs[at] <= Math.max(...costs);
  });
}

/** Searches with the quick players alone, so that the slow ones need not play the rules that those rule out. Returns its work. */
async function screen(all: Candidate[], wishes: Wish[], quick: number[], seeds: Random, stage: Stage): Promise<number> {
  const originals = new Map(
    contendersAmong(all, wishes, true).map((one) => [{ ...one, evidence: quick.map(() => NO_EVIDENCE) }, one]),
  );
  const [screened, asked] = [[...originals.keys()], quick.map((at) => wishes[at])];
  const budget = { rounds: ROUNDS, factor: gamesFactor(screened, asked), work: SCREENING_WORK };
  let spent = 0;
  for await (const { work, roundSeed } of halve(screened, asked, budget, seeds, stage)) {
    spent += work;
    for (const [{ evidence }, original] of originals)
      for (const [place, at] of quick.entries()) original.evidence[at] = evidence[place];
    // The slow players try the leader, so that there is a best so far at any time.
    const leader = originals.get(bestFirst(screened, asked)[0]) as Candidate;
    await playBatches(batchesFor([leader], [leader], wishes, ROUNDS[0].games), roundSeed, stage);
  }
  return Math.min(spent, SCREENING_WORK);
}

/** Plays the rounds, and yields after each. */
async function* halve(candidates: Candidate[], wishes: Wish[], budget: Budget, seeds: Random, stage: Stage) {
  let workLeft = budget.work;
  for (const [round, { games, contenders, only }] of budget.rounds.entries()) {
    if (stage.signal.aborted || workLeft <= 0) return;
    const chosen = contendersAmong(candidates, wishes, round === 0).slice(0, contenders);
    const batchesOf = (count: number): Batch[] =>
      batchesFor(chosen.slice(0, count), candidates, wishes, budget.factor * games, only);
    let count = chosen.length;
    while (round > 0 && count > FEWEST_FINALISTS && workOf(batchesOf(count)) > workLeft / 2)
      count = Math.floor(0.9 * count);
    const batches = batchesOf(count);
    const [work, roundSeed] = [workOf(batches), seeds.word()];
    workLeft -= work;
    stage.onPlan(work, Math.max((round + 1) / budget.rounds.length, Math.min(1, 1 - workLeft / budget.work)));
    await playBatches(batches, roundSeed, stage);
    yield { round, roundSeed, work };
  }
}

/** Quick bots can afford more games throughout. */
function gamesFactor(unplayed: Candidate[], wishes: Wish[]): number {
  const work = workOf(batchesFor(contendersAmong(unplayed, wishes, true), unplayed, wishes, ROUNDS[0].games));
  return Math.max(1, Math.min(MAX_GAMES_FACTOR, Math.floor(0.2 / work)));
}

/** The candidates that more games could still show to fit, or to be among the nearest. The best come first. */
function contendersAmong(candidates: Candidate[], wishes: Wish[], isFirstRound: boolean): Candidate[] {
  const standings = new Map(candidates.map((candidate) => [candidate, standingOf(candidate, wishes)]));
  const ascending = (key: 'miss' | 'missAtBest'): number[] =>
    [...standings.values()].map((standing) => standing[key]).sort((a, b) => a - b);
  // Before the first round, too few candidates have a miss to go by. Without games they differ only in their fewest moves.
  const misses = isFirstRound ? ascending('missAtBest') : ascending('miss').filter(Number.isFinite);
  const bar = misses[Math.min(FEWEST_FINALISTS, misses.length) - 1] + LEEWAY;
  return bestFirst(candidates, wishes).filter((candidate) => (standings.get(candidate)?.missAtBest as number) <= bar);
}

/** Contenders that differ only in their goal share their games, which are played to the highest of those goals. */
function batchesFor(
  contenders: Candidate[],
  all: Candidate[],
  wishes: Wish[],
  games: number,
  only?: number[],
): Batch[] {
  return [...new Set(contenders.map(({ rules }) => rules))].flatMap((rules) =>
    wishes.flatMap((wish, at): Batch | [] => {
      const open = contenders.filter((one) => {
        const evidence = one.evidence[at];
        return one.rules === rules && evidence.games < games && !standingFor(one, wish, evidence).isCertain;
      });
      if (open.length === 0 || (only && !only.includes(at))) return [];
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
