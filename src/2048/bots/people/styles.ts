// The built-in styles, and the skill at which each reaches a given score.
import { LADDERS, RECORDED_STYLE } from './calibration.js';
import { SOURCE_LADDERS, SOURCE_STYLES } from './source-styles.js';
import { FEATURES, type Model, type Style, styleOf } from './style.js';

export const MIN_SCORE = 2000;
export const MAX_SCORE = 50_000;

export const INDIFFERENT = /* @__PURE__ */ styleOf(FEATURES.map(() => 0));

/** Ways to play that no recorded source shows, but that people may well have. */
export const MADE_UP_STYLES = {
  // It has no favourite edge, and lines up the merges to come.
  planner: {
    ...INDIFFERENT,
    merges: 0.3,
    largestMerge: 2,
    largestPair: 1.5,
    steps: 0.2,
    roughness: -0.6,
    disorder: -1.2,
  },
  // It takes the merges that are there.
  grabber: {
    ...INDIFFERENT,
    merges: 0.6,
    largestMerge: 4,
    largestPair: 0.5,
    heightPull: 0.3,
    roughness: -0.4,
    disorder: -1,
  },
  // It holds its corner and its edge before all else.
  keeper: {
    ...INDIFFERENT,
    corner: 3,
    retreat: -1.5,
    drift: -0.6,
    heightPull: 1,
    largestMerge: 1.5,
    largestPair: 0.8,
    roughness: -0.6,
    disorder: -0.9,
  },
} satisfies Record<string, Style>;

/** The first is fitted to all recorded people. The others show how much a result depends on the style. */
export const STYLES = { recorded: RECORDED_STYLE, ...MADE_UP_STYLES, ...SOURCE_STYLES };

export type StyleName = keyof typeof STYLES;
export const STYLE_NAMES = /* @__PURE__ */ Object.keys(STYLES) as StyleName[];

/** The player of this style whose mean final score on the classic game is `score`. */
export function modelScoring(score: number, name: StyleName): Model {
  const { skills, scores } = { ...LADDERS, ...SOURCE_LADDERS }[name];
  // Where scores level off they need not rise at every step, so this takes the first that is high enough.
  const high = scores.findIndex((scored) => scored >= score);
  const low = high - 1;
  const share = (score - scores[low]) / (scores[high] - scores[low]);
  return { style: STYLES[name], skill: skills[low] + share * (skills[high] - skills[low]) };
}
