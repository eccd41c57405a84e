// AssemblyScript. Temporal-difference learning of the values after a slide, with temporal coherence: a weight moves
// quickly while its errors agree in sign, and slowly once they cancel out.
import { ALL_LANES, bestMove, playStep, ratingOf } from './games.as';
import { ADDRESSES, FLOATS_BYTES, LANES, PATH, TARGETS, WEIGHTS } from './offsets';
import { cells, features, findAddresses, laneValue, rate, workspace } from './rating.as';

/** The share of a target that comes from later targets, and not from the next value. */
const LAMBDA: f32 = 0.5;
/** Keeps a sum of absolute errors above 0, since it is a divisor. */
const LEAST_SIZE: f32 = 1e-20;

/** Plays a few steps, and learns from them backward while their weights are still in the cache. */
export function learnRound(steps: i32, newTiles: i32, weights: i32): void {
  const stepBytes = FLOATS_BYTES + LANES * cells;
  const path = workspace + PATH;
  for (let step = 0; step < steps; step++) playStep(path + step * stepBytes, newTiles);
  rate(ALL_LANES);
  for (let lane = 0; lane < LANES; lane++) {
    const move = bestMove(lane);
    store<f32>(workspace + 4 * lane, move < 0 ? 0 : ratingOf(lane, move), TARGETS);
  }
  for (let step = steps - 1; step >= 0; step--) learnStep(path + step * stepBytes, 4 * weights - WEIGHTS);
}

/** The sums of the weight at an address lie at twice that, plus `sumsOffset`. */
function learnStep(step: i32, sumsOffset: i32): void {
  findAddresses(step + FLOATS_BYTES);
  for (let lane = 0; lane < LANES; lane++) {
    const points = load<f32>(step + 4 * lane);
    let earlierTarget: f32 = 0;
    if (points >= 0) {
      const target = load<f32>(workspace + 4 * lane, TARGETS);
      const value = inline.always(laneValue(lane));
      const change = inline.always(correct(lane, (target - value) / <f32>features, sumsOffset));
      earlierTarget = points + LAMBDA * target + (1 - LAMBDA) * (value + change);
    }
    store<f32>(workspace + 4 * lane, earlierTarget, TARGETS);
  }
}

/**
 * Moves each of a lane's weights by up to `error`, four at a time, and returns their change in all. Threads take no
 * locks, so one may undo another's step. But a weight's two sums are stored as one, so its rate stays within 1.
 */
function correct(lane: i32, error: f32, sumsOffset: i32): f32 {
  const size = abs(error) + LEAST_SIZE;
  const added = f32x4(error, size, error, size);
  const errors = f32x4.splat(error);
  let changes = f32x4.splat(0);
  for (let at = workspace + ADDRESSES + 4 * lane, end = at + features * 4 * LANES; at < end; at += 16 * LANES) {
    const a = load<i32>(at);
    const b = load<i32>(at, 4 * LANES);
    const c = load<i32>(at, 8 * LANES);
    const d = load<i32>(at, 12 * LANES);
    const first = inline.always(addToSums(2 * a + sumsOffset, 2 * b + sumsOffset, added));
    const second = inline.always(addToSums(2 * c + sumsOffset, 2 * d + sumsOffset, added));
    const rates = f32x4.div(
      f32x4.abs(v128.shuffle<f32>(first, second, 0, 2, 4, 6)),
      v128.shuffle<f32>(first, second, 1, 3, 5, 7),
    );
    const change = f32x4.mul(rates, errors);
    const before = v128.load32_lane(d, v128.load32_lane(c, v128.load32_lane(b, v128.load32_zero(a), 1), 2), 3);
    const after = f32x4.add(before, change);
    v128.store32_lane(a, after, 0);
    v128.store32_lane(b, after, 1);
    v128.store32_lane(c, after, 2);
    v128.store32_lane(d, after, 3);
    changes = f32x4.add(changes, change);
  }
  const halves = f32x4.add(changes, v128.shuffle<f32>(changes, changes, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

function addToSums(first: i32, second: i32, added: v128): v128 {
  const sums = f32x4.add(v128.load64_lane(second, v128.load64_zero(first), 1), added);
  v128.store64_lane(first, sums, 0);
  v128.store64_lane(second, sums, 1);
  return sums;
}
