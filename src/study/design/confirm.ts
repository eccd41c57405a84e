// The search's figures for its winners are biased upward, so each finalist plays a fixed number of fresh games.
import { parseBotName } from '../../2048/bots/table.js';
import { sum } from '../../core/lists.js';
import { Z_95 } from '../../core/rate.js';
import { gap } from '../games/ranges.js';
import { FEWEST_FIRM_GAMES } from '../games/statistics/moments.js';
import { NO_GAMES, type Tally } from '../games/tally.js';
import { type Batch, gameWork, playBatches, rowFor, type Stage, workOf } from './batches.js';
import {
  bestFirst,
  type Candidate,
  changePenalty,
  type Evidence,
  isUnwon,
  NO_EVIDENCE,
  standingOf,
  winRateOf,
  withGames,
} from './candidate.js';
import { designedRules, type Finalist, rateIn } from './finalist.js';
import type { DesignPlan, Wish } from './plan.js';
import { FEWEST_FINALISTS } from './search.js';
import { type DesignedRules, MATCHES } from './verdict.js';

const MAX_FINALISTS = 10;
/** The work that confirming aims to stay within, the other styles included. */
const CONFIRM_WORK = 100;
/** The most games for the first finalist, the next two, and the rest. */
const MAX_GAMES = [2000, 800, 800, 400];
const FEWEST_GAMES = 200;
const STYLE_GAMES = { min: 100, max: 300 };
/** A finalist whose games are cheap gets extra ones, up to this many games or this much work. */
const CHEAP = { games: 10_000, work: 0.25 };

/** Measures the best candidates on fresh games, and returns them with the best first. */
export async function confirm(
  candidates: Candidate[],
  { wishes, seed }: DesignPlan,
  stage: Stage,
): Promise<DesignedRules[]> {
  const played = candidates.filter((candidate) => standingOf(candidate, wishes).miss < Infinity);
  const finalists: Finalist[] = [];
  const batches: Batch[] = [];
  let work = 0;
  for (const candidate of bestFirst(played, wishes).slice(0, MAX_FINALISTS)) {
    const finalist = { ...candidate, styles: wishes.map(() => []) };
    const own = freshBatches(finalist, wishes, MAX_GAMES[Math.min(finalists.length, MAX_GAMES.length - 1)]);
    work += workOf(own) + workOf(styleBatches(finalist, wishes));
    const isWorthIt = work <= CONFIRM_WORK && standingOf(candidate, wishes).missAtBest === 0;
    if (finalists.length >= FEWEST_FINALISTS && !isWorthIt) break;
    finalists.push(finalist);
    batches.push(...own);
  }
  stage.onPlan(workOf([...batches, ...finalists.flatMap((finalist) => styleBatches(finalist, wishes))]), 1);
  await playBatches(batches, seed, stage);
  const styles = ranked(finalists, wishes).flatMap((finalist) => styleBatches(finalist, wishes));
  await playBatches(styles, seed, stage);
  return ranked(finalists, wishes).map((finalist) => designedRules(finalist, wishes));
}

function ranked(finalists: Finalist[], wishes: Wish[]): Finalist[] {
  const places = finalists.map((finalist) => {
    const { match } = designedRules(finalist, wishes);
    const { miss, chance } = standingOf(finalist, wishes);
    // Of two rules that fit, prefer the one that also fits people who play in other styles.
    const doubt = 1 - chance + changePenalty(finalist) + styleMiss(finalist, wishes) / 2 + Number(!finalist.tallies);
    const rank = 2 * MATCHES.indexOf(match) + Number(isUnwon(finalist));
    return { finalist, rank, within: match === 'nearest' ? miss : doubt };
  });
  return places.sort((a, b) => a.rank - b.rank || a.within - b.within).map(({ finalist }) => finalist);
}

/** How far the other styles' win rates lie outside the wanted ranges, on average. */
function styleMiss({ styles }: Finalist, wishes: Wish[]): number {
  const misses = wishes.flatMap(({ wanted }, at) =>
    styles[at].map(rateIn).map((rate) => gap([rate, rate], wanted.win ?? [0, 1]) / styles[at].length),
  );
  return sum(misses);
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
      finalist.evidence = tallies.map((one) => withGames(NO_EVIDENCE, one, finalist));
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

function styleBatches(finalist: Finalist, wishes: Wish[]): Batch[] {
  return wishes.flatMap(({ bot, wanted }, at) =>
    (bot.person?.otherStyles ?? []).map((style) => {
      const mistakes = wanted.bot.slice(parseBotName(wanted.bot).base.length);
      const row = rowFor(finalist, style + mistakes);
      const work = gameWork(finalist, finalist.evidence[at], row);
      const affordable = CONFIRM_WORK / 25 / wishes.length / work;
      const games = inHundreds(Math.max(STYLE_GAMES.min, Math.min(STYLE_GAMES.max, affordable)), work);
      const onTally = (tally: Tally): void => {
        if (tally.games === games) finalist.styles[at].push({ games, wins: tally.movesToGoal });
      };
      return { row, games, work, onTally };
    }),
  );
}

function inHundreds(games: number, work: number): number {
  return 100 * Math.floor(Math.max(games, Math.min(CHEAP.games, CHEAP.work / work)) / 100);
}
