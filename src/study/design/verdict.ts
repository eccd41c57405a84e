// A design's figures and its verdict. The verdict follows from the figures alone, so every report agrees.
import type { GivenSettings } from '../../2048/rules/settings.js';
import type { Size } from '../../2048/rules/size.js';
import type { Rate } from '../../core/rate.js';
import type { Range } from '../../core/text/ranges.js';
import { liesWithin } from '../games/ranges.js';
import type { Summary } from '../games/statistics/distribution.js';
import { FEWEST_FIRM_GAMES, type Mean } from '../games/statistics/moments.js';
import type { Band, MorePlaytests } from './forecast.js';
import type { Wanted } from './plan.js';

/** The best first. */
export const MATCHES = ['yes', 'borderline', 'nearest'] as const;
type Match = (typeof MATCHES)[number];

/** The settings among these are there only if the design was asked to use them. */
export interface DesignedRules extends Size, Pick<GivenSettings, 'walls' | 'merge' | 'moveLimit' | 'undos'> {
  goal: number;
  newTiles: number;
  spawn: string;
  /** `yes`: every forecast, interval and band lies in its wanted range. `borderline`: every estimate does. `nearest`: some do not. */
  match: Match;
  /** False if the figures are still those of the search, which are biased in the rules' favour. */
  confirmed: boolean;
  /** One for each wish. */
  players: DesignedPlayer[];
}

export interface DesignedPlayer {
  bot: string;
  /** Whether its estimates lie in its wanted ranges. */
  met: boolean;
  winRate: Rate;
  /** These two cover the games won, and are null if there were none. */
  movesToGoal: Mean | null;
  minutes: Mean | null;
  /** How far the style of play may move the win rate. Null for a bot, or if cut short. */
  band: Band | null;
  games: number;
  /** The final scores of all games, and of those won. Null unless confirmed. */
  score: Summary | null;
  scoreAtGoal: Summary | null;
  /** The win rates to expect of the real people, which covers `winRate` and `band`. Null for a bot that is no person. */
  forecast: Band | null;
  /** Only with undos: as `movesToGoal`, but with the moves that were taken back. The minutes follow from it. */
  movesPlayedToGoal?: Mean;
  /** Only for an audience whose people have paces of their own: that of the games won, in place of the wish's. */
  pace?: number;
  /** As `band`, for the mean moves of a win. It is there only if some other style won. */
  movesBand?: Band;
  /** Only for an audience: the win rates of its weakest, middle and strongest third. */
  thirds?: Rate[];
  /** Only for a fitted audience: how many finished games its playtests under rules like these are worth. */
  playtests?: number;
  /** Only if further playtests under these rules would narrow the forecast. */
  morePlaytests?: MorePlaytests;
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

export function doubtsOf(player: DesignedPlayer, wanted: Wanted): Doubt[] {
  const { winRate, band, movesBand, forecast, games, playtests = 0 } = player;
  const { win = [0, 1], classicScore, finishedGames, skillKnown } = wanted;
  const moves = wantedMoves(wanted, player);
  const asksAnything = win[0] > 0 || win[1] < 1 || moves !== undefined;
  const sample = moves ? Math.round(games * winRate.value) : games;
  const hasFewPlaytests = skillKnown === false || Math.max(playtests, finishedGames ?? Infinity) < ENOUGH_PLAYTESTS;
  const isSkillDecisive =
    band !== null && liesWithin(band, win) && liesWithin(winRate, win) && !liesWithin(forecast, win);
  const doubts: Record<Doubt, boolean> = {
    styleWins: band !== null && !liesWithin(band, win),
    styleLength: movesBand !== undefined && !liesWithin(movesBand, moves),
    noBand: asksAnything && classicScore !== null && band === null,
    skill: (asksAnything && hasFewPlaytests) || isSkillDecisive,
    sampling: sample < FEWEST_FIRM_GAMES || !liesWithin(winRate, win) || !liesWithin(lengthOf(player, wanted), moves),
  };
  return (Object.keys(doubts) as Doubt[]).filter((doubt) => doubts[doubt]);
}

/** Rules that nobody won may suit no one, whatever was wished for. */
export function isUnwon(players: readonly DesignedPlayer[]): boolean {
  return players.every(({ winRate }) => winRate.value === 0);
}

/** The wanted length in moves, however it was given. */
export function wantedMoves({ minutes, moves, ...wanted }: Wanted, player?: { pace?: number }): Range | undefined {
  const pace = player?.pace ?? wanted.pace;
  return minutes ? [minutes[0] * pace, minutes[1] * pace] : moves;
}

/** The moves of a win, as they count toward the wanted length. */
export function lengthOf({ movesToGoal, movesPlayedToGoal }: DesignedPlayer, { minutes }: Wanted): Mean | null {
  return (minutes && movesPlayedToGoal) ?? movesToGoal;
}
