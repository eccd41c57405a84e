// Keeps its tiles in the bottom left corner, and takes the best score on the way.
import { legalMoves, slide } from 'tilelab/2048';

export default function cornerBot(position, random) {
  const legal = legalMoves(position);
  const safe = legal.filter((key) => key === 'L' || key === 'D');
  if (safe.length === 0) return legal[0];
  const points = safe.map((key) => slide(position, key).points);
  const best = safe.filter((_, at) => points[at] === Math.max(...points));
  return best[random.below(best.length)];
}
