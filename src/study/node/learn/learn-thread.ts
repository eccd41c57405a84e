// What each thread runs while a network learns.
import { learnOn } from '../../../2048/bots/network/learner.js';
import type { Network } from '../../../2048/bots/network/network.js';

export interface LearnTask {
  network: Network;
  seat: number;
  seed: number;
  /** What the seat should have played in all. */
  moves: number;
  /** Shared memory, which ends the task once it is not 0. */
  stop: Int32Array;
}

export default function runTask({ network, seat, seed, moves, stop }: LearnTask): void {
  learnOn(network, seat, seed, moves, () => Atomics.load(stop, 0) !== 0);
}
