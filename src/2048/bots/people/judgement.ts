import doubling from 'kernel:judgement';
import fibonacci from 'kernel:judgement-fibonacci';
import { createMemory } from '../../../core/kernel.js';
import { range } from '../../../core/lists.js';
import { DOUBLING, type MergeRule } from '../../rules/merge.js';
import { RANKS } from '../../rules/offsets.js';
import type { Rules } from '../../rules/rules.js';
import type { Expectimax } from '../search/create-search.js';
import { createWinRaiser, isHurried, type Progress } from '../search/hurry.js';
import { excessRank, heightOf } from '../search/measures.js';
import { squeeze } from '../search/squeeze.js';
import { FEATURE_COUNT } from './offsets.js';
import { crowdedCells, foresightOf, type Model, sharpenedWeights } from './style.js';

/** Each call depends only on its arguments. A returned array is valid until the next call to any judge. */
export interface Judge {
  /** For each move of KEYS, the logarithm of its odds; -Infinity for one that changes nothing. */
  rate(ranks: Uint8Array, progress?: Progress): Float64Array;
  /** Four values for each feature, one for each move of KEYS. */
  features(ranks: Uint8Array): Float32Array;
  /** Picks a move by `share`, a random number from 0 up to 1. The field must have a legal move. */
  choose(ranks: Uint8Array, share: number, progress?: Progress): number;
}

/** A larger field is judged without most of its empty lines. */
const MAX_UNSQUEEZED_CELLS = 1024;

type Kernel = ReturnType<typeof doubling>;

/**
 * All judges of a thread share one memory, since each memory reserves much address space. Even the kernels of different
 * merge rules can, because a judge writes all that it needs whenever it takes over from another.
 */
class SharedKernel {
  private readonly memory = createMemory();
  private readonly kernels: Partial<Record<MergeRule['name'], Kernel>> = {};
  /** The weights that are now in the memory. They also tell which judge ran last. */
  weights: readonly number[] | undefined;
  kernel!: Kernel;
  input!: Uint8Array;
  features!: Float32Array;
  ratings!: Float64Array;

  constructor() {
    this.prepare(DOUBLING, 0, [], []);
  }

  prepare({ name }: MergeRule, cells: number, weights: readonly number[], masses: readonly number[]): void {
    this.kernels[name] ??= { doubling, fibonacci }[name]({ env: { memory: this.memory } });
    const kernel = this.kernels[name];
    const input = kernel.reserve(cells);
    // Making room may have replaced the buffer.
    const { buffer } = this.memory;
    this.input = new Uint8Array(buffer, input, cells);
    this.features = new Float32Array(buffer, kernel.FEATURES.value, 4 * FEATURE_COUNT);
    this.ratings = new Float64Array(buffer, kernel.RATINGS.value, 4);
    new Float64Array(buffer, kernel.WEIGHTS.value).set(weights);
    new Float64Array(buffer, kernel.MASSES.value).set(masses);
    this.kernel = kernel;
    this.weights = weights;
  }
}

let instance: SharedKernel | undefined;

function sharedKernel(): SharedKernel {
  instance ??= new SharedKernel();
  return instance;
}

/** The ratings of judge.ts, from a kernel that measures the four moves at once. */
export function tunedJudge(model: Model, rules: Rules, search?: Expectimax): Judge {
  const { size, walls, merge } = rules;
  const shared = sharedKernel();
  shared.prepare(merge, 0, [], []);
  const { setShape, rate, tileCount, applySearch, draw } = shared.kernel;
  const masses = range(0, RANKS).flatMap((rank) => [heightOf(rank), merge.tileOf(rank)]);
  const [calmWeights, hurriedWeights] = [sharpenedWeights(model), sharpenedWeights(model, true)];
  const raiseWins = createWinRaiser(rules);
  const foresight = foresightOf(model.skill);
  const cells = size.rows * size.columns;
  const excess = excessRank(rules);

  function judge(ranks: Uint8Array, progress?: Progress): SharedKernel {
    const hurries = isHurried(progress, rules);
    const weights = hurries ? hurriedWeights : calmWeights;
    const takesOver = shared.weights !== weights;
    if (takesOver) shared.prepare(merge, cells, weights, masses);
    let judged = size;
    if (cells > MAX_UNSQUEEZED_CELLS) judged = squeeze(ranks, size, shared.input);
    else shared.input.set(ranks);
    if (takesOver || judged !== size) setShape(judged.rows, judged.columns);
    const legal = rate(excess);
    const hasChoice = (legal & (legal - 1)) !== 0;
    if (search && hasChoice && cells - walls.length - tileCount() <= crowdedCells(rules)) {
      const values = search.values(ranks, progress);
      applySearch(foresight, values[0], values[1], values[2], values[3]);
    }
    if (hurries) raiseWins(shared.ratings, ranks, progress.score);
    return shared;
  }

  return {
    rate: (ranks, progress) => judge(ranks, progress).ratings,
    features: (ranks) => judge(ranks).features,
    choose(ranks, share, progress) {
      judge(ranks, progress);
      return draw(share);
    },
  };
}

/** What `choose` picks where the moves have these ratings. */
export function drawMove(ratings: ArrayLike<number>, share: number): number {
  const shared = sharedKernel();
  shared.ratings.set(ratings);
  return shared.kernel.draw(share);
}

/** The odds of a move against the best one, from their difference in rating. Unlike `Math.exp`, it is portable. */
export function oddsOf(lead: number): number {
  return sharedKernel().kernel.oddsOf(lead);
}
