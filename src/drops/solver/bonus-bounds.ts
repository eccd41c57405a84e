// What the searches may assume of a bonus. One long chain may earn more than several short ones, or less.
import { type Bonus, chainBonus } from '../bonus.js';

/**
 * Gives the most drops that a number of blobs can earn, however they are split into chains. The bounds rest on two
 * facts: one more blob adds at most one drop, and two groups of blobs never earn more apart than together.
 */
export function mostBonusOf(bonus: Bonus): (blobs: number) => number {
  const { thresholds } = bonus;
  const most = [0];
  return (blobs) => {
    for (let count = most.length; count <= blobs; count++) {
      // One chain past the last threshold is enough, since it could take over the steps of any other.
      let drops = chainBonus(bonus, count);
      for (let at = 0; at < thresholds.length && thresholds[at] <= count; at++)
        drops = Math.max(drops, at + 1 + most[count - thresholds[at]]);
      most.push(drops);
    }
    return most[Math.max(0, blobs)];
  };
}

/** Whether a chain of any length earns as much if it is cut in two after this many bursts. */
export function isFreeToCut(bonus: Bonus, bursts: number): boolean {
  const earned = chainBonus(bonus, bursts);
  // The second part must win each drop no later than the whole chain would. Past the list, both take equal steps.
  return bonus.thresholds.every((threshold, at) => chainBonus(bonus, bursts + threshold - 1) <= earned + at);
}
