// An n-tuple network: the points that are expected after a slide are a sum of weights, one for each feature.
import { InputError } from '../../../core/input-error.js';
import { createSharedMemory, type Memory } from '../../../core/kernel.js';
import { DOUBLING } from '../../rules/merge.js';
import { BASIC_RULES, checkUsesOnly, type Rules } from '../../rules/rules.js';
import { makeSize, type Size } from '../../rules/size.js';
import type { LearnedRules } from '../strategy.js';
import * as at from './offsets.js';
import { countWeights, featuresOf, type Layout } from './tuples.js';

/** A network can be posted to another thread, which then shares its weights. */
export interface Network extends Layout {
  /** The rules that it learned under. */
  rules: LearnedRules;
  /** The total over all its runs of learning. */
  movesLearned: number;
  /** 4, or LEARNING_WEIGHT_BYTES if it can learn. */
  weightBytes: number;
  memory: Memory;
  workspaces: { first: number; bytes: number };
  /** The index of this thread's workspace. No two running threads may have the same. */
  workspace: number;
}

/** Enough for the largest pool of threads and the main thread. An unused workspace costs only address space. */
const PLAYER_WORKSPACES = 1025;

/** Every weight starts at 0. `learners` is the number of threads that will learn; with none, it can only play. */
export function createNetwork(given: Rules, layout: Layout, learners = 0): Network {
  checkUsesOnly(given, BASIC_RULES, 'a network');
  const rules = { size: given.size, spawn: given.spawn, newTiles: given.newTiles };
  const isLearning = learners > 0;
  const weightBytes = isLearning ? at.LEARNING_WEIGHT_BYTES : 4;
  const workspaces = {
    first: wholePages(at.WEIGHTS + countWeights(layout) * weightBytes),
    bytes: wholePages(isLearning ? at.LEARNER_BYTES : at.PLAYER_BYTES),
  };
  const memory = createSharedMemory(workspaces.first + workspaces.bytes * (learners || PLAYER_WORKSPACES));
  const network = { ...layout, rules, movesLearned: 0, weightBytes, memory, workspaces, workspace: 0 };
  writeFeatures(network);
  return network;
}

export function checkField({ rules }: Network, size: Size, name: string): void {
  if (makeSize(size) === makeSize(rules.size)) return;
  throw new InputError(`the network ${name} is meant for a ${makeSize(rules.size)} field, not for ${makeSize(size)}`);
}

function writeFeatures({ memory: { buffer }, rules, groups, weightBytes }: Network): void {
  const levels = groups.map((group) => group.levels);
  const unusedRanks = DOUBLING.rankOf(rules.spawn[0].tile) - 1;
  new Uint8Array(buffer, at.LEVELS).set(levels);
  new Uint8Array(buffer, at.SKIPPED_RANKS).set(groups.map(({ skipped }) => unusedRanks + skipped));
  for (const [index, { cells, group, firstWeight }] of featuresOf(rules.size, { groups }).entries()) {
    const digits = Array.from({ length: at.MAX_TUPLE_CELLS }, (_, place) =>
      place < cells.length
        ? group * at.GROUP_BYTES + cells[place] * at.CELL_DIGITS_BYTES + (place % 3) * at.DIGIT_BYTES
        : at.NO_DIGIT,
    );
    const scales = ((levels[group] ** 3) << 16) | 1;
    new Int32Array(buffer, at.FEATURES + index * at.FEATURE_BYTES).set([
      ...digits,
      at.WEIGHTS + weightBytes * firstWeight,
      scales,
    ]);
  }
}

/** Rounds up to whole pages, so that no two threads write to one cache line. */
function wholePages(bytes: number): number {
  return Math.ceil(bytes / 4096) * 4096;
}
