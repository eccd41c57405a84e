import { tileOf } from '../2048/tiles.js';
import { type Rate, rateOf } from '../core/rate.js';
import type { Setup } from './setup.js';
import { type Summary, summaryOf } from './statistics/distribution.js';
import { type Mean, meanOf } from './statistics/moments.js';
import { FIRST_TALLIED_RANK, type Tally } from './tally.js';

/** One row of a study. What its games are too few to give is null. */
export interface Result extends Setup {
  games: number;
  won: number;
  lost: number;
  capped: number;
  /** Null without a goal. */
  winRate: Rate | null;
  /** Of all games, as they stood when they stopped. With a goal, that says nothing of skill. */
  score: Summary | null;
  moves: Summary | null;
  /** True if a game was capped, so that every mean, and every rate below 1, might have gone on to be higher. */
  lowerBound: boolean;
  /** Of the games won. */
  movesToGoal: Summary | null;
  scoreAtGoal: Summary | null;
  /** Each tile from 8 up that any game reached. */
  tiles: TileResult[];
  /** Every new result has it. One that was saved without it had 1. */
  newTiles?: number;
}

export interface TileResult {
  tile: number;
  /** How many games held this tile or a larger one. */
  reached: number;
  rate: Rate;
  moves: Mean;
}

export function resultOf({ newTiles = 1, ...setup }: Setup, tally: Tally): Result {
  const { games, capped } = tally;
  const won = tally.movesToGoal.count;
  return {
    ...setup,
    games,
    won,
    lost: games - won - capped,
    capped,
    winRate: setup.goal === null || games === 0 ? null : rateOf(won, games),
    score: summaryOf(tally.score),
    moves: summaryOf(tally.moves),
    lowerBound: capped > 0,
    movesToGoal: summaryOf(tally.movesToGoal),
    scoreAtGoal: summaryOf(tally.scoreAtGoal),
    tiles: tileResults(tally).filter(({ tile }) => tile >= 8),
    newTiles,
  };
}

export function tileResults({ games, movesToRank }: Tally): TileResult[] {
  return movesToRank.map((moments, at) => ({
    tile: tileOf(FIRST_TALLIED_RANK + at),
    reached: moments.count,
    rate: rateOf(moments.count, games),
    moves: meanOf(moments),
  }));
}
