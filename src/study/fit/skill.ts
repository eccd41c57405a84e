// Copying people's moves does not copy their results, so the skill is found by playing until the results match.
import { MAX_SKILL, type Style } from '../../2048/bots/people/style.js';
import type { Rules } from '../../2048/rules/rules.js';
import { Z_95 } from '../../core/rate.js';
import type { ScoreRange } from './classic-score.js';
import type { Ending } from './playtests.js';
import { type Scores, scoresOf, type Trial } from './trials.js';

interface SkillMatch {
  skill: number;
  /** The player's mean final score under the games' rules, and the people's. Null if no game was finished. */
  playerMean: number | null;
  peopleMean: (ScoreRange & { mean: number }) | null;
  /** The cap on moves in the trial games. */
  maxMoves: number;
}

/** At this skill the fitted weights count as they stand, so it is the skill that the recorded moves show. */
const SKILL_OF_THE_MOVES = 1;
const HALVINGS = 9;
/** A difference of this many standard errors shows that a skill is too high or too low. */
const CLEAR_ERRORS = 3;
/** Trial games stop at this multiple of the longest recorded one, since on a large field they might never end. */
const CAP_FACTOR = { finished: 10, unfinished: 2 };

/** `onStep` gets the share of the search that is done. */
export async function matchSkill(
  style: Style,
  endings: readonly Ending[],
  rules: Rules,
  trial: Trial,
  onStep: (share: number) => void,
): Promise<SkillMatch> {
  const unknownSkill = { skill: SKILL_OF_THE_MOVES, playerMean: null, peopleMean: null, maxMoves: rules.maxMoves };
  const longest = endings.reduce((most, { moves }) => Math.max(most, moves), 0);
  if (longest === 0) return unknownSkill;
  const finished = endings.filter(({ isFinished }) => isFinished).map(({ score }) => score);
  const maxMoves = longest * (finished.length > 0 ? CAP_FACTOR.finished : CAP_FACTOR.unfinished);
  const stoppedAt = scoresOf(endings.map(({ score }) => score)).mean;

  /** By how many of its standard errors the player's mean is too low. */
  function shortfallOf(scores: Scores): number {
    const error = (scores.mean * scores.spread) / Math.sqrt(scores.all.length) || Number.MIN_VALUE;
    if (finished.length === 0) return (stoppedAt - scores.mean) / error;
    // An unfinished game's estimate moves with the player's mean, so the gap is scaled to the finished games.
    return ((meanFinalScore(endings, scores) - scores.mean) * endings.length) / finished.length / error;
  }
  const tryOut = (skill: number): Promise<Scores> =>
    trial({ style, skill }, { ...rules, maxMoves }, (scores) => Math.abs(shortfallOf(scores)) > CLEAR_ERRORS);

  /** Bisects on the skill's square root, since scores change fastest near 0. Returns the last skill tried. */
  async function bisect(least: number): Promise<{ skill: number; scores: Scores }> {
    let [low, high] = [Math.sqrt(least), Math.sqrt(MAX_SKILL)];
    for (let step = 1; ; step++) {
      const middle = (low + high) / 2;
      const skill = Number((middle * middle).toPrecision(4));
      const scores = await tryOut(skill);
      const shortfall = shortfallOf(scores);
      if (Math.abs(shortfall) <= 1 || step === HALVINGS) return { skill, scores };
      if (shortfall > 0) low = middle;
      else high = middle;
      onStep(step / HALVINGS);
    }
  }

  // Unfinished games alone only show that these people get at least so far.
  if (finished.length === 0 && shortfallOf(await tryOut(SKILL_OF_THE_MOVES)) <= 1) return unknownSkill;
  const { skill, scores } = await bisect(finished.length > 0 ? 0 : SKILL_OF_THE_MOVES);
  if (finished.length === 0) return { ...unknownSkill, skill };

  // A few games estimate their own spread poorly, so the simulated player's spread is the lower limit.
  const factor = 1 + (Z_95 * Math.max(scores.spread, scoresOf(finished).spread)) / Math.sqrt(finished.length);
  const mean = meanFinalScore(endings, scores);
  return { skill, playerMean: scores.mean, peopleMean: { mean, low: mean / factor, high: mean * factor }, maxMoves };
}

/** As Buckley and James do, an unfinished game counts as the mean of the player's games that got further. */
function meanFinalScore(endings: readonly Ending[], { all }: Scores): number {
  const finalScores = endings.map(({ score, isFinished }) => {
    const further = isFinished ? [] : all.filter((final) => final > score);
    return further.length > 0 ? scoresOf(further).mean : score;
  });
  return scoresOf(finalScores).mean;
}
