import type { Network } from '../../bots/network/network.js';
import { learnOn } from '../learner.js';

export interface LearnTask {
  network: Network;
  seed: number;
  /** The task ends when this learner has played so many moves since the run began. */
  moves: number;
  /** How much of the run has passed, from 0 to 1. */
  share: number;
  /** Shared memory. The task also ends once this is not 0. */
  stop: Int32Array;
}

export function runTask({ network, seed, moves, share, stop }: LearnTask): void {
  learnOn(network, seed, moves, share, () => Atomics.load(stop, 0) !== 0);
}
