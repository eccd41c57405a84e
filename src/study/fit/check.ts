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
import { expectedLosses, finishedIn, lossesIn, shareReaching } from './survival.js';
import { type Budget, type PlayAll, type Scores, trialWithin } from './trials.js';

/** The games under one set of rules. */
export interface Check extends PlaytestSettings {
  games: number;
  /** It leaves out a tile of which the games tell nothing, since they all stopped before it. */
  tiles: { tile: number; observed: Rate; predicted: number }[];
  /** Only under a move limit with a goal. It counts the finished games. */
  wins?: { observed: Rate; predicted: number };
  /** False if the forecast misses these games beyond chance. */
  holds: boolean;
  /** How the people differ if it does: they did better, or worse, or their results are spread in another way. */
  miss: 'better' | 'worse' | 'spread' | null;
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
  const longest = endings.reduce((most, { moves }) => Math.max(most, moves), 1);
  const capped = { ...rules, maxMoves: longest * CAP_FACTOR[lossesIn(endings) > 0 ? 'finished' : 'unfinished'] };
  return { ...(await trialWithin(BUDGET, play)(bot, capped)), rules: capped };
}

/** `checks` is the number of sets of rules. The limits rise with it, so that all of them pass as often as one would. */
export function checkOf(rules: Rules, games: number, recorded: Ending[], simulated: Ending[], checks: number): Check {
  const luck = 1 + recorded.length / simulated.length;
  const [expected, losses] = [expectedLosses(recorded, simulated), lossesIn(recorded)];
  const errors = (expected - losses) / Math.sqrt(luck * Math.max(expected, losses, 1));
  const holds =
    errors ** 2 <= MOST_ERRORS ** 2 + 2 * Math.log(checks) &&
    distanceOf(recorded, simulated) <= luck * (MOST_DISTANCE + Math.log(checks));
  const leaning =
    Math.max(expected / losses, losses / expected) < LEANING_RATIO ? 'spread' : errors > 0 ? 'better' : 'worse';
  const tiles = tilesOf(rules, recorded, simulated);
  const wins = hasGoal(rules) && finishedIn(recorded) > 0 && winsOf(recorded, simulated);
  return { ...playtestSettingsOf(rules), games, tiles, ...(wins && { wins }), holds, miss: holds ? null : leaning };
}

function winsOf(recorded: Ending[], simulated: Ending[]): Check['wins'] {
  const rateIn = (all: Ending[]): Rate => rateOf(finishedIn(all) - lossesIn(all), finishedIn(all));
  return { observed: rateIn(recorded), predicted: rateIn(simulated).value };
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
