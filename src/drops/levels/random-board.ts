import type { Random } from '../../core/random.js';
import { type Board, EMPTY, isCleared } from '../rules.js';

export interface BoardOdds {
  emptyShare: number;
  /** How many times as common a blob is as one that is a size smaller. Large blobs chain; small ones soak drops up. */
  growth: number;
}

/** A board with at least one blob. */
export function drawBoard(size: number, burst: number, { emptyShare, growth }: BoardOdds, random: Random): Board {
  // This avoids `**`, whose result may differ between JavaScript engines.
  const thresholds = [1];
  for (let weight = growth; thresholds.length < burst - 1; weight *= growth) {
    thresholds.push(thresholds[thresholds.length - 1] + weight);
  }
  const drawCell = (): number => {
    if (random() < emptyShare) return EMPTY;
    const pick = random() * thresholds[thresholds.length - 1];
    return 1 + thresholds.findIndex((threshold) => pick < threshold);
  };
  while (true) {
    const board = Array.from({ length: size }, () => Array.from({ length: size }, drawCell));
    if (!isCleared(board)) return board;
  }
}
