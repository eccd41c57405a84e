import { BATCH_GAMES, ENDING, MOVES, SCORE, VALUES_PER_OUTCOME } from '../../2048/engine/offsets.js';
import type { Outcomes } from '../../2048/engine/outcomes.js';
import { CAPPED, WON } from '../../2048/rules/offsets.js';
import {
  type Distribution,
  DistributionCounter,
  isDistribution,
  mergeDistributions,
  NO_DISTRIBUTION,
} from './statistics/distribution.js';
import { isMoments, type Moments, MomentsCounter, mergeMoments, NO_MOMENTS } from './statistics/moments.js';

/** The last two count only the games won. */
const FIGURES = ['score', 'moves', 'movesToGoal', 'scoreAtGoal'] as const;
type Figure = (typeof FIGURES)[number];

/** What a study keeps of some games. It is plain JSON, and merges exactly. */
export interface Tally extends Record<Figure, Distribution> {
  games: number;
  capped: number;
  /** For each rank from 2 up: the moves that it took, over the games that reached it. */
  movesToRank: Moments[];
  /** Only with undos: as `movesToGoal`, but with the moves that were taken back, which take time too. */
  movesPlayedToGoal?: Distribution;
}

export const FIRST_TALLIED_RANK = 2;
export const NO_GAMES: Tally = /* @__PURE__ */ emptyTally();

function emptyTally(): Tally {
  return { games: 0, capped: 0, ...eachFigure(() => NO_DISTRIBUTION), movesToRank: [] };
}

function eachFigure<T>(make: (figure: Figure) => T): Record<Figure, T> {
  return Object.fromEntries(FIGURES.map((figure) => [figure, make(figure)])) as Record<Figure, T>;
}

export class TallyCounter {
  private games = 0;
  private capped = 0;
  private readonly figures = eachFigure(() => new DistributionCounter());
  private readonly movesToRank: MomentsCounter[] = [];
  private readonly movesPlayedToGoal?: DistributionCounter;

  constructor(hasUndos = false) {
    if (hasUndos) this.movesPlayedToGoal = new DistributionCounter();
  }

  add({ games, values, reached, movesToRank, movesUndone }: Outcomes): void {
    this.games += games;
    const { score, moves, movesToGoal, scoreAtGoal } = this.figures;
    for (let at = 0; at < games * VALUES_PER_OUTCOME; at += VALUES_PER_OUTCOME) {
      score.add(values[at + SCORE]);
      moves.add(values[at + MOVES]);
      if (values[at + ENDING] === CAPPED) this.capped++;
      if (values[at + ENDING] !== WON) continue;
      movesToGoal.add(values[at + MOVES]);
      scoreAtGoal.add(values[at + SCORE]);
      this.movesPlayedToGoal?.add(values[at + MOVES] + movesUndone[at / VALUES_PER_OUTCOME]);
    }
    for (let rank = FIRST_TALLIED_RANK; rank < reached.length; rank++) {
      if (reached[rank] === 0) continue;
      this.movesToRank[rank - FIRST_TALLIED_RANK] ??= new MomentsCounter();
      this.movesToRank[rank - FIRST_TALLIED_RANK].addAll(movesToRank, rank * BATCH_GAMES, reached[rank]);
    }
  }

  tally(): Tally {
    const { games, capped, figures } = this;
    const movesToRank = this.movesToRank.map((counter) => counter.moments());
    const played = this.movesPlayedToGoal && { movesPlayedToGoal: this.movesPlayedToGoal.distribution() };
    return { games, capped, ...eachFigure((figure) => figures[figure].distribution()), movesToRank, ...played };
  }
}

export function mergeTallies(a: Tally, b: Tally): Tally {
  const ranks = Math.max(a.movesToRank.length, b.movesToRank.length);
  const [playedA, playedB] = [a, b].map((tally) => tally.movesPlayedToGoal);
  return {
    games: a.games + b.games,
    capped: a.capped + b.capped,
    ...eachFigure((figure) => mergeDistributions(a[figure], b[figure])),
    movesToRank: Array.from({ length: ranks }, (_, at) =>
      mergeMoments(a.movesToRank[at] ?? NO_MOMENTS, b.movesToRank[at] ?? NO_MOMENTS),
    ),
    ...((playedA || playedB) && {
      movesPlayedToGoal: mergeDistributions(playedA ?? NO_DISTRIBUTION, playedB ?? NO_DISTRIBUTION),
    }),
  };
}

/** Whether data from a file or a queue is a tally whose parts agree. */
export function isTally(data: unknown): data is Tally {
  const { games, capped, score, moves, movesToGoal, scoreAtGoal, movesToRank } = (data ?? {}) as Tally;
  if (![score, moves, movesToGoal, scoreAtGoal].every(isDistribution)) return false;
  if (!Array.isArray(movesToRank) || !movesToRank.every(isMoments) || !Number.isSafeInteger(capped)) return false;
  const won = movesToGoal.count;
  const { movesPlayedToGoal = movesToGoal } = data as Tally;
  if (!isDistribution(movesPlayedToGoal) || movesPlayedToGoal.count !== won) return false;
  return score.count === games && moves.count === games && scoreAtGoal.count === won && won + capped <= games;
}
