// AssemblyScript. The `draw` of bots/people/judgement.as.ts for sixteen games, with a cheaper exponential.
// Where rounding could have changed the move, it draws none.
import { LANES } from '../../bots/search/slides.as';
import { DOUBTS, RATINGS, ROW_BYTES } from './ratings.as';

/** An f32 for each lane: its random number from 0 up to 1. */
export const SHARES = memory.data(ROW_BYTES, 16);
/** The result, an i32 for each lane: a direction, or -1. */
export const DRAWN = memory.data(ROW_BYTES, 16);

/** It covers the error of `oddsOf`, which is below 1e-5, and the rounding of the shares and the sums. */
const DOUBT: f32 = 2e-5;
const LOWEST_LEAD: f32 = -24;

export function drawMoves(): void {
  for (let at = 0; at < 4 * LANES; at += 16) {
    const left = v128.load(at, RATINGS);
    const right = v128.load(at, RATINGS + ROW_BYTES);
    const up = v128.load(at, RATINGS + 2 * ROW_BYTES);
    const down = v128.load(at, RATINGS + 3 * ROW_BYTES);
    const best = f32x4.pmax(f32x4.pmax(left, right), f32x4.pmax(up, down));
    const first = inline.always(oddsOf(f32x4.sub(left, best)));
    const second = f32x4.add(first, inline.always(oddsOf(f32x4.sub(right, best))));
    const third = f32x4.add(second, inline.always(oddsOf(f32x4.sub(up, best))));
    const total = f32x4.add(third, inline.always(oddsOf(f32x4.sub(down, best))));

    const share = v128.load(at, SHARES);
    const doubt = f32x4.add(v128.load(at, DOUBTS), f32x4.splat(DOUBT));
    const least = inline.always(boundsBelow(f32x4.mul(f32x4.sub(share, doubt), total), first, second, third));
    const most = inline.always(boundsBelow(f32x4.mul(f32x4.add(share, doubt), total), first, second, third));
    v128.store(at, v128.or(least, i32x4.ne(least, most)), DRAWN);
  }
}

function boundsBelow(mark: v128, first: v128, second: v128, third: v128): v128 {
  return i32x4.neg(i32x4.add(i32x4.add(f32x4.ge(mark, first), f32x4.ge(mark, second)), f32x4.ge(mark, third)));
}

/** e to the power of `lead`: a power of two, times six terms of the series for the rest, which is within ln(2) / 2. */
function oddsOf(lead: v128): v128 {
  const power = f32x4.pmax(lead, f32x4.splat(LOWEST_LEAD));
  const doublings = f32x4.nearest(f32x4.mul(power, f32x4.splat(<f32>Math.LOG2E)));
  const rest = f32x4.sub(power, f32x4.mul(doublings, f32x4.splat(<f32>Math.LN2)));
  let series = timesPlus(f32x4.splat(1.0 / 120), rest, 1.0 / 24);
  series = timesPlus(timesPlus(timesPlus(timesPlus(series, rest, 1.0 / 6), rest, 0.5), rest, 1), rest, 1);
  return i32x4.add(series, i32x4.shl(i32x4.trunc_sat_f32x4_s(doublings), 23));
}

function timesPlus(value: v128, factor: v128, addend: f32): v128 {
  return f32x4.add(f32x4.mul(value, factor), f32x4.splat(addend));
}
