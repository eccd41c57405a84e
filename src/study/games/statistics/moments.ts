import { Z_95 } from '../../../core/rate.js';

/** Exact sums of whole numbers, so the order of merging does not matter. They may pass 2^53, so they are text. */
export interface Moments {
  count: number;
  sum: string;
  squares: string;
}

/** A mean with its 95% interval, whose ends are null if there is only one value. */
export interface Mean {
  mean: number;
  low: number | null;
  high: number | null;
}

export const NO_MOMENTS: Moments = { count: 0, sum: '0', squares: '0' };

/** Adds in doubles for as long as that is exact. */
export class MomentsCounter {
  /** The count, the sum and the squares. */
  private readonly small = new Float64Array(3);
  private bigSum = 0n;
  private bigSquares = 0n;

  add(value: number): void {
    const { small } = this;
    const squares = small[2] + value * value;
    small[0]++;
    if (squares > Number.MAX_SAFE_INTEGER) this.carry(value);
    else {
      small[1] += value;
      small[2] = squares;
    }
  }

  addAll(values: Float64Array, from: number, count: number): void {
    let sum = this.small[1];
    let squares = this.small[2];
    for (let at = from; at < from + count; at++) {
      sum += values[at];
      squares += values[at] * values[at];
    }
    if (squares <= Number.MAX_SAFE_INTEGER) this.small.set([this.small[0] + count, sum, squares]);
    else for (let at = from; at < from + count; at++) this.add(values[at]);
  }

  moments(): Moments {
    this.carry(0);
    return { count: this.small[0], sum: String(this.bigSum), squares: String(this.bigSquares) };
  }

  private carry(value: number): void {
    this.bigSum += BigInt(this.small[1]) + BigInt(value);
    this.bigSquares += BigInt(this.small[2]) + BigInt(value) ** 2n;
    this.small.fill(0, 1);
  }
}

export function mergeMoments(a: Moments, b: Moments): Moments {
  return {
    count: a.count + b.count,
    sum: String(BigInt(a.sum) + BigInt(b.sum)),
    squares: String(BigInt(a.squares) + BigInt(b.squares)),
  };
}

export function isMoments(data: Moments): boolean {
  return (
    Number.isSafeInteger(data?.count) &&
    data.count >= 0 &&
    [data.sum, data.squares].every((total) => typeof total === 'string' && /^\d+$/.test(total))
  );
}

/** The sample's standard deviation. */
export function deviationOf({ count, sum, squares }: Moments): number | null {
  if (count < 2) return null;
  return Math.sqrt(Number(BigInt(count) * BigInt(squares) - BigInt(sum) ** 2n) / count / (count - 1));
}

/** Needs at least one value. */
export function meanOf(moments: Moments): Mean {
  const mean = Number(moments.sum) / moments.count;
  const deviation = deviationOf(moments);
  if (deviation === null) return { mean, low: null, high: null };
  const margin = (studentQuantile(moments.count - 1) * deviation) / Math.sqrt(moments.count);
  return { mean, low: Math.max(0, mean - margin), high: mean + margin };
}

/** The 97.5% point of Student's t: tabulated, then by the series of Abramowitz and Stegun 26.7.5. */
function studentQuantile(freedom: number): number {
  const tabulated = [12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004, 2.262157];
  if (freedom <= tabulated.length) return tabulated[freedom - 1];
  const z2 = Z_95 * Z_95;
  const terms = [
    (z2 + 1) / 4,
    ((5 * z2 + 16) * z2 + 3) / 96,
    (((3 * z2 + 19) * z2 + 17) * z2 - 15) / 384,
    ((((79 * z2 + 776) * z2 + 1482) * z2 - 1920) * z2 - 945) / 92160,
  ];
  return Z_95 * (1 + terms.reduceRight((rest, term) => (term + rest) / freedom, 0));
}

/** An interval from fewer games may be narrow by luck. */
export const FEWEST_FIRM_GAMES = 30;
