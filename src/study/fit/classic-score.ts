// Estimates scores on the classic game, from games under any rules. On a tiny field, where everyone scores about the
// same, the games may not show them.
import { MAX_SCORE } from '../../2048/bots/people/styles.js';
import { CLASSIC, type Rules } from '../../2048/rules/rules.js';
import { sum } from '../../core/lists.js';
import { Z_95 } from '../../core/rate.js';
import { type Compared, lossesAgainstForecast } from './check.js';
import type { Ending } from './playtests.js';
import { longestIn, meanFinalScore } from './survival.js';
import { type Budget, type PlayAll, type Scores, scoresOf, trialWithin } from './trials.js';

export interface ScoreRange {
  low: number;
  high: number;
}

/** For a whole audience, of which each person gets a share, and the least that one gets. */
const BUDGET: Budget = { games: 500, moves: 400_000 };
const ROUGH_BUDGET: Budget = { games: 100, moves: 60_000 };
const RANGE_BUDGET: Budget = { games: 400, moves: 60_000 };
/** The simulated games for one shift, over all sets of rules. */
const POOLED = { perRecordedGame: 8, fewestEach: 16, mostMoves: 500_000 };
/** A score that may be off by more than a factor of 2 either way is not known. */
const MOST_RATIO = 4;
/** This shift takes most players to random play one way, and to that of an expert the other. */
const MOST_SHIFT = 4;
const HALVINGS = 5;
/** The usual standard deviation of one player's scores, over their mean. */
const ONE_PLAYERS_SPREAD = 0.55;

export function isScoreKnown(range: ScoreRange | null): boolean {
  return range !== null && range.high <= MOST_RATIO * range.low;
}

export async function classicScoreOf(bot: string, share: number, play: PlayAll): Promise<number> {
  const part = (limit: keyof Budget): number => Math.max(ROUGH_BUDGET[limit], share * BUDGET[limit]);
  return Math.round((await trialWithin({ games: part('games'), moves: part('moves') }, play)(bot, CLASSIC)).mean);
}

/** The people's mean final score, with its 95% interval. `kinds` holds each kind's games, of which some must be finished. */
export function peopleMeanOf(kinds: readonly Ending[][], simulated: Scores): ScoreRange & { mean: number } {
  const finished = kinds.map((own) => own.filter(({ isFinished }) => isFinished)).filter(({ length }) => length > 0);
  const { all, mean: finishedMean } = scoresOf(finished.flat());
  // That some kinds score more than others is known, so only the spread within each is luck.
  const variances = finished.map(scoresOf).map((own) => own.all.length * (own.spread * own.mean) ** 2);
  const spread = Math.sqrt(sum(variances) / all.length) / (finishedMean || 1);
  // A few games estimate their own spread poorly, so a simulated player's spread is the lower limit.
  const least = kinds.length > 1 ? Math.min(simulated.spread, ONE_PLAYERS_SPREAD) : simulated.spread;
  const factor = 1 + (Z_95 * Math.max(least, spread)) / Math.sqrt(all.length);
  const mean = meanFinalScore(kinds.flat(), simulated.all);
  return { mean, low: mean / factor, high: mean * factor };
}

/** The classic scores at the least and the most shift that could give these people's mean score under `rules`. */
export async function classicRangeOf(
  shifted: (shift: number) => string,
  classicScore: number,
  peopleMean: ScoreRange,
  rules: Rules,
  play: PlayAll,
): Promise<ScoreRange> {
  const trial = trialWithin(RANGE_BUDGET, play);
  const errorOf = ({ mean, spread, all }: Scores): number => (Z_95 * mean * spread) / Math.sqrt(all.length);
  const isRuledOut = async (shift: number): Promise<boolean> => {
    const beyond = ({ mean }: Scores): number => (shift < 0 ? peopleMean.low - mean : mean - peopleMean.high);
    const isClear = (scores: Scores): boolean => Math.abs(beyond(scores)) > errorOf(scores);
    return beyond(await trial(shifted(shift), rules, isClear)) > 0;
  };
  return rangeOfShifts(isRuledOut, shifted, classicScore, play);
}

/** The same from the games lost under all sets of rules together, for playtests in which no set has most of the games. */
export function pooledRangeOf(
  shifted: (shift: number, rules: Rules) => string,
  classicScore: number,
  sets: readonly Omit<Compared, 'simulated'>[],
  play: PlayAll,
): Promise<ScoreRange> {
  const played = sets.filter(({ endings }) => endings.length > 0);
  const moves = sum(played.flatMap(({ endings }) => endings.map((ending) => ending.moves)));
  const gamesEach = Math.min(POOLED.perRecordedGame, POOLED.mostMoves / moves);
  const isRuledOut = async (shift: number): Promise<boolean> => {
    const compared: Compared[] = [];
    for (const set of played) {
      const { rules, endings } = set;
      const maxMoves = 2 * longestIn(endings, 1);
      const games = Math.max(POOLED.fewestEach, Math.round(gamesEach * endings.length));
      const [simulated] = await play([{ bot: shifted(shift, rules), games }], { ...rules, maxMoves });
      compared.push({ ...set, simulated });
    }
    return -Math.sign(shift) * lossesAgainstForecast(compared).errors > Z_95;
  };
  return rangeOfShifts(isRuledOut, (shift) => shifted(shift, CLASSIC), classicScore, play);
}

/** The classic scores at the nearest shifts, down and up, that the games rule out. */
async function rangeOfShifts(
  isRuledOut: (shift: number) => Promise<boolean>,
  shifted: (shift: number) => string,
  classicScore: number,
  play: PlayAll,
): Promise<ScoreRange> {
  async function scoreToward(sign: number): Promise<number> {
    // The bisection is on the shift's square root, since most ranges end near 0.
    let [inside, outside] = [0, Math.sqrt(MOST_SHIFT)];
    for (let step = 0; step < HALVINGS; step++) {
      const middle = (inside + outside) / 2;
      if (await isRuledOut(sign * middle * middle)) outside = middle;
      else inside = middle;
    }
    const { mean } = await trialWithin(RANGE_BUDGET, play)(shifted(sign * outside * outside), CLASSIC);
    // If no shift was too strong, the games rule out no skill above.
    return sign > 0 && outside === Math.sqrt(MOST_SHIFT) ? Math.max(mean, MAX_SCORE) : mean;
  }
  const ends = [await scoreToward(-1), await scoreToward(1), classicScore];
  return { low: Math.min(...ends), high: Math.max(...ends) };
}
