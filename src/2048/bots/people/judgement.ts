import instantiate from 'kernel:judgement';
import type { MoveSetting, Settings } from '../../settings.js';
import { rankOf } from '../../tiles.js';
import { createExpectimax } from '../search/search.js';
import { squeeze } from '../search/squeeze.js';
import { FEATURE_COUNT } from './offsets.js';
import { foresightOf, type Model, sharpnessOf, weightsOf } from './style.js';

/** Each call takes ranks in row order, and depends on nothing else. What it returns is valid until any judge's next. */
export interface Judge {
  /** For each move of KEYS, the logarithm of its odds; -Infinity for one that changes nothing. */
  rate(ranks: Uint8Array): Float64Array;
  /** Four values for each feature, one for each move of KEYS. */
  features(ranks: Uint8Array): Float32Array;
  /** The move that a share from 0 up to 1 picks, on a field that has a legal one. */
  choose(ranks: Uint8Array, share: number): number;
}

/** A larger field is judged without most of its empty lines. */
const MAX_UNSQUEEZED_CELLS = 1024;
/** A player looks ahead once two moves' new tiles would leave no more than this many empty cells. */
const CROWDED_CELLS = 8;

/** All judges of a thread take turns at one instance, since each reserves much address space. */
class Desk {
  readonly kernel = instantiate();
  /** Those that the kernel holds. */
  private weights: readonly number[] | undefined;
  input!: Uint8Array;
  features!: Float32Array;
  ratings!: Float64Array;

  constructor() {
    this.seat([], 0);
  }

  seat(weights: readonly number[], cells: number): void {
    if (weights === this.weights) return;
    const { kernel } = this;
    const input = kernel.reserve(cells);
    // Making room may have replaced the buffer.
    const { buffer } = kernel.memory;
    this.input = new Uint8Array(buffer, input, cells);
    this.features = new Float32Array(buffer, kernel.featuresAddress(), 4 * FEATURE_COUNT);
    this.ratings = new Float64Array(buffer, kernel.ratingsAddress(), 4);
    new Float64Array(buffer, kernel.weightsAddress(), FEATURE_COUNT).set(weights);
    this.weights = weights;
  }
}

let sharedDesk: Desk | undefined;

function openDesk(): Desk {
  sharedDesk ??= new Desk();
  return sharedDesk;
}

export function createJudge({ style, skill }: Model, settings: Pick<Settings, 'size' | MoveSetting>): Judge {
  const { size, spawn, newTiles } = settings;
  const desk = openDesk();
  const { rate, tileCount, heedSearch, draw } = desk.kernel;
  const weights = weightsOf(style).map((weight) => weight * sharpnessOf(skill));
  const foresight = foresightOf(skill);
  const cells = size.rows * size.columns;
  const excess = rankOf(spawn[0].tile) - 1;
  const crowd = cells - CROWDED_CELLS - 2 * newTiles;
  const search = foresight > 0 ? createExpectimax(size, spawn, 2, newTiles) : undefined;

  function judge(ranks: Uint8Array): Desk {
    desk.seat(weights, cells);
    let judged = size;
    if (cells > MAX_UNSQUEEZED_CELLS) judged = squeeze(ranks, size, desk.input);
    else desk.input.set(ranks);
    const legal = rate(judged.rows, judged.columns, excess);
    const hasChoice = (legal & (legal - 1)) !== 0;
    if (search && hasChoice && tileCount() >= crowd) {
      const values = search.values(ranks);
      heedSearch(foresight, values[0], values[1], values[2], values[3]);
    }
    return desk;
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
export function drawMove(ratings: readonly number[], share: number): number {
  const desk = openDesk();
  desk.ratings.set(ratings);
  return desk.kernel.draw(share);
}

/** The odds of a move against the best one, given its rating less that one's. Unlike `Math.exp`, it is the same anywhere. */
export function oddsOf(lead: number): number {
  return openDesk().kernel.oddsOf(lead);
}
