// How badly a candidate would follow the levels before it, by the rules that a level designer goes by. A penalty of 1 is
// a matter of taste, whereas LAST_RESORT is accepted only where nothing else has the win rate.
import { parseSize } from '../../2048/rules/size.js';
import { sum } from '../../core/lists.js';
import type { LevelSettings } from './campaign.js';
import { type Candidate, missOf } from './candidate.js';
import { ELEMENTS, elementsOf } from './elements.js';
import type { Plan } from './plan.js';

type Penalty<T> = (next: T) => number;

const LAST_RESORT = 80;
/** Where every candidate is unfair, the other rules still have a say. */
const MOST_UNFAIRNESS = 40;
/** The amounts that have the penalty 1. Those that are shares of the games count by their squares. */
const SLIGHT = { miss: 0.004, outOfMoves: 0.09, gain: 0.02, lackOfLead: 0.035, styleGap: 0.035, gamesToPlay: 600 };
/** How much more often a stronger player should win. */
const CLEAR_LEAD = { shareOfLosses: 0.4, most: 0.22 };
/** The elements are introduced within this share of the levels. */
const TUTORIAL_SHARE = 0.2;
/** The penalty for sharing each trait with the level before. It shrinks with the distance between the levels. */
const TRAITS: [penalty: number, traitOf: (settings: LevelSettings) => unknown][] = [
  [8, fieldOf],
  [2, ({ size }) => size],
  [2, kindOf],
  [2.5, ({ goalScore }) => !goalScore],
  [3, ({ moveLimit }) => !moveLimit],
  [1.5, ({ goal, goalScore }) => goal ?? goalScore],
  [3, ({ goal, goalScore, moveLimit }) => `${goal ?? goalScore} ${moveLimit}`],
];

/** The penalty is Infinity for a candidate that cannot come next. */
export function penaltyAfter(earlier: readonly LevelSettings[], plan: Plan): Penalty<Candidate> {
  const { targets } = plan;
  const [teaching, sameness] = [teachingPenalty(earlier, targets.length), samenessPenalty(earlier)];
  return (candidate) =>
    sum([
      squared(missOf(candidate, targets[earlier.length]) / SLIGHT.miss),
      candidate.gamesNeeded / plan.effort / SLIGHT.gamesToPlay,
      unfairnessPenalty(candidate),
      teaching(candidate.settings),
      sameness(candidate.settings),
      tastePenalty(candidate, earlier.length / targets.length, plan),
    ]);
}

/** Skill should decide a level, and neither luck nor the player's style. */
function unfairnessPenalty({ settings, winRate, survival, unlimitedRate, skillGap, styleGap }: Candidate): number {
  const lead = Math.min(CLEAR_LEAD.most, CLEAR_LEAD.shareOfLosses * (1 - winRate));
  const shares = [Math.max(0, lead - skillGap) / SLIGHT.lackOfLead, styleGap / SLIGHT.styleGap];
  // A tight limit is met mostly by luck. A loose one may even help a simulated player, which would read as a mistake.
  if (settings.moveLimit)
    shares.push((survival - winRate) / SLIGHT.outOfMoves, Math.max(0, 1 + (winRate - unlimitedRate) / SLIGHT.gain));
  return Math.min(MOST_UNFAIRNESS, sum(shares.map(squared)));
}

/** The first level is plain. Each element is then met early and on its own, and walls come a few at a time. */
function teachingPenalty(earlier: readonly LevelSettings[], levels: number): Penalty<LevelSettings> {
  const met = new Set(earlier.flatMap(elementsOf));
  const mostWalls = Math.max(0, ...earlier.map(wallsIn));
  const due = Math.min(ELEMENTS.length, Math.ceil((ELEMENTS.length * earlier.length) / (TUTORIAL_SHARE * levels)));
  // An element that is not met on the easier half is left out, so each level without it is worse than the last.
  const urgency = 8 + (40 * earlier.length) / levels;
  return (next) => {
    const added = elementsOf(next).filter((element) => !met.has(element)).length;
    if (earlier.length === 0) return 3 * LAST_RESORT * (added + (next.walls || next.moveLimit ? 1 : 0));
    const manyWalls = 2 * Math.max(0, wallsIn(next) - mostWalls - 2);
    if (2 * earlier.length >= levels) return LAST_RESORT * added + manyWalls;
    const offSchedule = met.size < due ? (added > 0 ? 0 : urgency) : 3 * added;
    const distractions = added > 0 ? 4 * (elementsOf(next).length - added) : 0;
    return LAST_RESORT * Math.max(0, added - 1) + offSchedule + distractions + manyWalls;
  };
}

function samenessPenalty(earlier: readonly LevelSettings[]): Penalty<LevelSettings> {
  const penalties = TRAITS.map(([penalty, traitOf]) => {
    const byTrait = new Map<unknown, number>();
    for (const [at, trait] of earlier.map(traitOf).entries())
      byTrait.set(trait, (byTrait.get(trait) ?? 0) + penalty / (earlier.length - at));
    return (next: LevelSettings): number => byTrait.get(traitOf(next)) ?? 0;
  });
  // A pattern of walls is remembered for long, whereas an open field may soon come back.
  const patterns = new Set(earlier.filter(({ walls }) => walls).map(fieldOf));
  const ideas = earlier.map(ideaOf);
  // A score can be set finely enough for any win rate, and so would crowd the goal tiles out.
  const scoresInARow = earlier.length - 1 - earlier.findLastIndex(({ goalScore }) => !goalScore);
  return (next) => {
    const idea = ideaOf(next);
    if (idea === ideas.at(-1) || earlier.includes(next)) return Infinity;
    const repeats = 5 * ideas.filter((other) => other === idea).length + (patterns.has(fieldOf(next)) ? 20 : 0);
    const run = next.goalScore ? 6 * scoresInARow : 0;
    return repeats + run + sum(penalties.map((penaltyOf) => penaltyOf(next)));
  };
}

/** Levels start short and on a small square, and grow longer. Few walls and very round scores read best. */
function tastePenalty({ settings, minutes }: Candidate, progress: number, { wanted }: Plan): number {
  const [low, high] = wanted.minutes;
  const length = (minutes - low) / (high - low);
  const { rows, columns } = parseSize(settings.size);
  return sum([
    30 * Math.max(0, length - 0.35 - 1.5 * progress),
    8 * Math.max(0, 0.4 * progress - length),
    progress === 0 ? Math.max(rows, columns) + Math.abs(rows - columns) : 0,
    0.2 * wallsIn(settings),
    /^\d5?0*$/.test(String(settings.goalScore ?? 0)) ? 0 : 1,
  ]);
}

/** All of a level but its numbers. */
function ideaOf(settings: LevelSettings): string {
  return `${fieldOf(settings)} ${kindOf(settings)}`;
}

function kindOf({ goalScore, moveLimit }: LevelSettings): string {
  return `${goalScore ? 'score' : 'tile'} ${moveLimit ? 'limited' : 'unlimited'}`;
}

function fieldOf({ size, walls }: LevelSettings): string {
  return `${size} ${walls}`;
}

function wallsIn({ walls }: LevelSettings): number {
  return walls?.split(',').length ?? 0;
}

function squared(value: number): number {
  return value * value;
}
