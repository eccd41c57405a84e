import { deviationOf, isMoments, type Mean, type Moments, MomentsCounter, meanOf, mergeMoments } from './moments.js';

/**
 * Whole numbers from 0 up, summed exactly and counted in a histogram. Below 2048 each has its own bucket; above,
 * each doubling has 1,024. So a quantile is within 0.05%.
 */
export interface Distribution extends Moments {
  min: number;
  max: number;
  /** A bucket's index, its count, the next one's index and so on, in ascending order. */
  buckets: number[];
}

export interface Summary extends Mean {
  sd: number | null;
  min: number;
  p10: number;
  median: number;
  p90: number;
  max: number;
}

export const NO_DISTRIBUTION: Distribution = { count: 0, sum: '0', squares: '0', min: 0, max: 0, buckets: [] };
const PER_DOUBLING = 1024;

export class DistributionCounter {
  private readonly sums = new MomentsCounter();
  private counts = new Uint32Array(2 * PER_DOUBLING);
  private min = Number.POSITIVE_INFINITY;
  private max = 0;

  add(value: number): void {
    const bucket = bucketOf(value);
    if (bucket >= this.counts.length) {
      const grown = new Uint32Array(2 * bucket);
      grown.set(this.counts);
      this.counts = grown;
    }
    this.counts[bucket]++;
    this.sums.add(value);
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;
  }

  distribution(): Distribution {
    const moments = this.sums.moments();
    if (moments.count === 0) return NO_DISTRIBUTION;
    const buckets: number[] = [];
    for (let bucket = bucketOf(this.min), last = bucketOf(this.max); bucket <= last; bucket++) {
      if (this.counts[bucket] > 0) buckets.push(bucket, this.counts[bucket]);
    }
    return { ...moments, min: this.min, max: this.max, buckets };
  }
}

export function mergeDistributions(a: Distribution, b: Distribution): Distribution {
  if (a.count === 0 || b.count === 0) return a.count === 0 ? b : a;
  const buckets: number[] = [];
  for (let inA = 0, inB = 0; inA < a.buckets.length || inB < b.buckets.length; ) {
    const bucket = Math.min(a.buckets[inA] ?? Number.POSITIVE_INFINITY, b.buckets[inB] ?? Number.POSITIVE_INFINITY);
    let count = 0;
    for (; a.buckets[inA] === bucket; inA += 2) count += a.buckets[inA + 1];
    for (; b.buckets[inB] === bucket; inB += 2) count += b.buckets[inB + 1];
    buckets.push(bucket, count);
  }
  return { ...mergeMoments(a, b), min: Math.min(a.min, b.min), max: Math.max(a.max, b.max), buckets };
}

export function isDistribution(data: Distribution): boolean {
  if (!isMoments(data) || !Array.isArray(data.buckets)) return false;
  if (![data.min, data.max].every(Number.isSafeInteger) || !data.buckets.every(Number.isSafeInteger)) return false;
  return data.buckets.reduce((total, entry, at) => (at % 2 === 1 ? total + entry : total), 0) === data.count;
}

export function summaryOf(distribution: Distribution): Summary | null {
  if (distribution.count === 0) return null;
  const [p10, median, p90] = [10, 50, 90].map((percent) => percentile(distribution, percent));
  const { min, max } = distribution;
  return { ...meanOf(distribution), sd: deviationOf(distribution), min, p10, median, p90, max };
}

/** The smallest value that at least `percent` in 100 do not exceed. */
function percentile({ count, min, max, buckets }: Distribution, percent: number): number {
  let at = 0;
  for (let covered = buckets[1]; 100 * covered < percent * count; covered += buckets[at + 1]) at += 2;
  const doublings = Math.max(0, Math.floor(buckets[at] / PER_DOUBLING) - 1);
  const width = Number(1n << BigInt(doublings));
  const middle = (buckets[at] - doublings * PER_DOUBLING) * width + Math.floor((width - 1) / 2);
  return Math.min(max, Math.max(min, middle));
}

function bucketOf(value: number): number {
  if (value < 2 * PER_DOUBLING) return value;
  if (value >= 2147483648) return 20 * PER_DOUBLING + bucketOf(Math.floor(value / 1048576));
  const doublings = 21 - Math.clz32(value);
  return doublings * PER_DOUBLING + (value >> doublings);
}
