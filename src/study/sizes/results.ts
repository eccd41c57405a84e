import { hasGoal } from '../../2048/rules/ending.js';
import type { MergeRule } from '../../2048/rules/merge.js';
import { type Rate, rateOf } from '../../core/rate.js';
import type { Row, Setup } from '../games/setup.js';
import { NO_DISTRIBUTION, type Summary, summaryOf } from '../games/statistics/distribution.js';
import { type Mean, meanOf } from '../games/statistics/moments.js';
import { FIRST_TALLIED_RANK, type Tally } from '../games/tally.js';

/** One row of a study. A figure is null if there are too few games for it. */
export interface Result extends Setup {
  games: number;
  won: number;
  lost: number;
  capped: number;
  /** Null without a goal. */
  winRate: Rate | null;
  /** The scores of all games when they stopped. With a goal, they say nothing of skill. */
  score: Summary | null;
  moves: Summary | null;
  /** True if a game was capped, so that every mean, and every rate below 1, might have gone on to be higher. */
  lowerBound: boolean;
  /** These two cover the games won. */
  movesToGoal: Summary | null;
  scoreAtGoal: Summary | null;
  /** Each tile from 8 up that any game reached. */
  tiles: TileResult[];
  newTiles: number;
  /** Only with undos: as `movesToGoal`, but with the moves that were taken back. A game's minutes follow from it. */
  movesPlayedToGoal?: Summary | null;
  /** Only of a fitted player whose playtests could not tell its skill. */
  skillKnown?: false;
}

export interface TileResult {
  tile: number;
  /** How many games held this tile or a larger one. */
  reached: number;
  rate: Rate;
  moves: Mean;
}

export function resultOf({ setup: { newTiles: _, ...setup }, rules }: Row, tally: Tally): Result {
  const { games, capped } = tally;
  const won = tally.movesToGoal.count;
  return {
    ...setup,
    games,
    won,
    lost: games - won - capped,
    capped,
    winRate: !hasGoal(rules) || games === 0 ? null : rateOf(won, games),
    score: summaryOf(tally.score),
    moves: summaryOf(tally.moves),
    lowerBound: capped > 0,
    movesToGoal: summaryOf(tally.movesToGoal),
    scoreAtGoal: summaryOf(tally.scoreAtGoal),
    tiles: tileResults(tally, rules.merge).filter(({ tile }) => tile >= 8),
    newTiles: rules.newTiles,
    ...(rules.undos.count > 0 && { movesPlayedToGoal: summaryOf(tally.movesPlayedToGoal ?? NO_DISTRIBUTION) }),
  };
}

export function tileResults({ games, movesToRank }: Tally, merge: MergeRule): TileResult[] {
  return movesToRank.map((moments, at) => ({
    tile: merge.tileOf(FIRST_TALLIED_RANK + at),
    reached: moments.count,
    rate: rateOf(moments.count, games),
    moves: meanOf(moments),
  }));
}
