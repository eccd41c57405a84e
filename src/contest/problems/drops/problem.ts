import type { Input } from '../../../core/text/chunks.js';
import { eachCase, makeAnswer, makeCases, parseCases } from '../../../drops/formats/cases.js';
import { replay } from '../../../drops/replay/replay.js';
import { type GeneratedTest, type GenerateOptions, generateTest } from '../../generate.js';
import type { Problem } from '../../problem.js';
import { PASSES, vary, weigh } from './passes.js';
import { SHAPES } from './shapes.js';
import { MAX_SIDE, MIN_SIDE, type Test } from './test.js';
import { validate } from './validate.js';

export const PROBLEM_DROPS: Problem<Test> = {
  minSide: MIN_SIDE,
  maxSide: MAX_SIDE,
  shapes: SHAPES,
  read: (bytes) => ({ cases: parseCases(bytes), spaced: hasSpacedRows(bytes) }),
  write: ({ cases, spaced }) => makeCases(cases, { spaced }),
  answer: (input) => Array.from(replay(input), makeAnswer).join('\n'),
  validate,
  passes: PASSES,
  vary,
  weigh,
  spacing: { isSpaced: ({ spaced }) => spaced, set: (test, spaced) => ({ ...test, spaced }) },
};

/** Makes a file of cases that the judge could give, with its answer. */
export function generate(options?: GenerateOptions): GeneratedTest {
  return generateTest(PROBLEM_DROPS, options);
}

/** The shapes that `generate` knows. */
export function shapes(): { name: string; description: string }[] {
  return SHAPES.map(({ name, description }) => ({ name, description }));
}

/** Goes by the first field with more than one cell: the last value of a spaced row is a single digit. */
function hasSpacedRows(input: Input): boolean {
  for (const cases of eachCase(input)) {
    if (cases.side > 1) return cases.records.lastValue().length === 1;
    while (cases.nextClicks());
  }
  return false;
}
