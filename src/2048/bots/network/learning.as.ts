// AssemblyScript. Temporal-difference learning of the values after a slide, with temporal coherence: a weight moves
// quickly while its errors agree in sign, and slowly once they cancel out.
import { ALL_LANES, bestMove, playStep, ratingOf } from './games.as';
import { nextWord } from './new-tiles.as';
import { ADDRESSES, FLOATS_BYTES, LANES, MEAN_ERROR, PATH, TARGETS } from './offsets';
import { cells, features, findAddresses, laneValue, rate, workspace } from './rating.as';

/** The share of a target that comes from later targets, and not from the next value. */
const LAMBDA: f32 = 0.5;
/** The running mean of the absolute errors covers about this many moves. */
const MEAN_ERROR_MOVES: f32 = 10_000;
/** Keeps a sum of absolute errors above 0, since it is a divisor. */
const LEAST_SIZE: f32 = 1e-20;

/**
 * Plays a few steps, and learns from them backward while their weights are still in the cache. `learningRate`, from 0
 * to 1, scales each weight's own rate.
 */
export function learnRound(steps: i32, newTiles: i32, learningRate: f32, favoursCorners: bool): void {
  const stepBytes = FLOATS_BYTES + LANES * cells;
  const path = workspace + PATH;
  for (let step = 0; step < steps; step++) playStep(path + step * stepBytes, newTiles, favoursCorners);
  rate(ALL_LANES);
  for (let lane = 0; lane < LANES; lane++) {
    const move = bestMove(lane);
    store<f32>(workspace + 4 * lane, move < 0 ? 0 : ratingOf(lane, move), TARGETS);
  }
  for (let step = steps - 1; step >= 0; step--) learnStep(path + step * stepBytes, learningRate);
}

function learnStep(step: i32, learningRate: f32): void {
  findAddresses(step + FLOATS_BYTES);
  for (let lane = 0; lane < LANES; lane++) {
    const points = load<f32>(step + 4 * lane);
    let earlierTarget: f32 = 0;
    if (points >= 0) {
      const target = load<f32>(workspace + 4 * lane, TARGETS);
      let value = inline.always(laneValue(lane));
      const error = inline.always(sampled(target - value));
      if (error !== 0) value += inline.always(correct(lane, error / <f32>features, learningRate));
      earlierTarget = points + LAMBDA * target + (1 - LAMBDA) * value;
    }
    store<f32>(workspace + 4 * lane, earlierTarget, TARGETS);
  }
}

/**
 * Rounds an error of less than the mean size at random, to 0 or to that size, so that it is right on average. Each
 * update takes its cache lines away from the other cores, and small errors are not worth that.
 */
function sampled(error: f32): f32 {
  const mean = load<f32>(workspace, MEAN_ERROR);
  store<f32>(workspace, mean + (abs(error) - mean) / MEAN_ERROR_MOVES, MEAN_ERROR);
  const chance = <f32>(inline.always(nextWord()) >> 8) / <f32>(1 << 24);
  return abs(error) > chance * mean ? copysign(max(abs(error), mean), error) : 0;
}

/**
 * Moves each of a lane's weights by up to `error`, four at a time, and returns their change in all. Threads take no
 * locks, so one may undo another's step. But a weight's two sums are stored as one, so its rate stays within 1.
 */
function correct(lane: i32, error: f32, learningRate: f32): f32 {
  const errors = f32x4.splat(error);
  const sizes = f32x4.splat(abs(error) + LEAST_SIZE);
  const highHalves = i32x4.splat(0xffff0000);
  // A sum has only 8 significant bits. It is rounded at random, or it would soon stop growing.
  const dither = i32x4.splat(inline.always(nextWord()) >> 16);
  const steps = f32x4.splat(error * learningRate);
  let changes = f32x4.splat(0);
  for (let at = workspace + ADDRESSES + 4 * lane, end = at + features * 4 * LANES; at < end; at += 16 * LANES) {
    const a = load<i32>(at);
    const b = load<i32>(at, 4 * LANES);
    const c = load<i32>(at, 8 * LANES);
    const d = load<i32>(at, 12 * LANES);
    const first = v128.load64_lane(b, v128.load64_zero(a), 1);
    const second = v128.load64_lane(d, v128.load64_zero(c), 1);
    const sums = v128.shuffle<f32>(first, second, 1, 3, 5, 7);
    const errorSums = f32x4.add(i32x4.shl(sums, 16), errors);
    const sizeSums = f32x4.add(v128.and(sums, highHalves), sizes);
    const change = f32x4.mul(f32x4.div(f32x4.abs(errorSums), sizeSums), steps);
    const weights = f32x4.add(v128.shuffle<f32>(first, second, 0, 2, 4, 6), change);
    const newSums = v128.or(
      i32x4.shr_u(i32x4.add(errorSums, dither), 16),
      v128.and(i32x4.add(sizeSums, dither), highHalves),
    );
    inline.always(storePair(a, b, v128.shuffle<f32>(weights, newSums, 0, 4, 1, 5)));
    inline.always(storePair(c, d, v128.shuffle<f32>(weights, newSums, 2, 6, 3, 7)));
    changes = f32x4.add(changes, change);
  }
  const halves = f32x4.add(changes, v128.shuffle<f32>(changes, changes, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

function storePair(first: i32, second: i32, pair: v128): void {
  v128.store64_lane(first, pair, 0);
  v128.store64_lane(second, pair, 1);
}
