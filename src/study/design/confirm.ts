// The search flatters whatever it picks, so each pick is measured anew, on a number of games that is fixed beforehand.
import { parseBotName } from '../../2048/bots/table.js';
import { Z_95 } from '../../core/rate.js';
import { FEWEST_FIRM_GAMES } from '../fits.js';
import { NO_GAMES, type Tally } from '../tally.js';
import { type Batch, gameWork, playBatches, rowFor, type Workbench, workOf } from './batches.js';
import {
  bestFirst,
  type Candidate,
  type Evidence,
  gap,
  isUnwon,
  NO_EVIDENCE,
  oddnessOf,
  standingOf,
  winRateOf,
  withGames,
} from './candidate.js';
import type { DesignPlan, Wish } from './plan.js';
import { FEWEST_PICKS } from './search.js';

export interface Pick extends Candidate {
  /** For each wish, its fresh games. Until all have enough, there are none, and `evidence` is the search's. */
  tallies?: Tally[];
  /** For each wish, the win rate of each other style of play. */
  styleRates: number[][];
}

const MAX_PICKS = 10;
/** The work that confirming aims to stay within, the other styles included. */
const CONFIRM_WORK = 100;
/** For the first pick, the next two, and the rest. */
const MAX_GAMES = [2000, 800, 800, 400];
const FEWEST_GAMES = 200;
const STYLE_GAMES = { min: 100, max: 300 };
/** A pick gets more games than its share, up to this many, for as long as they take next to no work. */
const CHEAP = { games: 10_000, work: 0.25 };

/** The best candidates, the best first. */
export async function confirm(
  candidates: Candidate[],
  { wishes, seed }: DesignPlan,
  bench: Workbench,
): Promise<Pick[]> {
  const played = candidates.filter((candidate) => standingOf(candidate, wishes).miss < Infinity);
  const picks: Pick[] = [];
  const batches: Batch[] = [];
  let work = 0;
  for (const candidate of bestFirst(played, wishes).slice(0, MAX_PICKS)) {
    const pick = { ...candidate, styleRates: wishes.map(() => []) };
    const own = freshBatches(pick, wishes, MAX_GAMES[Math.min(picks.length, MAX_GAMES.length - 1)]);
    work += workOf(own) + workOf(styleBatches(pick, wishes));
    const isWorthIt = work <= CONFIRM_WORK && standingOf(candidate, wishes).missAtBest === 0;
    if (picks.length >= FEWEST_PICKS && !isWorthIt) break;
    picks.push(pick);
    batches.push(...own);
  }
  bench.onPlan(workOf([...batches, ...picks.flatMap((pick) => styleBatches(pick, wishes))]), 1);
  await playBatches(batches, seed, bench);
  const styles = byMatch(picks, wishes).flatMap((pick) => styleBatches(pick, wishes));
  await playBatches(styles, seed, bench);
  return byMatch(picks, wishes);
}

export function matchOf(pick: Pick, wishes: readonly Wish[]): 'yes' | 'borderline' | 'nearest' {
  const { miss, isCertain } = standingOf(pick, wishes);
  if (miss > 0) return 'nearest';
  return isCertain && pick.tallies && !isUnwon(pick) ? 'yes' : 'borderline';
}

function byMatch(picks: Pick[], wishes: Wish[]): Pick[] {
  const ranked = picks.map((pick) => {
    const match = matchOf(pick, wishes);
    const { miss, chance } = standingOf(pick, wishes);
    // Of two fits, the better is the one that also holds for people who play in other ways.
    const doubt = 1 - chance + oddnessOf(pick) + styleMiss(pick, wishes) / 2 + Number(!pick.tallies);
    const rank = 2 * ['yes', 'borderline', 'nearest'].indexOf(match) + Number(isUnwon(pick));
    return { pick, rank, within: match === 'nearest' ? miss : doubt };
  });
  return ranked.sort((a, b) => a.rank - b.rank || a.within - b.within).map(({ pick }) => pick);
}

/** How far the other styles' win rates lie outside the wanted ranges, on average. */
function styleMiss({ styleRates }: Pick, wishes: Wish[]): number {
  return wishes
    .flatMap(({ wanted }, at) =>
      styleRates[at].map((rate) => gap([rate, rate], wanted.win ?? [0, 1]) / styleRates[at].length),
    )
    .reduce((sum, miss) => sum + miss, 0);
}

function freshBatches(pick: Pick, wishes: Wish[], maxGames: number): Batch[] {
  const tallies = wishes.map(() => NO_GAMES);
  return wishes.map((wish, at) => {
    const row = rowFor(pick, wish.given);
    const work = gameWork(pick, pick.evidence[at], row);
    const affordable = Math.min(maxGames, CONFIRM_WORK / 4 / wishes.length / work);
    const games = Math.max(FEWEST_GAMES, Math.min(affordable, gamesToSettle(wish, pick.evidence[at])));
    const onTally = (tally: Tally): void => {
      tallies[at] = tally;
      // A run that was stopped so soon says too little to stand in for the search.
      if (tallies.some((one) => one.games < FEWEST_FIRM_GAMES)) return;
      pick.tallies = tallies;
      pick.evidence = tallies.map((one) => withGames(NO_EVIDENCE, one, pick.goal));
    };
    return { row, games: inHundreds(games, work), work, onTally };
  });
}

/** Enough for the win rate's interval to take up half of the way to the nearer end of the wanted range. */
function gamesToSettle({ wanted: { win } }: Wish, evidence: Evidence): number {
  if (!win) return 0;
  const { low, high } = winRateOf(evidence) ?? { low: 0, high: 1 };
  const rate = (low + high) / 2;
  const margin = Math.min(...win.filter((end) => end > 0 && end < 1).map((end) => Math.abs(rate - end))) / 2;
  return (Z_95 * Z_95 * rate * (1 - rate)) / (margin * margin);
}

function styleBatches(pick: Pick, wishes: Wish[]): Batch[] {
  return wishes.flatMap(({ bot, wanted }, at) =>
    (bot.person?.otherStyles ?? []).map((style) => {
      const mistakes = wanted.bot.slice(parseBotName(wanted.bot).base.length);
      const row = rowFor(pick, style + mistakes);
      const work = gameWork(pick, pick.evidence[at], row);
      const affordable = CONFIRM_WORK / 25 / wishes.length / work;
      const games = inHundreds(Math.max(STYLE_GAMES.min, Math.min(STYLE_GAMES.max, affordable)), work);
      const onTally = (tally: Tally): void => {
        if (tally.games === games) pick.styleRates[at].push(tally.movesToGoal.count / games);
      };
      return { row, games, work, onTally };
    }),
  );
}

function inHundreds(games: number, work: number): number {
  return 100 * Math.floor(Math.max(games, Math.min(CHEAP.games, CHEAP.work / work)) / 100);
}
