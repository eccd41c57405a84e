// A design's figures and its verdict. The verdict follows from the figures alone, so every report agrees.
import type { Size } from '../../2048/rules/size.js';
import type { Rate } from '../../core/rate.js';
import type { Range } from '../../core/text/ranges.js';
import { liesWithin } from '../games/ranges.js';
import type { Summary } from '../games/statistics/distribution.js';
import { FEWEST_FIRM_GAMES, type Mean } from '../games/statistics/moments.js';
import type { Wanted } from './plan.js';

/** The best first. */
export const MATCHES = ['yes', 'borderline', 'nearest'] as const;
type Match = (typeof MATCHES)[number];

export interface DesignedRules extends Size {
  goal: number;
  newTiles: number;
  spawn: string;
  /** `yes`: every interval and band lies in its wanted range. `borderline`: every estimate does. `nearest`: some do not. */
  match: Match;
  /** False if the figures are still those of the search, which are biased in the rules' favour. */
  confirmed: boolean;
  /** One for each wish. */
  players: DesignedPlayer[];
}

export interface Band {
  low: number;
  high: number;
}

export interface DesignedPlayer {
  bot: string;
  /** Whether its estimates lie in its wanted ranges. */
  met: boolean;
  winRate: Rate;
  /** These two cover the games won, and are null if there were none. */
  movesToGoal: Mean | null;
  minutes: Mean | null;
  /** The lowest and highest win rate among other styles of the same skill. Null for a bot, or if cut short. */
  band: Band | null;
  games: number;
  /** The final scores of all games, and of those won. Null unless confirmed. */
  score: Summary | null;
  scoreAtGoal: Summary | null;
  /** The same band for the mean moves of a win. It is there only if some other style won. */
  movesBand?: Band;
}

/** A reason why real players may miss a wish although the estimates meet it. */
export type Doubt = 'sampling' | 'styleWins' | 'styleLength' | 'noBand' | 'skill';

/** With fewer finished games, a mean score is uncertain by about 20% or more. */
export const ENOUGH_PLAYTESTS = 25;

export function matchOf({ confirmed, players }: Omit<DesignedRules, 'match'>, wanted: readonly Wanted[]): Match {
  if (players.some(({ met }) => !met)) return 'nearest';
  const isDoubted = players.some((player, at) => doubtsOf(player, wanted[at]).length > 0);
  return confirmed && !isDoubted && !isUnwon(players) ? 'yes' : 'borderline';
}

export function doubtsOf({ winRate, movesToGoal, band, movesBand, games }: DesignedPlayer, wanted: Wanted): Doubt[] {
  const { win = [0, 1], classicScore, finishedGames, skillKnown } = wanted;
  const moves = wantedMoves(wanted);
  const asksAnything = win[0] > 0 || win[1] < 1 || moves !== undefined;
  const sample = moves ? Math.round(games * winRate.value) : games;
  const doubts: Record<Doubt, boolean> = {
    styleWins: band !== null && !liesWithin(band, win),
    styleLength: movesBand !== undefined && !liesWithin(movesBand, moves),
    noBand: asksAnything && classicScore !== null && band === null,
    skill: asksAnything && (skillKnown === false || (finishedGames ?? Infinity) < ENOUGH_PLAYTESTS),
    sampling: sample < FEWEST_FIRM_GAMES || !liesWithin(winRate, win) || !liesWithin(movesToGoal, moves),
  };
  return (Object.keys(doubts) as Doubt[]).filter((doubt) => doubts[doubt]);
}

/** Rules that nobody won may suit no one, whatever was wished for. */
export function isUnwon(players: readonly DesignedPlayer[]): boolean {
  return players.every(({ winRate }) => winRate.value === 0);
}

/** The wanted length in moves, however it was given. */
export function wantedMoves({ minutes, moves, pace }: Wanted): Range | undefined {
  return minutes ? [minutes[0] * pace, minutes[1] * pace] : moves;
}

/** The range of win rates that allows for both the luck of the games and the style of play. */
export function wideRange({ winRate, band }: DesignedPlayer): Band {
  return { low: Math.min(winRate.low, band?.low ?? 1), high: Math.max(winRate.high, band?.high ?? 0) };
}
