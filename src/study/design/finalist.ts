// A candidate that was chosen for confirmation, and the figures that a design reports for it.
import type { Rate } from '../../core/rate.js';
import { summaryOf } from '../games/statistics/distribution.js';
import type { Tally } from '../games/tally.js';
import { rowFor } from './batches.js';
import { type Candidate, type Evidence, movesToGoalOf, standingFor, winnersPace, winRateOf } from './candidate.js';
import { bandOf, FINISHED_GAME, forecastOf, knowledgeOf, morePlaytests } from './forecast.js';
import type { Wish } from './plan.js';
import { type DesignedPlayer, type DesignedRules, matchOf } from './verdict.js';

export interface Finalist extends Candidate {
  /** The fresh games of each wish. Unset until every wish has enough; until then `evidence` is the search's. */
  tallies?: Tally[];
  /** For each wish, the games of each other style of play, and of each third of an audience. */
  styles: Evidence[][];
  thirds: Evidence[][];
}

export function finalistOf(candidate: Candidate): Finalist {
  return { ...candidate, styles: candidate.evidence.map(() => []), thirds: candidate.evidence.map(() => []) };
}

export function designedRules(finalist: Finalist, wishes: Wish[]): DesignedRules {
  const { rows, columns, newTiles, spawn, goals: _goals, growth: _growth, ...variants } = finalist.rules;
  const rules = { rows, columns, goal: finalist.goal, newTiles, spawn, ...variants };
  const players = wishes.map((wish, at) => designedPlayer(finalist, wish, at));
  const figures = { confirmed: finalist.tallies !== undefined, players };
  const wanted = wishes.map((wish) => wish.wanted);
  return { ...rules, match: matchOf({ ...rules, ...figures }, wanted), ...figures };
}

function designedPlayer(finalist: Finalist, wish: Wish, at: number): DesignedPlayer {
  const [evidence, tally] = [finalist.evidence[at], finalist.tallies?.[at]];
  const movesToGoal = movesToGoalOf(evidence);
  const played = evidence.played && movesToGoalOf({ ...evidence, wins: evidence.played });
  const timed = played ?? movesToGoal;
  const ownPace = winnersPace(wish, evidence);
  const pace = ownPace ?? wish.wanted.pace;
  const inMinutes = (moves: number | null): number | null => moves && moves / pace;
  return {
    bot: wish.wanted.bot,
    met: standingFor(finalist, wish, evidence).miss === 0,
    winRate: winRateOf(evidence) as Rate,
    movesToGoal,
    minutes: timed && { mean: timed.mean / pace, low: inMinutes(timed.low), high: inMinutes(timed.high) },
    band: null,
    games: evidence.games,
    score: tally ? summaryOf(tally.score) : null,
    scoreAtGoal: tally ? summaryOf(tally.scoreAtGoal) : null,
    forecast: null,
    ...(played && { movesPlayedToGoal: played }),
    ...(ownPace && { pace: ownPace }),
    ...personalFigures(finalist, wish, at),
  };
}

/** The figures that only a person has. */
function personalFigures(finalist: Finalist, { bot, given, wanted }: Wish, at: number): Partial<DesignedPlayer> {
  const { person } = bot;
  if (!person) return {};
  const styles = finalist.styles[at].length === person.otherStyles.length ? finalist.styles[at] : [];
  const thirds = finalist.thirds[at].map((third) => winRateOf(third) as Rate);
  const knowledge = knowledgeOf(person, rowFor(finalist, given).rules);
  const winRate = winRateOf(finalist.evidence[at]) as Rate;
  const rates = styles.map(({ games, wins }) => wins.count / games);
  const moves = styles.flatMap((style) => movesToGoalOf(style)?.mean ?? []);
  const movesBand = bandOf(movesToGoalOf(finalist.evidence[at])?.mean ?? moves[0], moves, knowledge, Infinity);
  const more = morePlaytests(winRate, rates, knowledge, wanted.win);
  return {
    band: bandOf(winRate.value, rates, knowledge),
    forecast: forecastOf(winRate, rates, knowledge),
    ...(movesBand && { movesBand }),
    ...(thirds.length === 3 && { thirds }),
    ...(person.playtests && { playtests: Math.round(knowledge.near / FINISHED_GAME) }),
    ...(more && { morePlaytests: more }),
  };
}
