// A player is a style, which says what it likes in a move, and a skill, which says how surely it finds that move.

import type { Rules } from '../../rules/rules.js';
import { FEATURE_COUNT, FeatureIndex } from './offsets.js';

export type Feature = keyof typeof FeatureIndex;
/** The weight of each feature of a move. */
export type Style = Record<Feature, number>;

export interface Model {
  style: Style;
  /** From 0, which plays at random, to MAX_SKILL. At 1 the style's weights count as they stand. */
  skill: number;
}

/** In the kernel's order. */
export const FEATURES = /* @__PURE__ */ Array.from({ length: FEATURE_COUNT }, (_, at) => FeatureIndex[at] as Feature);
export const MAX_SKILL = 20;
export const MAX_WEIGHT = 1000;
/** At this sharpness a player nearly always plays its favourite, so further skill has to come from looking ahead. */
export const MAX_SHARPNESS = 8;

/** The depth of the search that a skilled player uses on a crowded field. */
export const LOOK_AHEAD = 2;
const CROWDED_CELLS = 8;

/** A field is crowded with so many empty cells or fewer, since the new tiles of two moves would leave few. */
export function crowdedCells({ newTiles }: Rules): number {
  return CROWDED_CELLS + 2 * newTiles;
}

export function sharpenedWeights({ style, skill }: Model, hurries = false): number[] {
  return weightsOf(hurries ? hurried(style) : style).map((weight) => weight * sharpnessOf(skill));
}

/** A player in a hurry gives up its corner, and lines up and takes large merges. This is made up, not fitted. */
function hurried(style: Style): Style {
  const homeless = { heightPull: 0, valuePull: 0, retreat: 0, drift: 0, corner: 0 };
  return { ...style, ...homeless, largestMerge: style.largestMerge + 6, largestPair: style.largestPair + 5 };
}

/** The factor on the style's weights. */
function sharpnessOf(skill: number): number {
  return Math.min(skill, MAX_SHARPNESS);
}

/** The weight of the search. Scores grow about as its square root does. */
export function foresightOf(skill: number): number {
  const beyond = skill - sharpnessOf(skill);
  return beyond * beyond;
}

export function skillWithForesight(foresight: number): number {
  return MAX_SHARPNESS + Math.sqrt(foresight);
}

export function weightsOf(style: Style): number[] {
  return FEATURES.map((feature) => style[feature]);
}

export function styleOf(weights: ArrayLike<number>): Style {
  return Object.fromEntries(FEATURES.map((feature, index) => [feature, weights[index]])) as Style;
}
