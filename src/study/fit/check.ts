// Sets a bot's forecast beside what happened in recorded games, and judges whether they agree.
import type { OwnBot } from '../../2048/bots/own.js';
import { type PlaytestSettings, playtestSettingsOf } from '../../2048/bots/people/likeness.js';
import { hasGoal } from '../../2048/rules/ending.js';
import { largestTile } from '../../2048/rules/odds.js';
import type { Rules } from '../../2048/rules/rules.js';
import { tileAbove } from '../../2048/rules/tiles.js';
import { range, sum } from '../../core/lists.js';
import { type Rate, rateOf } from '../../core/rate.js';
import type { Ending } from './playtests.js';
import type { RuleSet } from './rule-sets.js';
import { expectedLosses, finishedIn, longestIn, lossesIn, shareReaching } from './survival.js';
import { type Budget, type PlayAll, type Scores, trialWithin } from './trials.js';

/** The games under one set of rules. */
export interface Check extends PlaytestSettings {
  games: number;
  /** It leaves out a tile of which the games tell nothing, since they all stopped before it. */
  tiles: { tile: number; observed: Rate; predicted: number }[];
  /** Only in the check of a bot on a campaign's games, where each level is a set of its own and keeps its goal. */
  level?: number;
  /** Only for a level, or under a move limit with a goal. */
  wins?: Wins;
  /** False if the forecast misses these games beyond chance. */
  holds: boolean;
  /** How the people differ if it does: they did better, or worse, or their results are spread in another way. */
  miss: 'better' | 'worse' | 'spread' | null;
}

/** It counts the finished games. */
export interface Wins {
  observed: Rate;
  predicted: number;
}

/** A set's games, beside those that make its forecast. */
export interface Compared extends RuleSet {
  endings: Ending[];
  simulated: Ending[];
}

/** Enough to find a mean score within about 2%. */
const BUDGET: Budget = { games: 800, moves: 600_000 };
/** Simulated games stop at this multiple of the longest recorded one, since on a large field they might never end. */
const CAP_FACTOR = { finished: 10, unfinished: 2 };
/** A true forecast passes these limits with chances of about 97.5% and 99%. */
const MOST_DISTANCE = 3.08;
const MOST_ERRORS = 2.58;
/** A miss is put down to the spread unless the losses differ from those expected by this factor. */
const LEANING_RATIO = 1.3;
const QUANTILES = 50;

/** The games that make the forecast. `rules` come back with the cap on moves that they were played under. */
export async function simulate(
  bot: string | OwnBot,
  rules: Rules,
  endings: readonly Ending[],
  play: PlayAll,
): Promise<Scores & { rules: Rules }> {
  const longest = longestIn(endings, 1);
  const capped = { ...rules, maxMoves: longest * CAP_FACTOR[lossesIn(endings) > 0 ? 'finished' : 'unfinished'] };
  return { ...(await trialWithin(BUDGET, play)(bot, capped)), rules: capped };
}

/** `checks` is the number of sets of rules. The limits rise with it, so that all of them pass as often as one would. */
export function checkOf(set: Compared, checks: number): Check {
  const { rules, level, games, endings: recorded, simulated } = set;
  const { errors, ratio } = lossesAgainstForecast([set]);
  const holds =
    errors ** 2 <= MOST_ERRORS ** 2 + 2 * Math.log(checks) &&
    distanceOf(recorded, simulated) <= luckOf(set) * (MOST_DISTANCE + Math.log(checks));
  const leaning = ratio < LEANING_RATIO ? 'spread' : errors > 0 ? 'better' : 'worse';
  const goal = rules.goalScore === null ? { goal: rules.goal } : { goalScore: rules.goalScore };
  return {
    ...playtestSettingsOf(rules),
    ...(level && { ...goal, level }),
    games: games.length,
    tiles: tilesOf(rules, recorded, simulated),
    ...(hasGoal(rules) && winsIn([set])),
    holds,
    miss: holds ? null : leaning,
  };
}

