import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rateOf } from '../../src/core/rate.js';
import { DistributionCounter, mergeDistributions, summaryOf } from '../../src/study/games/statistics/distribution.js';
import { MomentsCounter } from '../../src/study/games/statistics/moments.js';

function distributionOf(values) {
  const counter = new DistributionCounter();
  for (const value of values) counter.add(value);
  return counter.distribution();
}

const anyValues = fc.array(fc.oneof(fc.nat(3000), fc.nat(), fc.maxSafeNat()), { minLength: 1, maxLength: 200 });

test('sums are exact, and merging equals counting at once', () => {
  fc.assert(
    fc.property(anyValues, fc.nat(200), (values, cut) => {
      const squares = String(values.reduce((sum, value) => sum + BigInt(value) ** 2n, 0n));
      const merged = mergeDistributions(distributionOf(values.slice(cut)), distributionOf(values.slice(0, cut)));
      expect(merged).toEqual(distributionOf(values));
      expect(merged.squares).toBe(squares);
      const inBulk = new MomentsCounter();
      inBulk.addAll(Float64Array.from([7, ...values]), 1, values.length);
      expect(inBulk.moments()).toEqual({ count: values.length, sum: merged.sum, squares });
    }),
  );
});

test('quantiles are within 0.05%', () => {
  fc.assert(
    fc.property(anyValues, (values) => {
      const sorted = values.toSorted((a, b) => a - b);
      const summary = summaryOf(distributionOf(values));
      for (const [name, percent] of Object.entries({ p10: 10, median: 50, p90: 90 })) {
        const exact = sorted[Math.ceil((percent * sorted.length) / 100) - 1];
        expect(Math.abs(summary[name] - exact)).toBeLessThanOrEqual(0.0005 * exact);
      }
    }),
  );
});

test.each([
  [2, 12.7062],
  [5, 2.7764],
  [11, 2.2281],
  [31, 2.0423],
  [1001, 1.9623],
])("the interval of %i values uses Student's t", (count, t) => {
  const { mean, high, sd } = summaryOf(distributionOf(Array.from({ length: count }, (_, at) => 1000 + at)));
  expect(sd).toBeCloseTo(Math.sqrt((count * (count + 1)) / 12), 9);
  expect((high - mean) / (sd / Math.sqrt(count))).toBeCloseTo(t, 3);
});

test('one value gives no interval', () => {
  expect(summaryOf(distributionOf([5]))).toMatchObject({ mean: 5, low: null, high: null, sd: null, median: 5 });
});

test("rates have Wilson's interval", () => {
  expect(rateOf(81, 263)).toEqual({ value: 81 / 263, low: expect.closeTo(0.2553, 4), high: expect.closeTo(0.3662, 4) });
  expect(rateOf(0, 20)).toEqual({ value: 0, low: 0, high: expect.closeTo(0.1611, 4) });
});
