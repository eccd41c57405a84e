import { parseSession } from '../../../2048/formats/recordings/recording.js';
import { replay } from '../../../2048/replay/replay.js';
import { sizeOf } from '../../../2048/rules/size.js';
import { RecordReader } from '../../../core/text/records.js';
import { listOf } from '../../draws.js';
import { type GeneratedTest, type GenerateOptions, generateTest } from '../../generate.js';
import type { Problem } from '../../problem.js';
import { PASSES, vary, weigh } from './passes.js';
import { SHAPES } from './shapes.js';
import { MAX_SIDE, MIN_SIDE, type Test, writeTest } from './test.js';
import { validate } from './validate.js';

export const PROBLEM_2048: Problem<Test> = {
  minSide: MIN_SIDE,
  maxSide: MAX_SIDE,
  shapes: SHAPES,
  read: readTest,
  write: writeTest,
  answer: (input) => `${replay(input).score}\n`,
  validate,
  passes: PASSES,
  vary,
  weigh,
};

/** Makes a session that the judge could give, with its answer. */
export function generate(options?: Omit<GenerateOptions, 'spaced'>): GeneratedTest {
  return generateTest(PROBLEM_2048, options);
}

/** The shapes that `generate` knows. */
export function shapes(): { name: string; description: string }[] {
  return SHAPES.map(({ name, description }) => ({ name, description }));
}

function readTest(bytes: Uint8Array): Test {
  const { board, moves } = parseSession(bytes);
  // The session has been checked, so reading it again for the order of its starting tiles needs no checks.
  const records = new RecordReader(bytes);
  const nextRecord = (values: number): string[] => {
    records.nextRecord('');
    return listOf(values, () => records.word());
  };
  records.skipTitles();
  nextRecord(1);
  const tiles = listOf(Number(nextRecord(1)[0]), () => {
    const [value, row, column] = nextRecord(3).map(Number);
    return { value, row: row - 1, column: column - 1 };
  });
  return { size: sizeOf(board), tiles, moves };
}