/** A few games on each of many levels can show together what no level shows alone. */
export function checkTogether(sets: readonly Compared[]): Pick<Check, 'games' | 'wins' | 'miss'> {
  const { errors } = lossesAgainstForecast(sets);
  const miss = Math.abs(errors) <= MOST_ERRORS ? null : errors > 0 ? 'better' : 'worse';
  return { games: sum(sets.map(({ games }) => games.length)), ...winsIn(sets), miss };
}

/** By how many standard errors the losses are fewer than expected, and by what factor the two differ. */
export function lossesAgainstForecast(sets: readonly Compared[]): { errors: number; ratio: number } {
  const expected = sum(sets.map(({ endings, simulated }) => expectedLosses(endings, simulated)));
  const losses = sum(sets.map(({ endings }) => lossesIn(endings)));
  const errors = (expected - losses) / Math.sqrt(Math.max(...sets.map(luckOf)) * Math.max(expected, losses, 1));
  return { errors, ratio: Math.max(expected / losses, losses / expected) };
}

/** The factor by which the simulated games' own luck widens a variance. */
function luckOf({ endings, simulated }: Compared): number {
  return 1 + endings.length / simulated.length;
}

function winsIn(sets: readonly Compared[]): { wins?: Wins } {
  const recorded = sets.flatMap(({ endings }) => endings);
  const finished = finishedIn(recorded);
  if (finished === 0) return {};
  const rateIn = (all: Ending[]): number => all.filter(({ isWon }) => isWon).length / Math.max(1, finishedIn(all));
  const expected = sum(sets.map(({ endings, simulated }) => finishedIn(endings) * rateIn(simulated)));
  return { wins: { observed: rateOf(finished - lossesIn(recorded), finished), predicted: expected / finished } };
}

function tilesOf({ spawn, merge }: Rules, recorded: Ending[], simulated: Ending[]): Check['tiles'] {
  const top = [...recorded, ...simulated].reduce((most, { topTile }) => Math.max(most, topTile), 0);
  const tiles: Check['tiles'] = [];
  for (let tile = tileAbove(largestTile(spawn), 1, merge); tile <= top; tile = tileAbove(tile, 1, merge)) {
    const decided = recorded.filter(({ topTile, isFinished }) => isFinished || topTile >= tile).length;
    const value = shareReaching(tile, recorded);
    if (Number.isNaN(value)) break;
    const predicted = simulated.filter(({ topTile }) => topTile >= tile).length / simulated.length;
    tiles.push({ tile, observed: { ...rateOf(value * decided, decided), value }, predicted });
  }
  return tiles;
}

/**
 * Anderson and Darling's distance between the two distributions of scores. Unlike a difference of means, it also shows
 * that one average player stands for weak and strong ones. An unfinished game goes on as the simulated ones do.
 */
function distanceOf(recorded: Ending[], simulated: Ending[]): number {
  const shareUpTo = (limit: number): number =>
    simulated.filter(({ score }) => score <= limit).length / simulated.length;
  const sorted = simulated.toSorted((a, b) => a.score - b.score);
  const stops = recorded.filter(({ isFinished }) => !isFinished).map(({ score }) => shareUpTo(score));
  const terms = range(1, QUANTILES).map((step) => {
    const limit = sorted[Math.floor((step * sorted.length) / QUANTILES)].score;
    const share = shareUpTo(limit);
    const lost = recorded.filter(({ score, isFinished }) => isFinished && score <= limit).length;
    const lostLater = sum(stops.map((stop) => (stop < share ? (share - stop) / (1 - stop) : 0)));
    return share < 1 ? (lost + lostLater - share * recorded.length) ** 2 / (share * (1 - share)) : 0;
  });
  return sum(terms) / QUANTILES / Math.max(1, recorded.length);
}
