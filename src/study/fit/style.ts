// Conditional logistic regression: the style under which recorded choices are likeliest, by Newton's method.
import { oddsOf } from '../../2048/bots/people/judgement.js';
import { FEATURE_COUNT } from '../../2048/bots/people/offsets.js';
import { type Style, styleOf, weightsOf } from '../../2048/bots/people/style.js';
import { STYLES } from '../../2048/bots/people/styles.js';
import type { Choice } from './choices.js';

/** Some choices, each of which counts `weight` times. */
interface Evidence {
  choices: readonly Choice[];
  weight: number;
}

/** Each weight has a normal prior, centred on its value in `style`. */
interface Prior {
  style: Style;
  deviation: number;
}

/** Keeps a style fitted to a few moves near that of other people. */
export const PRIOR: Prior = { style: STYLES.recorded, deviation: 0.25 };

const MOST_STEPS = 50;
/** Far from the maximum, a full Newton step may overshoot. */
const LONGEST_STEP = 1;
const DECIMALS = 3;
const SHORTEST_STEP = 1e-4;

export function* fitStyle(evidence: readonly Evidence[], prior: Prior): Generator<void, Style> {
  const usual = weightsOf(prior.style);
  const precision = 1 / (prior.deviation * prior.deviation);
  const weights = usual.map(() => 0);
  for (let steps = 0, length = Infinity; steps < MOST_STEPS && length > SHORTEST_STEP; steps++) {
    const gradient = usual.map((weight, at) => precision * (weight - weights[at]));
    const curvature = usual.map((_, row) => Float64Array.from(usual, (_, column) => (row === column ? precision : 0)));
    for (const { choices, weight } of evidence) {
      for (const choice of choices) addChoice(choice, weight, weights, gradient, curvature);
      yield;
    }
    const step = solve(curvature, gradient);
    length = Math.max(...step.map(Math.abs));
    for (const [at, change] of step.entries()) weights[at] += change * Math.min(1, LONGEST_STEP / length);
  }
  return styleOf(weights.map((weight) => Number(weight.toFixed(DECIMALS))));
}

const chances = new Float64Array(4);
const surplus = new Float64Array(4 * FEATURE_COUNT);

/** Adds the slope of one choice's log-likelihood, and the upper triangle of its curvature. */
function addChoice(
  choice: Choice,
  times: number,
  weights: number[],
  gradient: number[],
  curvature: Float64Array[],
): void {
  const { legal, played, features } = choice;
  let best = -Infinity;
  for (const move of legal) {
    chances[move] = 0;
    for (let at = 0; at < FEATURE_COUNT; at++) chances[move] += weights[at] * features[4 * at + move];
    best = Math.max(best, chances[move]);
  }
  let total = 0;
  for (const move of legal) {
    chances[move] = oddsOf(chances[move] - best);
    total += chances[move];
  }
  for (let at = 0; at < FEATURE_COUNT; at++) {
    let expected = 0;
    for (const move of legal) expected += (chances[move] / total) * features[4 * at + move];
    for (const move of legal) surplus[4 * at + move] = features[4 * at + move] - expected;
    gradient[at] += times * surplus[4 * at + played];
  }
  for (const move of legal) {
    for (let row = 0; row < FEATURE_COUNT; row++) {
      const factor = times * (chances[move] / total) * surplus[4 * row + move];
      const line = curvature[row];
      for (let column = row; column < FEATURE_COUNT; column++) line[column] += factor * surplus[4 * column + move];
    }
  }
}

/** Gaussian elimination, in place, on the upper triangle of a positive definite matrix, which needs no pivoting. */
function solve(matrix: Float64Array[], values: number[]): number[] {
  const count = values.length;
  for (let pivot = 0; pivot < count; pivot++) {
    for (let row = pivot + 1; row < count; row++) {
      const factor = matrix[pivot][row] / matrix[pivot][pivot];
      for (let column = row; column < count; column++) matrix[row][column] -= factor * matrix[pivot][column];
      values[row] -= factor * values[pivot];
    }
  }
  for (let row = count - 1; row >= 0; row--) {
    for (let column = row + 1; column < count; column++) values[row] -= matrix[row][column] * values[column];
    values[row] /= matrix[row][row];
  }
  return values;
}
