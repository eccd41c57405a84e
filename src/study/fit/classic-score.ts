// Estimates the score on the classic game from games under other rules. On a tiny field, where everyone scores
// about the same, the games may not show it.
import { MAX_SKILL, type Model } from '../../2048/bots/people/style.js';
import { CLASSIC, type Rules } from '../../2048/rules/rules.js';
import { Z_95 } from '../../core/rate.js';
import type { Scores, Trial } from './trials.js';

export interface ScoreRange {
  low: number;
  high: number;
}

/** A score that may be off by more than a factor of 2 either way is not known. */
const MOST_RATIO = 4;
const HALVINGS = 5;

export function isScoreKnown(range: ScoreRange | null): boolean {
  return range !== null && range.high <= MOST_RATIO * range.low;
}

/** The classic scores of the least and the most skill that could give these people's mean score under `rules`. */
export async function classicRangeOf(
  { style, skill, classicScore }: Model & { classicScore: number },
  peopleMean: ScoreRange,
  rules: Rules,
  trial: Trial,
): Promise<ScoreRange> {
  const errorOf = ({ mean, spread, all }: Scores): number => (Z_95 * mean * spread) / Math.sqrt(all.length);
  const isOutside = (scores: Scores): boolean =>
    scores.mean + errorOf(scores) < peopleMean.low || scores.mean - errorOf(scores) > peopleMean.high;
  const isRuledOut = async (root: number): Promise<boolean> =>
    isOutside(await trial({ style, skill: Math.min(MAX_SKILL, root * root) }, rules, isOutside));

  /** Bisects on the skill's square root, as `matchSkill` does. */
  async function scoreToward(limit: number): Promise<number> {
    let [inside, outside] = [Math.sqrt(skill), Math.sqrt(limit)];
    for (let step = 0; step < HALVINGS; step++) {
      const middle = (inside + outside) / 2;
      if (await isRuledOut(middle)) outside = middle;
      else inside = middle;
    }
    return Math.round((await trial({ style, skill: Math.min(MAX_SKILL, outside * outside) }, CLASSIC)).mean);
  }
  const ends = [await scoreToward(0), await scoreToward(MAX_SKILL), classicScore];
  return { low: Math.min(...ends), high: Math.max(...ends) };
}
