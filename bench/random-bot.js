import { legalMoves } from 'tilelab/2048';

export default function randomBot(position, random) {
  const legal = legalMoves(position);
  return legal[random.below(legal.length)];
}
