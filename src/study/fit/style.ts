// Conditional logistic regression with a mistake rate: the coefficients under which recorded choices are likeliest.
import { oddsOf } from '../../2048/bots/people/judgement.js';
import { FEATURE_COUNT } from '../../2048/bots/people/offsets.js';
import { MAX_SHARPNESS, type Style, styleOf } from '../../2048/bots/people/style.js';
import { STYLES } from '../../2048/bots/people/styles.js';
import { range, sum } from '../../core/lists.js';
import type { Choice } from './choices.js';
import { type Coefficients, coefficientsOf, FORESIGHT, MISTAKES, sharpnessOf } from './coefficients.js';

/** Some choices, each of which counts `weight` times. */
export interface Evidence {
  choices: readonly Choice[];
  weight?: number;
}

/** A normal prior around `centre`. */
export interface Prior {
  centre: Coefficients;
  /** That of each weight. */
  deviation: number;
  /** Whether the player may be far sharper or blunter than the centre, look ahead, and make mistakes. */
  anySkill: boolean;
}

/** The log-likelihood, its gradient, and the upper triangle of Fisher's information. */
interface Slope {
  value: number;
  gradient: Float64Array;
  information: Float64Array[];
}

/** Keeps a style fitted to a few moves near that of other people. */
export const PRIOR: Prior = { centre: coefficientsOf(STYLES.recorded), deviation: 0.4, anySkill: true };

const COUNT = MISTAKES + 1;
/** The prior's deviations where any skill is allowed. That of the sharpness is a multiple of the centre's. */
const SKILL_DEVIATIONS = { sharpness: 4, foresight: 50, mistakes: 0.3 };
/** Foresight and mistakes are kept only if they are this many standard errors above 0. */
const CLEAR_ERRORS = 2.5;
/** No move is taken to be impossible. */
const FEWEST_MISTAKES = 1e-6;
/** From a rate of 0, the first steps would be very short. */
const FIRST_MISTAKES = 0.02;
const MOST_STEPS = 40;
/** The search ends when a step is expected to add less than this to the log-likelihood. */
const LEAST_GAIN = 0.05;
/** The precision that holds a coefficient at 0. */
const PINNED = 1e15;

/** The style alone, as of a player at skill 1. */
export function* fitStyle(evidence: readonly Evidence[], style: Style, deviation: number): Generator<void, Style> {
  const weights = yield* fitCoefficients(evidence, { centre: coefficientsOf(style), deviation, anySkill: false });
  return styleOf(weights.map((weight) => Number(weight.toFixed(3))));
}

/** By Fisher scoring from `start`. A step that makes the choices less likely is halved. */
export function* fitCoefficients(
  evidence: readonly Evidence[],
  prior: Prior,
  start = prior.centre,
): Generator<void, Coefficients> {
  let free = prior.anySkill ? [FORESIGHT, MISTAKES] : [];
  let here = start.with(MISTAKES, prior.anySkill ? Math.max(start[MISTAKES], FIRST_MISTAKES) : 0);
  let slope = yield* slopeAt(here, evidence);
  for (let steps = 0, length = 1; steps < MOST_STEPS; steps++) {
    const precision = precisionOf(prior, sharpnessOf(here));
    const pullAt = (point: Coefficients): number[] => precision.map((row) => dot(row, minus(prior.centre, point)));
    const penaltyAt = (point: Coefficients): number => dot(pullAt(point), minus(prior.centre, point)) / 2;
    const gradient = pullAt(here).map((pull, at) => pull + slope.gradient[at]);
    const curvature = precision.map((row, at) => row.map((value, column) => value + slope.information[at][column]));
    const step = boundedStep(here, curvature, gradient, free);
    const next = here.map((value, at) => value + length * step[at]);
    const isPinnedOff = [FORESIGHT, MISTAKES].some((at) => !free.includes(at) && here[at] > 0);
    if (!isPinnedOff && (length * dot(step, gradient)) / 2 < LEAST_GAIN) {
      const errorOf = (at: number): number =>
        Math.sqrt(
          solve(
            curvature,
            here.map((_, row) => Number(row === at)),
          )[at],
        );
      const unclear = free.filter((at) => next[at] > 0 && next[at] < CLEAR_ERRORS * errorOf(at));
      if (unclear.length === 0) return next;
      [free, length] = [free.filter((at) => next[at] > 0 && !unclear.includes(at)), 1];
      continue;
    }
    const nextSlope = yield* slopeAt(next, evidence);
    if (!isPinnedOff && nextSlope.value - penaltyAt(next) < slope.value - penaltyAt(here)) length /= 2;
    else [here, slope, length] = [next, nextSlope, Math.min(1, 2 * length)];
  }
  return here;
}

export function logLikelihood(coefficients: Coefficients, choices: readonly Choice[]): number {
  const mistakes = Math.max(coefficients[MISTAKES], FEWEST_MISTAKES);
  let total = 0;
  for (const choice of choices) {
    weigh(choice, coefficients);
    total += Math.log((1 - mistakes) * chances[choice.played] + mistakes / choice.legal.length);
  }
  return total;
}

export function favouriteOf(coefficients: Coefficients, choice: Choice): number {
  weigh(choice, coefficients);
  return choice.legal.reduce((best, move) => (chances[move] > chances[best] ? move : best));
}

