// A rule set with a goal, what its games have shown so far, and how well that meets the wishes.

import { usualOf } from '../../2048/rules/settings.js';
import { parseWalls } from '../../2048/rules/walls.js';
import { sum } from '../../core/lists.js';
import { type Rate, rateOf, Z_95 } from '../../core/rate.js';
import type { Range } from '../../core/text/ranges.js';
import { gap, liesWithin } from '../games/ranges.js';
import {
  FEWEST_FIRM_GAMES,
  type Mean,
  type Moments,
  meanOf,
  mergeMoments,
  NO_MOMENTS,
} from '../games/statistics/moments.js';
import { FIRST_TALLIED_RANK, type Tally } from '../games/tally.js';
import type { Wish } from './plan.js';
import { mergeOf, type RuleSet } from './rule-sets.js';
import { wantedMoves } from './verdict.js';

export interface Evidence {
  games: number;
  /** The moves of each game won. */
  wins: Moments;
  /** Only for fresh games with undos: the same with the moves that were taken back, which take time too. */
  played?: Moments;
}

export interface Candidate {
  rules: RuleSet;
  goal: number;
  /** One for each wish. */
  evidence: Evidence[];
}

interface Standing {
  /** How far the estimates lie outside the wanted ranges, in all. Infinite until every player has played. */
  miss: number;
  /** The same if every figure were at the better end of its interval. */
  missAtBest: number;
  /** Whether the whole intervals lie in the wanted ranges. */
  isCertain: boolean;
  /** Roughly the chance that the true figures lie in the wanted ranges. It is used only to rank candidates. */
  chance: number;
}

/** An estimate with its interval and its wanted range, on a scale on which misses can be added. */
interface Figure extends Rate {
  wanted: Range;
}

export const NO_EVIDENCE: Evidence = { games: 0, wins: NO_MOMENTS };
/** A win takes at least the moves in which the new tiles add up to the goal, or with luck a little less. */
const SHORTEST_WIN = 0.9;
const USUAL_WIN = 1.2;
/** The penalty for each difference from the classic game, on a scale where a certain fit is worth 1. */
const PENALTY_PER_CHANGE = 0.03;

export function withGames({ games, wins }: Evidence, tally: Tally, { rules, goal }: Candidate): Evidence {
  const reached = tally.movesToRank[mergeOf(rules).rankOf(goal) - FIRST_TALLIED_RANK] ?? NO_MOMENTS;
  return { games: games + tally.games, wins: mergeMoments(wins, reached) };
}

export function winRateOf({ games, wins }: Evidence): Rate | null {
  return games > 0 ? rateOf(wins.count, games) : null;
}

export function movesToGoalOf({ wins }: Evidence): Mean | null {
  return wins.count > 0 ? meanOf(wins) : null;
}

/** The measured length of a win, or else a guess. */
export function likelyMoves({ rules, goal }: Candidate, evidence: Evidence): number {
  return movesToGoalOf(evidence)?.mean ?? Math.min((USUAL_WIN * goal) / rules.growth, rules.moveLimit ?? Infinity);
}

export function fewestMoves({ rules, goal }: Candidate): number {
  return (SHORTEST_WIN * goal) / rules.growth;
}

export function isPlayedByAll({ evidence }: Candidate): boolean {
  return evidence.every(({ games }) => games > 0);
}

/** Whether games were played and nobody won one. Such rules may suit no one, whatever was wished for. */
export function isUnwon({ evidence }: Candidate): boolean {
  return evidence.every(({ games, wins }) => games > 0 && wins.count === 0);
}

export function standingOf(candidate: Candidate, wishes: readonly Wish[]): Standing {
  const each = wishes.map((wish, at) => standingFor(candidate, wish, candidate.evidence[at]));
  return {
    miss: sum(each.map(({ miss }) => miss)),
    missAtBest: sum(each.map(({ missAtBest }) => missAtBest)),
    isCertain: each.every(({ isCertain }) => isCertain),
    chance: each.reduce((product, { chance }) => product * chance, 1),
  };
}

