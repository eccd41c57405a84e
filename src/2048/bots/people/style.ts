// A player is a style, which says what it likes in a move, and a skill, which says how surely it finds that move.
import * as at from './offsets.js';

const INDEXES = {
  heightPull: at.HEIGHT_PULL,
  valuePull: at.VALUE_PULL,
  retreat: at.RETREAT,
  drift: at.DRIFT,
  corner: at.CORNER,
  merges: at.MERGES,
  largestMerge: at.LARGEST_MERGE,
  largestPair: at.LARGEST_PAIR,
  steps: at.STEPS,
  roughness: at.ROUGHNESS,
  climb: at.CLIMB,
  disorder: at.DISORDER,
  movedTiles: at.MOVED_TILES,
  movedLines: at.MOVED_LINES,
  gappedLines: at.GAPPED_LINES,
};

export type Feature = keyof typeof INDEXES;
/** The weight of each feature of a move. */
export type Style = Record<Feature, number>;

export interface Model {
  style: Style;
  /** From 0, which plays at random, to MAX_SKILL. At 1 the style's weights count as they stand. */
  skill: number;
}

/** In the kernel's order. */
export const FEATURES = /* @__PURE__ */ (Object.keys(INDEXES) as Feature[]).sort((a, b) => INDEXES[a] - INDEXES[b]);
export const MAX_SKILL = 20;
export const MAX_WEIGHT = 1000;
/** A player this sharp all but always plays its favourite, so further skill has to come from looking ahead. */
const MAX_SHARPNESS = 8;

/** The factor on the style's weights. */
export function sharpnessOf(skill: number): number {
  return Math.min(skill, MAX_SHARPNESS);
}

/** The weight of the search. Scores grow about as its square root does. */
export function foresightOf(skill: number): number {
  const beyond = skill - sharpnessOf(skill);
  return beyond * beyond;
}

export function weightsOf(style: Style): number[] {
  return FEATURES.map((feature) => style[feature]);
}

export function styleOf(weights: ArrayLike<number>): Style {
  return Object.fromEntries(FEATURES.map((feature, index) => [feature, weights[index]])) as Style;
}
