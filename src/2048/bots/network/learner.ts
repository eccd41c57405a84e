import { streamRandom } from '../../../core/random.js';
import { rankOf } from '../../tiles.js';
import type { Network } from './network.js';
import { KINDS, LANES, RANDOM, ROUND_STEPS, TOTALS } from './offsets.js';
import { takeSeat } from './seat.js';
import { countWeights } from './tuples.js';

export interface Totals {
  moves: number;
  /** Those that were played from their start to their end, and the sum of their scores. */
  games: number;
  scores: number;
}

/**
 * Learns on its seat until that has played so many moves in all, or `isStopped`. Its games in hand stay in the network's
 * memory, so any thread can carry them on.
 */
export function learnOn(network: Network, seed: number, moves: number, isStopped: () => boolean): void {
  const { kernel, address } = takeSeat(network);
  const { rules, memory, movesLearned, seat } = network;
  const totals = totalsAt(network, seat);
  if (totals[0] === 0) {
    const kinds = rules.spawn.flatMap(({ tile, threshold }) => [Math.max(0, threshold - 1), rankOf(tile)]);
    new Uint32Array(memory.buffer, address + KINDS).set(kinds);
    // A run that carries on with the same seed gets other games.
    new Uint32Array(memory.buffer, address + RANDOM).set(streamRandom(seed, movesLearned + seat).save());
    kernel.startGames();
  }
  const weights = countWeights(network);
  // V8 swaps in optimised code only between calls, so a round is short.
  while (totals[0] < moves && !isStopped())
    kernel.learnRound(Math.min(ROUND_STEPS, Math.ceil((moves - totals[0]) / LANES)), rules.newTiles, weights);
}

/** Over the first so many seats, even while they learn. */
export function totalsOf(network: Network, seats: number): Totals {
  const all = Array.from({ length: seats }, (_, seat) => totalsAt(network, seat));
  const [moves, games, scores] = [0, 1, 2].map((at) => all.reduce((sum, totals) => sum + totals[at], 0));
  return { moves, games, scores };
}

function totalsAt({ memory, seats }: Network, seat: number): Float64Array {
  return new Float64Array(memory.buffer, seats.first + seats.bytes * seat + TOTALS, 3);
}
