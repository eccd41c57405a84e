// The search's figures for its winners are biased upward, so each finalist plays a fixed number of fresh games.
import { sum } from '../../core/lists.js';
import { Z_95 } from '../../core/rate.js';
import { gap } from '../games/ranges.js';
import { FEWEST_FIRM_GAMES } from '../games/statistics/moments.js';
import { NO_GAMES, type Tally } from '../games/tally.js';
import { type Batch, gameWork, inHundreds, partOf, playBatches, rowFor, type Stage, workOf } from './batches.js';
import {
  bestFirst,
  type Candidate,
  changePenalty,
  type Evidence,
  isPlayedByAll,
  isUnwon,
  NO_EVIDENCE,
  standingOf,
  winRateOf,
  withGames,
} from './candidate.js';
import { designedRules, type Finalist, finalistOf } from './finalist.js';
import { widthOf } from './forecast.js';
import type { DesignPlan, Wish } from './plan.js';
import { FEWEST_FINALISTS } from './search.js';
import { mostVariantWork, playVariants } from './variants.js';
import { type DesignedPlayer, type DesignedRules, MATCHES } from './verdict.js';

const MAX_FINALISTS = 10;
const LIMITS_EACH = 2;
/** The work that confirming aims to stay within, the other styles included. */
const CONFIRM_WORK = 100;
/** The most games for the first finalist, the next two, and the rest. */
const MAX_GAMES = [2000, 800, 800, 400];
const FEWEST_GAMES = 200;
/** About the share of their most games that the variants play. */
const VARIANTS_PLAYED = 0.4;

/** Measures the best candidates on fresh games, and returns them with the best first. */
export async function confirm(
  candidates: Candidate[],
  { wishes, seed }: DesignPlan,
  stage: Stage,
): Promise<DesignedRules[]> {
  // A search that was stopped early may have played only the quickest players.
  const played = candidates.filter(candidates.some(isPlayedByAll) ? isPlayedByAll : isPlayedByAny);
  const finalists: Finalist[] = [];
  const batches: Batch[] = [];
  let work = 0;
  for (const candidate of withFewLimits(bestFirst(played, wishes)).slice(0, MAX_FINALISTS)) {
    const finalist = finalistOf(candidate);
    const own = freshBatches(finalist, wishes, MAX_GAMES[Math.min(finalists.length, MAX_GAMES.length - 1)]);
    const ownWork = workOf(own) + mostVariantWork(finalist, wishes);
    const isWorthIt = work + ownWork <= CONFIRM_WORK && standingOf(candidate, wishes).missAtBest === 0;
    if (finalists.length >= FEWEST_FINALISTS && !isWorthIt) break;
    finalists.push(finalist);
    batches.push(...own);
    work += ownWork;
  }
  const variantWork = VARIANTS_PLAYED * (work - workOf(batches));
  const freshShare = workOf(batches) / (workOf(batches) + variantWork);
  stage.onPlan(workOf(batches), freshShare);
  await playBatches(batches, seed, stage);
  const measured = finalists.filter(isPlayedByAll);
  await playVariants(ranked(measured, wishes), wishes, seed, partOf(stage, freshShare, 1));
  return ranked(measured, wishes).map((finalist) => designedRules(finalist, wishes));
}

function isPlayedByAny({ evidence }: Candidate): boolean {
  return evidence.some(({ games }) => games > 0);
}

/** Rules that differ only in their move limit are no real alternatives, so just the best of them go on. */
function withFewLimits(candidates: Candidate[]): Candidate[] {
  const counts = new Map<string, number>();
  return candidates.filter(({ rules, goal }) => {
    if (!rules.moveLimit) return true;
    const name = JSON.stringify({ ...rules, moveLimit: null, goal });
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return (counts.get(name) as number) <= LIMITS_EACH;
  });
}

function ranked(finalists: Finalist[], wishes: Wish[]): Finalist[] {
  const places = finalists.map((finalist) => {
    const { match, players } = designedRules(finalist, wishes);
    const { miss, chance } = standingOf(finalist, wishes);
    const doubt = 1 - chance + changePenalty(finalist) + forecastDoubt(players, wishes) + Number(!finalist.tallies);
    const rank = 2 * MATCHES.indexOf(match) + Number(isUnwon(finalist));
    return { finalist, rank, within: match === 'nearest' ? miss : doubt };
  });
  return places.sort((a, b) => a.rank - b.rank || a.within - b.within).map(({ finalist }) => finalist);
}

/** The width of the forecasts, plus how far they reach beyond the wishes. It is small where it matters little who plays. */
function forecastDoubt(players: DesignedPlayer[], wishes: Wish[]): number {
  const doubts = players.map(({ forecast }, at) => {
    const { win } = wishes[at].wanted;
    if (!forecast || !win) return 0;
    return widthOf(forecast) + sum([forecast.low, forecast.high].map((end) => gap([end, end], win)));
  });
  return sum(doubts);
}

function freshBatches(finalist: Finalist, wishes: Wish[], maxGames: number): Batch[] {
  const tallies = wishes.map(() => NO_GAMES);
  return wishes.map((wish, at) => {
    const row = rowFor(finalist, wish.given);
    const work = gameWork(finalist, finalist.evidence[at], row);
    const affordable = Math.min(maxGames, CONFIRM_WORK / 4 / wishes.length / work);
    const games = Math.max(FEWEST_GAMES, Math.min(affordable, gamesToSettle(wish, finalist.evidence[at])));
    const onTally = (tally: Tally): void => {
      tallies[at] = tally;
      // If play was stopped after so few games, the search's figures are kept instead.
      if (tallies.some((one) => one.games < FEWEST_FIRM_GAMES)) return;
      finalist.tallies = tallies;
      finalist.evidence = tallies.map((one) => ({
        ...withGames(NO_EVIDENCE, one, finalist),
        played: one.movesPlayedToGoal,
      }));
    };
    return { row, games: inHundreds(games, work), work, onTally };
  });
}

/** The games needed for the win rate's margin of error to be half its distance to the wanted range's nearer end. */
function gamesToSettle({ wanted: { win } }: Wish, evidence: Evidence): number {
  if (!win) return 0;
  const { low, high } = winRateOf(evidence) ?? { low: 0, high: 1 };
  const rate = (low + high) / 2;
  const margin = Math.min(...win.filter((end) => end > 0 && end < 1).map((end) => Math.abs(rate - end))) / 2;
  return (Z_95 * Z_95 * rate * (1 - rate)) / (margin * margin);
}
