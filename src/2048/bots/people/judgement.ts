import instantiate from 'kernel:judgement';
import type { Rules } from '../../rules/rules.js';
import { excessRank } from '../search/measures.js';
import type { Expectimax } from '../search/search.js';
import { squeeze } from '../search/squeeze.js';
import { FEATURE_COUNT } from './offsets.js';
import { foresightOf, isCrowded, type Model, sharpenedWeights } from './style.js';

/** Each call depends only on the ranks, in row order. A returned array is valid until the next call to any judge. */
export interface Judge {
  /** For each move of KEYS, the logarithm of its odds; -Infinity for one that changes nothing. */
  rate(ranks: Uint8Array): Float64Array;
  /** Four values for each feature, one for each move of KEYS. */
  features(ranks: Uint8Array): Float32Array;
  /** Picks a move by `share`, a random number from 0 up to 1. The field must have a legal move. */
  choose(ranks: Uint8Array, share: number): number;
}

/** A larger field is judged without most of its empty lines. */
const MAX_UNSQUEEZED_CELLS = 1024;

/** All judges of a thread share one instance of the kernel, since each instance reserves much address space. */
class SharedKernel {
  readonly kernel = instantiate();
  /** The weights that are now in the kernel's memory. */
  private weights: readonly number[] | undefined;
  input!: Uint8Array;
  features!: Float32Array;
  ratings!: Float64Array;

  constructor() {
    this.prepare([], 0);
  }

  prepare(weights: readonly number[], cells: number): void {
    if (weights === this.weights) return;
    const { kernel } = this;
    const input = kernel.reserve(cells);
    // Making room may have replaced the buffer.
    const { buffer } = kernel.memory;
    this.input = new Uint8Array(buffer, input, cells);
    this.features = new Float32Array(buffer, kernel.FEATURES.value, 4 * FEATURE_COUNT);
    this.ratings = new Float64Array(buffer, kernel.RATINGS.value, 4);
    new Float64Array(buffer, kernel.WEIGHTS.value, FEATURE_COUNT).set(weights);
    this.weights = weights;
  }
}

let instance: SharedKernel | undefined;

function sharedKernel(): SharedKernel {
  instance ??= new SharedKernel();
  return instance;
}

/** The ratings of judge.ts, from a kernel that measures the four moves at once. Only for the basic rules. */
export function tunedJudge(model: Model, rules: Rules, search?: Expectimax): Judge {
  const { size } = rules;
  const shared = sharedKernel();
  const { rate, tileCount, applySearch, draw } = shared.kernel;
  const weights = sharpenedWeights(model);
  const foresight = foresightOf(model.skill);
  const cells = size.rows * size.columns;
  const excess = excessRank(rules);

  function judge(ranks: Uint8Array): SharedKernel {
    shared.prepare(weights, cells);
    let judged = size;
    if (cells > MAX_UNSQUEEZED_CELLS) judged = squeeze(ranks, size, shared.input);
    else shared.input.set(ranks);
    const legal = rate(judged.rows, judged.columns, excess);
    const hasChoice = (legal & (legal - 1)) !== 0;
    if (search && hasChoice && isCrowded(cells - tileCount(), rules)) {
      const values = search.values(ranks);
      applySearch(foresight, values[0], values[1], values[2], values[3]);
    }
    return shared;
  }

  return {
    rate: (ranks) => judge(ranks).ratings,
    features: (ranks) => judge(ranks).features,
    choose(ranks, share) {
      judge(ranks);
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
