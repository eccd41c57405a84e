import { checkObject, checkWhole, InputError } from '../core/input-error.js';
import { checkSeed, drawSeed, streamRandom } from '../core/random.js';
import { quoted } from '../core/wording.js';
import { between, oneOf } from './draws.js';
import type { Problem, Shape } from './problem.js';

export interface GenerateOptions {
  /** Default: drawn. */
  seed?: number;
  /** Default: any shape. A single test is never `high-score` unless that is asked for. */
  shape?: string;
  /** The largest side of a field. Default: the judge's limit. */
  maxSize?: number;
  /** Ten Drops only: puts spaces between the digits of a row. */
  spaced?: boolean;
}

export interface GeneratedTest {
  input: string;
  answer: string;
  shape: string;
  seed: number;
}

/** A test that is not made until it is needed, since a large one takes a megabyte. */
export interface PlannedTest<Test> {
  shape: string;
  side: number;
  make(): Test;
}

export const MAX_TESTS = 100_000;
/** The side at which a series starts. Most mistakes of either game have room to show on it. */
const FIRST_SIDE = 4;
/** A heavy shape is used in one round out of this many. */
const HEAVY_ROUNDS = 8;
/** The random stream that picks shapes and sides. The tests themselves use the streams from 0 up. */
const CHOICE_STREAM = 2 ** 31;

export function generateTest<Test>(problem: Problem<Test>, options: GenerateOptions = {}): GeneratedTest {
  const { seed, shapes, maxSize, plan } = planner(problem, checkObject(options));
  const random = streamRandom(seed, CHOICE_STREAM);
  const shape = oneOf(random, shapes);
  // The lesser of two draws, since small fields differ more from each other than large ones do.
  const side = Math.min(between(random, problem.minSide, maxSize), between(random, problem.minSide, maxSize));
  const input = problem.write(plan(shape, side, 0).make());
  return { input, answer: problem.answer(input), shape: shape.name, seed };
}

/**
 * Plans `count` tests that go round the shapes, small fields first. Sides grow by a steady factor up to the largest;
 * a `delay` above 1 keeps them small for longer. Without a count, there is one test for each shape.
 */
export function planTests<Test>(
  problem: Problem<Test>,
  givenCount: number | undefined,
  options: GenerateOptions,
  delay = 1,
): PlannedTest<Test>[] {
  const { seed, shapes, onceShapes, maxSize, plan } = planner(problem, options);
  const count = givenCount ?? problem.shapes.filter(({ oncePerSeries }) => !oncePerSeries).length;
  const random = streamRandom(seed, CHOICE_STREAM);
  const turns: Shape<Test>[] = [];
  for (let round = 0; turns.length < count; round++) {
    turns.push(...shapes.filter(({ heavy }) => !heavy || round % HEAVY_ROUNDS === 0));
  }
  const growing = Math.max(1, count - 1 - Math.min(shapes.length, Math.floor(count / 10)));
  const planned = turns.slice(0, count).map((shape, index) => {
    const share = Math.min(1, index / growing);
    const ceiling = Math.round(FIRST_SIDE * (maxSize / FIRST_SIDE) ** (share ** delay));
    const side = index >= growing ? maxSize : between(random, Math.ceil(0.7 * ceiling), ceiling);
    return plan(shape, side, index);
  });
  const series = planned.toSorted((a, b) => a.side - b.side);
  // A shape that comes once replaces a test at the start of the second round, so that a stress run meets it early.
  for (const [at, shape] of onceShapes.entries()) {
    const index = shapes.length + at;
    if (index < count) series[series.indexOf(planned[index])] = plan(shape, maxSize, index);
    else if (givenCount === undefined) series.push(plan(shape, maxSize, index));
  }
  return series;
}

/** Checks the options, and fills in their defaults. */
function planner<Test>(problem: Problem<Test>, options: GenerateOptions) {
  const { minSide, maxSide, spacing } = problem;
  const seed = checkSeed(options.seed ?? drawSeed());
  const maxSize = checkWhole(options.maxSize ?? maxSide, 'the largest size', minSide, maxSide);
  const isAnyShape = (options.shape ?? null) === null;
  const shapes = problem.shapes.filter(({ name, oncePerSeries }) =>
    isAnyShape ? !oncePerSeries : name === options.shape,
  );
  const onceShapes = problem.shapes.filter(({ oncePerSeries }) => isAnyShape && oncePerSeries);
  if (shapes.length === 0) {
    const names = problem.shapes.map(({ name }) => name).join(', ');
    throw new InputError(`there is no shape ${quoted(String(options.shape))}; the shapes are ${names}`);
  }
  if (options.spaced && !spacing) throw new InputError('only Ten Drops has rows that can be spaced');

  const plan = (shape: Shape<Test>, wanted: number, stream: number): PlannedTest<Test> => {
    const side = Math.min(maxSize, shape.mostSide ?? maxSide, Math.max(wanted, shape.leastSide ?? minSide));
    const make = (): Test => {
      const test = shape.make(streamRandom(seed, stream), side);
      return options.spaced && spacing ? spacing.set(test, true) : test;
    };
    return { shape: shape.name, side, make };
  };
  return { seed, shapes, onceShapes, maxSize, plan };
}
