// How somebody plays, as the numbers of a regression: a weight for each feature, the foresight and the mistake rate.
import type { Habits } from '../../2048/bots/people/audience.js';
import { FEATURE_COUNT } from '../../2048/bots/people/offsets.js';
import {
  MAX_SHARPNESS,
  MAX_SKILL,
  MAX_WEIGHT,
  type Style,
  skillWithForesight,
  styleOf,
  weightsOf,
} from '../../2048/bots/people/style.js';
import { STYLES } from '../../2048/bots/people/styles.js';

export type Coefficients = number[];

export const FORESIGHT = FEATURE_COUNT;
export const MISTAKES = FEATURE_COUNT + 1;

/** Past this sharpness scores hardly rise, so a further shift also adds foresight. */
const PLATEAU = 3;
/** The root of the foresight, for each unit of shift past the plateau. Scores then rise about as fast as before it. */
const FORESIGHT_PER_SHIFT = 0.5;
const RECORDED_LENGTH = /* @__PURE__ */ Math.hypot(...weightsOf(STYLES.recorded));

export function coefficientsOf(style: Style): Coefficients {
  return [...weightsOf(style), 0, 0];
}

/** How large the weights are, where those of the recorded people count 1. */
export function sharpnessOf(coefficients: Coefficients): number {
  return Math.hypot(...coefficients.slice(0, FEATURE_COUNT)) / RECORDED_LENGTH;
}

/**
 * The player that the coefficients describe, made stronger by a positive `shift` and weaker by a negative one. A shift
 * of 1 makes it e times as sharp and its mistakes e times as rare, which about doubles a classic score.
 */
export function habitsOf(coefficients: Coefficients, shift = 0): Habits {
  const gain = Math.exp(shift);
  const before = Math.max(sharpnessOf(coefficients), 1e-6);
  const sharpness = Math.min(before * gain, Math.max(before, MAX_SHARPNESS));
  const pastPlateau = Math.log(Math.max(before * gain, PLATEAU) / Math.max(before, PLATEAU));
  const root = Math.max(0, Math.sqrt(coefficients[FORESIGHT] / before) + FORESIGHT_PER_SHIFT * pastPlateau);
  const skill = root > 0 ? skillWithForesight(sharpness * root * root) : Math.min(sharpness, MAX_SHARPNESS);
  const factor = sharpness / before / Math.min(skill, MAX_SHARPNESS);
  const weights = coefficients.slice(0, FEATURE_COUNT).map((weight) => rounded(factor * weight));
  return {
    skill: rounded(Math.min(skill, MAX_SKILL)),
    mistakes: rounded(Math.min(1, coefficients[MISTAKES] / gain)),
    style: styleOf(weights.map((weight) => Math.max(-MAX_WEIGHT, Math.min(MAX_WEIGHT, weight)))),
  };
}

function rounded(value: number): number {
  return Number(value.toFixed(4));
}