export function standingFor(candidate: Candidate, wish: Wish, evidence: Evidence): Standing {
  const figures = figuresOf(candidate, wish, evidence);
  const asksLength = wantedMoves(wish.wanted) !== undefined;
  // Without a win there is no length to compare, so a wanted length counts as missed by a factor of 2.
  const unseen = evidence.games === 0 ? Infinity : asksLength && evidence.wins.count === 0 ? 0.5 : 0;
  const counted = asksLength ? evidence.wins.count : evidence.games;
  return {
    miss: sum([unseen, ...figures.map(({ value, wanted }) => gap([value, value], wanted))]),
    missAtBest: sum(figures.map(({ low, high, wanted }) => gap([low, high], wanted))),
    isCertain: counted >= FEWEST_FIRM_GAMES && figures.every((figure) => liesWithin(figure, figure.wanted)),
    chance: figures.reduce((product, figure) => product * chanceWithin(figure), 1),
  };
}

/** Candidates that may fit come first, the likeliest and most classic in front. The rest follow by their miss. */
export function bestFirst<T extends Candidate>(candidates: readonly T[], wishes: readonly Wish[]): T[] {
  const ranked = candidates.map((candidate) => {
    const { miss, missAtBest, chance } = standingOf(candidate, wishes);
    // A candidate that some player has yet to play goes before all others if it may fit, and else after them.
    const unplayed = missAtBest === 0 ? -2 : 1e9 + missAtBest;
    const place = miss === Infinity ? unplayed : missAtBest === 0 ? -chance * (1 - changePenalty(candidate)) : miss;
    return { candidate, place: isUnwon(candidate) ? (place > 0 ? place + 1 : place / 100) : place };
  });
  return ranked.sort((a, b) => a.place - b.place).map(({ candidate }) => candidate);
}

/** The penalty for a candidate's differences from the classic game. */
export function changePenalty({ rules, goal }: Candidate): number {
  const { rows, columns, newTiles, spawn, walls, moveLimit } = rules;
  const others = [goal !== usualOf('goal', rules), spawn !== usualOf('spawn', rules), moveLimit].filter(Boolean).length;
  const changes = Math.abs(rows - columns) + newTiles - 1 + parseWalls(walls ?? '').length + others;
  return PENALTY_PER_CHANGE * Math.min(10, changes);
}

/** Undefined unless the pace depends on who wins. */
export function winnersPace({ bot, wanted }: Wish, { wins, games }: Evidence): number | undefined {
  return bot.person?.paceOfWins?.((wins.count + 0.5) / (games + 1), wanted.pace);
}

/** The wanted length in moves, at the pace of those who win these games. */
export function movesWantedOf(wish: Wish, evidence: Evidence): Range | undefined {
  return wantedMoves(wish.wanted, { pace: winnersPace(wish, evidence) });
}

function figuresOf(candidate: Candidate, wish: Wish, evidence: Evidence): Figure[] {
  const { wanted } = wish;
  const moves = movesWantedOf(wish, evidence);
  const figures: Figure[] = [];
  if (wanted.win) figures.push({ ...(winRateOf(evidence) ?? { value: 0.5, low: 0, high: 1 }), wanted: wanted.win });
  if (!moves) return figures;
  const timed = wanted.minutes && evidence.played ? { ...evidence, wins: evidence.played } : evidence;
  const value = likelyMoves(candidate, timed);
  const mean = movesToGoalOf(timed);
  const shortest = Math.min(value, fewestMoves(candidate));
  const [low, high] = [mean?.low ?? shortest, mean?.high ?? Infinity];
  // As in sizes/matches.ts, a length that is off by a factor of 2 is as bad as 50 points of win rate.
  const unit = (value < moves[0] ? moves[0] : 2 * moves[1]) || 1;
  const scaled = { value: value / unit, low: low / unit, high: high / unit };
  return [...figures, { ...scaled, wanted: [moves[0] / unit, moves[1] / unit] }];
}

function chanceWithin({ value, low, high, wanted }: Figure): number {
  const error = Math.max(1e-9, (Math.min(high, 2 * value + 1) - low) / (2 * Z_95));
  // This approximates the normal distribution, and unlike Math.exp it is the same in every JavaScript engine.
  const below = (edge: number): number => {
    const z = (edge - value) / error;
    return (1 + z / Math.sqrt(1 + z * z)) / 2;
  };
  // No figure can fall below 0, and no win rate can exceed 1.
  return (wanted[1] === 1 && high <= 1 ? 1 : below(wanted[1])) - (wanted[0] === 0 ? 0 : below(wanted[0]));
}
