import { BATCH_GAMES, CAPPED, ENDING, MOVES, SCORE, VALUES_PER_OUTCOME, WON } from '../2048/playout/offsets.js';
import type { Outcomes } from '../2048/playout/outcomes.js';
import {
  type Distribution,
  DistributionCounter,
  isDistribution,
  mergeDistributions,
  NO_DISTRIBUTION,
} from './statistics/distribution.js';
import { isMoments, type Moments, MomentsCounter, mergeMoments, NO_MOMENTS } from './statistics/moments.js';

/** What a study keeps of some games. It is plain JSON, and merges exactly. */
export interface Tally {
  games: number;
  capped: number;
  score: Distribution;
  moves: Distribution;
  /** These two count the games won. */
  movesToGoal: Distribution;
  scoreAtGoal: Distribution;
  /** From rank 2 up, over the games that reached it: the moves that this took. */
  movesToRank: Moments[];
}

export const FIRST_TALLIED_RANK = 2;

export const NO_GAMES: Tally = {
  games: 0,
  capped: 0,
  score: NO_DISTRIBUTION,
  moves: NO_DISTRIBUTION,
  movesToGoal: NO_DISTRIBUTION,
  scoreAtGoal: NO_DISTRIBUTION,
  movesToRank: [],
};

export class TallyCounter {
  private games = 0;
  private capped = 0;
  private readonly score = new DistributionCounter();
  private readonly moves = new DistributionCounter();
  private readonly movesToGoal = new DistributionCounter();
  private readonly scoreAtGoal = new DistributionCounter();
  private readonly movesToRank: MomentsCounter[] = [];

  add({ games, values, reached, movesToRank }: Outcomes): void {
    this.games += games;
    for (let at = 0; at < games * VALUES_PER_OUTCOME; at += VALUES_PER_OUTCOME) {
      const score = values[at + SCORE];
      const moves = values[at + MOVES];
      const ending = values[at + ENDING];
      this.score.add(score);
      this.moves.add(moves);
      if (ending === CAPPED) this.capped++;
      if (ending !== WON) continue;
      this.movesToGoal.add(moves);
      this.scoreAtGoal.add(score);
    }
    for (let rank = FIRST_TALLIED_RANK; rank < reached.length; rank++) {
      if (reached[rank] === 0) continue;
      this.movesToRank[rank - FIRST_TALLIED_RANK] ??= new MomentsCounter();
      this.movesToRank[rank - FIRST_TALLIED_RANK].addAll(movesToRank, rank * BATCH_GAMES, reached[rank]);
    }
  }

  tally(): Tally {
    return {
      games: this.games,
      capped: this.capped,
      score: this.score.distribution(),
      moves: this.moves.distribution(),
      movesToGoal: this.movesToGoal.distribution(),
      scoreAtGoal: this.scoreAtGoal.distribution(),
      movesToRank: this.movesToRank.map((counter) => counter.moments()),
    };
  }
}

export function mergeTallies(a: Tally, b: Tally): Tally {
  const ranks = Math.max(a.movesToRank.length, b.movesToRank.length);
  return {
    games: a.games + b.games,
    capped: a.capped + b.capped,
    score: mergeDistributions(a.score, b.score),
    moves: mergeDistributions(a.moves, b.moves),
    movesToGoal: mergeDistributions(a.movesToGoal, b.movesToGoal),
    scoreAtGoal: mergeDistributions(a.scoreAtGoal, b.scoreAtGoal),
    movesToRank: Array.from({ length: ranks }, (_, at) =>
      mergeMoments(a.movesToRank[at] ?? NO_MOMENTS, b.movesToRank[at] ?? NO_MOMENTS),
    ),
  };
}

/** Whether data from a file or a queue is a tally whose parts agree. */
export function isTally(data: unknown): data is Tally {
  const { games, capped, score, moves, movesToGoal, scoreAtGoal, movesToRank } = (data ?? {}) as Tally;
  if (![score, moves, movesToGoal, scoreAtGoal].every(isDistribution)) return false;
  if (!Array.isArray(movesToRank) || !movesToRank.every(isMoments) || !Number.isSafeInteger(capped)) return false;
  return (
    score.count === games &&
    moves.count === games &&
    movesToGoal.count === scoreAtGoal.count &&
    movesToGoal.count + capped <= games
  );
}
