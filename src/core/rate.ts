/** A share from 0 to 1, with its 95% interval. */
export interface Rate {
  value: number;
  low: number;
  high: number;
}

export const Z_95 = 1.959963984540054;

/** Wilson's interval, which keeps its width at 0% and 100%. Needs at least one trial. */
export function rateOf(successes: number, trials: number): Rate {
  const z2 = Z_95 * Z_95;
  const centre = (successes + z2 / 2) / (trials + z2);
  const margin = (Z_95 * Math.sqrt((successes * (trials - successes)) / trials + z2 / 4)) / (trials + z2);
  return {
    value: successes / trials,
    low: successes === 0 ? 0 : centre - margin,
    high: successes === trials ? 1 : centre + margin,
  };
}
