// An n-tuple network: the points that are expected after a slide are a sum of weights, one for each feature.
import { InputError } from '../../../core/input-error.js';
import { createSharedMemory, type Memory } from '../../../core/kernel.js';
import { makeSize, type Size } from '../../size.js';
import type { BotSettings } from '../strategy.js';
import * as at from './offsets.js';
import { countWeights, featuresOf, type Layout } from './tuples.js';

/** It can be posted to another thread, which then shares its weights. */
export interface Network extends Layout {
  /** Those that it learned under. */
  rules: BotSettings;
  /** In all its runs of learning. */
  movesLearned: number;
  isLearning: boolean;
  memory: Memory;
  seats: { first: number; bytes: number };
  /** The one that this thread works in. No other that runs may have the same. */
  seat: number;
}

/** For the largest pool of threads, and the one that starts it. A seat that is never taken costs only addresses. */
const PLAYER_SEATS = 1025;

/** With every weight at 0. Without `learners`, the threads that will learn in it, it can only play. */
export function createNetwork(rules: BotSettings, layout: Layout, learners = 0): Network {
  const isLearning = learners > 0;
  const weightsEnd = at.WEIGHTS + countWeights(layout) * (isLearning ? at.LEARNING_WEIGHT_BYTES : 4);
  const seats = { first: wholePages(weightsEnd), bytes: wholePages(isLearning ? at.LEARNER_BYTES : at.PLAYER_BYTES) };
  const memory = createSharedMemory(seats.first + seats.bytes * (learners || PLAYER_SEATS));
  writeFeatures(memory, rules.size, layout);
  return { ...layout, rules, movesLearned: 0, isLearning, memory, seats, seat: 0 };
}

export function checkField({ rules }: Network, size: Size, name: string): void {
  if (makeSize(size) === makeSize(rules.size)) return;
  throw new InputError(`the network ${name} is meant for a ${makeSize(rules.size)} field, not for ${makeSize(size)}`);
}

function writeFeatures({ buffer }: Memory, size: Size, layout: Layout): void {
  const levels = layout.groups.map((group) => group.levels);
  new Uint8Array(buffer, at.LEVELS).set(levels);
  for (const [index, { cells, group, firstWeight }] of featuresOf(size, layout).entries()) {
    const digits = Array.from({ length: at.MAX_TUPLE_CELLS }, (_, place) =>
      place < cells.length
        ? group * at.GROUP_BYTES + cells[place] * at.CELL_DIGITS_BYTES + (place % 3) * at.DIGIT_BYTES
        : at.NO_DIGIT,
    );
    const scales = ((levels[group] ** 3) << 16) | 1;
    new Int32Array(buffer, at.FEATURES + index * at.FEATURE_BYTES).set([
      ...digits,
      at.WEIGHTS + 4 * firstWeight,
      scales,
    ]);
  }
}

/** So that no two threads write to one cache line. */
function wholePages(bytes: number): number {
  return Math.ceil(bytes / 4096) * 4096;
}
