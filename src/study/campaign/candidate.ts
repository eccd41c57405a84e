// A level that a campaign may get, and what is known of it.
import { type Mean, meanOf } from '../games/statistics/moments.js';
import { mergeTallies, type Tally } from '../games/tally.js';
import type { LevelSettings } from './campaign.js';
import type { Request } from './games.js';
import { minutesOf, type Plan } from './plan.js';

export interface Candidate {
  settings: LevelSettings;
  /** These three are the survey's estimates until the level has had a trial, and from then on those of `tally`. */
  winRate: number;
  minutes: number;
  games: number;
  /** The games of trials that it still needs before it can become a level. */
  gamesNeeded: number;
  /** The trials' games, under just these settings. */
  tally?: Tally;
  /** The share of games that end in a win or at the move limit, as surveyed. */
  survival: number;
  /** Its win rate without a limit, as surveyed. */
  unlimitedRate: number;
  /** By how much its surveyed win rate differs for a player of another strength, and for one of another style. */
  skillGap: number;
  styleGap: number;
}

/** A candidate is tried until its win rate has at most this standard error. */
const FINAL_ERROR = 0.01;
const FIRST_TRIAL_GAMES = 200;
const FEWEST_GAMES = 400;
/** The most by which a level may miss its target, the error of its estimate included. */
export const MAX_MISS = 0.058;
/** A mean length must lie so far within the wanted minutes, as a share, so that other games bear it out. */
const LENGTH_MARGIN = 0.02;

/** The standard error of its win rate. */
function errorOf({ winRate, games }: Candidate): number {
  return Math.sqrt((winRate * (1 - winRate)) / games);
}

/** The games of trials that a candidate needs in all. */
export function gamesToSettle(winRate: number, { effort }: Plan): number {
  return effort * Math.max(FEWEST_GAMES, Math.ceil((winRate * (1 - winRate)) / (FINAL_ERROR * FINAL_ERROR)));
}

/** Trials double its games, so one that does not suit is dropped early. */
export function nextTrialGames(candidate: Candidate): number {
  return Math.max(FIRST_TRIAL_GAMES, Math.min(candidate.tally?.games ?? 0, candidate.gamesNeeded));
}

/** The distance of its win rate from the target, less what further trials may well take back. */
export function missOf(candidate: Candidate, target: number): number {
  const doubt = candidate.gamesNeeded > 0 ? errorOf(candidate) / 2 : 0;
  return Math.max(0, Math.abs(candidate.winRate - target) - doubt);
}

export function mayMeet(candidate: Candidate, target: number): boolean {
  return missOf(candidate, target) + 2.5 * Math.min(FINAL_ERROR, errorOf(candidate)) <= MAX_MISS;
}

export function hasWantedLength({ minutes }: Candidate, { wanted }: Plan): boolean {
  const [low, high] = wanted.minutes;
  const margin = Math.min(LENGTH_MARGIN * minutes, (high - low) / 4);
  return minutes >= low + margin && minutes <= high - margin;
}

export function requestFor({ settings, minutes }: Candidate, { given, wanted }: Plan): Omit<Request, 'games'> {
  return { settings, bot: given, moves: minutes * wanted.pace };
}

export function addTrial(candidate: Candidate, trial: Tally, plan: Plan): void {
  const tally = candidate.tally ? mergeTallies(candidate.tally, trial) : trial;
  const minutes = minutesOfWins(tally, plan)?.mean ?? Infinity;
  const [winRate, games] = [winRateIn(tally), tally.games];
  const gamesNeeded = Math.max(0, gamesToSettle(winRate, plan) - games);
  Object.assign(candidate, { tally, winRate, minutes, games, gamesNeeded });
}

export function winRateIn({ movesToGoal, games }: Tally): number {
  return movesToGoal.count / games;
}

/** Moves that were taken back take time too. */
export function minutesOfWins(tally: Tally, plan: Plan): Mean | null {
  const wins = tally.movesPlayedToGoal ?? tally.movesToGoal;
  if (wins.count === 0) return null;
  const { mean, low, high } = meanOf(wins);
  const perMove = minutesOf(1, winRateIn(tally), plan);
  return { mean: mean * perMove, low: low && low * perMove, high: high && high * perMove };
}
