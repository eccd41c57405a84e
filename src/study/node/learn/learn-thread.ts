// What each thread runs while a network learns.
import { learnOn } from '../../../2048/bots/network/learner.js';
import type { Network } from '../../../2048/bots/network/network.js';

export interface LearnTask {
  network: Network;
  seed: number;
  /** What its seat should have played in all. */
  moves: number;
  /** Shared memory, which ends the task once it is not 0. */
  stop: Int32Array;
}

export default function runTask({ network, seed, moves, stop }: LearnTask): void {
  learnOn(network, seed, moves, () => Atomics.load(stop, 0) !== 0);
}
