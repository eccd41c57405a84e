import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withDecimals } from '../../src/core/wording.js';

test('numbers are rounded and grouped as toLocaleString does it', () => {
  // Thousandths often end in a 5, where toFixed would round some down.
  const thousandths = fc.nat().map((count) => count / 1000);
  const numbers = fc.oneof(thousandths, fc.double(), fc.double({ min: 0, max: 1e22 }));
  const isAlike = (value, decimals) => {
    expect(withDecimals(value, decimals)).toBe(
      value.toLocaleString('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals }),
    );
  };
  fc.assert(fc.property(numbers, fc.nat(6), isAlike), {
    numRuns: 3000,
    examples: [
      [999.995, 2],
      [-0, 1],
    ],
  });
});