/** Pearson's statistic for how often each key was played, against how often the coefficients expect it. */
export function keyBiasOf(coefficients: Coefficients, choices: readonly Choice[]): number {
  const mistakes = coefficients[MISTAKES];
  const keys = range(0, 4).map(() => ({ surplus: 0, variance: 1 }));
  for (const choice of choices) {
    weigh(choice, coefficients);
    for (const move of choice.legal) {
      const chance = (1 - mistakes) * chances[move] + mistakes / choice.legal.length;
      keys[move].surplus += Number(move === choice.played) - chance;
      keys[move].variance += chance * (1 - chance);
    }
  }
  return sum(keys.map(({ surplus, variance }) => surplus ** 2 / variance));
}

/** The weights of a sharp player are all larger, and so is their deviation. Along the centre it is wider still. */
function precisionOf({ centre, deviation, anySkill }: Prior, sharpness: number): number[][] {
  const across = (deviation * (anySkill ? Math.min(Math.max(1, sharpness), MAX_SHARPNESS) : 1)) ** -2;
  const weights = centre.slice(0, FEATURE_COUNT);
  const squares = dot(weights, weights);
  const along = anySkill && squares > 0 ? (SKILL_DEVIATIONS.sharpness ** -2 / squares - across) / squares : 0;
  const diagonal = [...weights.map(() => across), SKILL_DEVIATIONS.foresight ** -2, SKILL_DEVIATIONS.mistakes ** -2];
  return diagonal.map((own, row) =>
    diagonal.map((_, column) => (row === column ? own : 0) + along * (weights[row] ?? 0) * (weights[column] ?? 0)),
  );
}

/** Newton's step, except that it takes foresight or mistakes to 0 if they are not free or would fall below. */
function boundedStep(here: Coefficients, curvature: number[][], gradient: number[], free: number[]): number[] {
  const pinned = [FORESIGHT, MISTAKES].filter((at) => !free.includes(at));
  const step = solve(
    curvature.map((row, at) => (pinned.includes(at) ? row.with(at, PINNED) : row)),
    gradient.map((slope, at) => (pinned.includes(at) ? -PINNED * here[at] : slope)),
  );
  const below = free.find((at) => here[at] + step[at] < 0);
  if (below !== undefined) return boundedStep(here, curvature, gradient, free.toSpliced(free.indexOf(below), 1));
  for (const at of pinned) step[at] = -here[at];
  // At a mistake rate of 1 the other coefficients would have no effect.
  const room = (1 - here[MISTAKES]) / 2;
  return step[MISTAKES] > room ? step.map((change) => (change * room) / step[MISTAKES]) : step;
}

/** The chance of each move of the choice last weighed, mistakes aside. */
const chances = new Float64Array(4);
const expected = new Float64Array(COUNT);
const change = new Float64Array(COUNT);

function weigh({ legal, features }: Choice, coefficients: Coefficients): void {
  let best = -Infinity;
  for (const move of legal) {
    let rating = 0;
    for (let at = 0; at <= FORESIGHT; at++) rating += coefficients[at] * features[4 * at + move];
    chances[move] = rating;
    best = Math.max(best, rating);
  }
  let total = 0;
  for (const move of legal) {
    chances[move] = oddsOf(chances[move] - best);
    total += chances[move];
  }
  for (const move of legal) chances[move] /= total;
}

function* slopeAt(coefficients: Coefficients, evidence: readonly Evidence[]): Generator<void, Slope> {
  const zeros = (): Float64Array => new Float64Array(COUNT);
  const slope = { value: 0, gradient: zeros(), information: coefficients.map(zeros) };
  for (const { choices, weight = 1 } of evidence) {
    for (const choice of choices) addChoice(choice, weight, coefficients, slope);
    yield;
  }
  return slope;
}

function addChoice(choice: Choice, times: number, coefficients: Coefficients, slope: Slope): void {
  const { legal, played, features } = choice;
  const mistakes = Math.max(coefficients[MISTAKES], FEWEST_MISTAKES);
  weigh(choice, coefficients);
  expected.fill(0);
  for (const move of legal)
    for (let at = 0; at <= FORESIGHT; at++) expected[at] += chances[move] * features[4 * at + move];
  for (const move of legal) {
    const intended = (1 - mistakes) * chances[move];
    const chance = intended + mistakes / legal.length;
    // `change` is the gradient of this move's chance.
    for (let at = 0; at <= FORESIGHT; at++) change[at] = intended * (features[4 * at + move] - expected[at]);
    change[MISTAKES] = 1 / legal.length - chances[move];
    for (let row = 0; row < COUNT; row++) {
      const factor = (times * change[row]) / chance;
      const line = slope.information[row];
      if (move === played) slope.gradient[row] += factor;
      for (let column = row; column < COUNT; column++) line[column] += factor * change[column];
    }
    if (move === played) slope.value += times * Math.log(chance);
  }
}

/** Gaussian elimination on the upper triangle of a positive definite matrix, which needs no pivoting. */
function solve(given: readonly number[][], right: readonly number[]): number[] {
  const [matrix, values] = [given.map((row) => [...row]), [...right]];
  for (let pivot = 0; pivot < COUNT; pivot++) {
    for (let row = pivot + 1; row < COUNT; row++) {
      const factor = matrix[pivot][row] / matrix[pivot][pivot];
      for (let column = row; column < COUNT; column++) matrix[row][column] -= factor * matrix[pivot][column];
      values[row] -= factor * values[pivot];
    }
  }
  for (let row = COUNT - 1; row >= 0; row--) {
    for (let column = row + 1; column < COUNT; column++) values[row] -= matrix[row][column] * values[column];
    values[row] /= matrix[row][row];
  }
  return values;
}

function dot(one: readonly number[], other: readonly number[]): number {
  return sum(one.map((value, at) => value * other[at]));
}

function minus(one: readonly number[], other: readonly number[]): number[] {
  return one.map((value, at) => value - other[at]);
}
