// A candidate that was chosen for confirmation, and the figures that a design reports for it.
import type { Rate } from '../../core/rate.js';
import { summaryOf } from '../games/statistics/distribution.js';
import type { Tally } from '../games/tally.js';
import { type Candidate, type Evidence, movesToGoalOf, standingFor, winRateOf } from './candidate.js';
import type { Wish } from './plan.js';
import { type Band, type DesignedPlayer, type DesignedRules, matchOf } from './verdict.js';

export interface Finalist extends Candidate {
  /** The fresh games of each wish. Unset until every wish has enough; until then `evidence` is the search's. */
  tallies?: Tally[];
  /** For each wish, the games of each other style of play. */
  styles: Evidence[][];
}

export function designedRules(finalist: Finalist, wishes: Wish[]): DesignedRules {
  const { rows, columns, newTiles, spawn } = finalist.rules;
  const rules = { rows, columns, goal: finalist.goal, newTiles, spawn };
  const players = wishes.map((wish, at) => designedPlayer(finalist, wish, at));
  const figures = { confirmed: finalist.tallies !== undefined, players };
  const wanted = wishes.map((wish) => wish.wanted);
  return { ...rules, match: matchOf({ ...rules, ...figures }, wanted), ...figures };
}

export function rateIn({ games, wins }: Evidence): number {
  return wins.count / games;
}

function designedPlayer(finalist: Finalist, wish: Wish, at: number): DesignedPlayer {
  const [evidence, tally] = [finalist.evidence[at], finalist.tallies?.[at]];
  const styles = finalist.styles[at].length === wish.bot.person?.otherStyles.length ? finalist.styles[at] : [];
  const movesToGoal = movesToGoalOf(evidence);
  const movesBand = bandOf(styles.flatMap((style) => movesToGoalOf(style)?.mean ?? []));
  const inMinutes = (moves: number | null): number | null => moves && moves / wish.wanted.pace;
  return {
    bot: wish.wanted.bot,
    met: standingFor(finalist, wish, evidence).miss === 0,
    winRate: winRateOf(evidence) as Rate,
    movesToGoal,
    minutes: movesToGoal && {
      mean: movesToGoal.mean / wish.wanted.pace,
      low: inMinutes(movesToGoal.low),
      high: inMinutes(movesToGoal.high),
    },
    band: bandOf(styles.map(rateIn)),
    games: evidence.games,
    score: tally ? summaryOf(tally.score) : null,
    scoreAtGoal: tally ? summaryOf(tally.scoreAtGoal) : null,
    ...(movesBand && { movesBand }),
  };
}

function bandOf(values: number[]): Band | null {
  return values.length > 0 ? { low: Math.min(...values), high: Math.max(...values) } : null;
}
