import { range, sum } from '../../core/lists.js';
import { streamRandom } from '../../core/random.js';
import type { Network } from '../bots/network/network.js';
import { KINDS, LANES, RANDOM, ROUND_STEPS, TOTALS } from '../bots/network/offsets.js';
import { openWorkspace } from '../bots/network/workspace.js';
import { DOUBLING } from '../rules/merge.js';

export interface Totals {
  moves: number;
  /** The games that were played from their start to their end, and the sum of their scores. */
  games: number;
  scores: number;
}

/** A new network's games favour the corners for this share of its run. */
const CORNERS_SHARE = 0.4;
/** Over this last share of a run the learning rate falls toward 0, which averages the noise out of the weights. */
const ANNEALING_SHARE = 0.4;

/**
 * Learns until the workspace has played `moves` moves in all, or `isStopped`. Its unfinished games stay in the
 * shared memory, so any thread can resume them. `share` says how much of the run has passed, from 0 to 1.
 */
export function learnOn(network: Network, seed: number, moves: number, share: number, isStopped: () => boolean): void {
  const { kernel, address } = openWorkspace(network);
  const { rules, memory, movesLearned, workspace } = network;
  const totals = totalsAt(network, workspace);
  if (totals[0] === 0) {
    const kinds = rules.spawn.flatMap(({ tile, threshold }) => [Math.max(0, threshold - 1), DOUBLING.rankOf(tile)]);
    new Uint32Array(memory.buffer, address + KINDS).set(kinds);
    // The stream depends on `movesLearned`, so a resumed run with the same seed gets new games.
    new Uint32Array(memory.buffer, address + RANDOM).set(streamRandom(seed, movesLearned + workspace).save());
    kernel.startGames();
  }
  const favoursCorners = movesLearned === 0 && share < CORNERS_SHARE;
  const rate = Math.min(1, (1 - share) / ANNEALING_SHARE);
  // V8 swaps in optimised code only between calls, so a round is short.
  while (totals[0] < moves && !isStopped()) {
    const steps = Math.min(ROUND_STEPS, Math.ceil((moves - totals[0]) / LANES));
    kernel.learnRound(steps, rules.newTiles, rate, favoursCorners);
  }
}

/** Adds up the totals of the first workspaces. Their threads may still be learning. */
export function totalsOf(network: Network, workspaces: number): Totals {
  const all = range(0, workspaces).map((workspace) => totalsAt(network, workspace));
  const [moves, games, scores] = [0, 1, 2].map((at) => sum(all.map((totals) => totals[at])));
  return { moves, games, scores };
}

function totalsAt({ memory, workspaces }: Network, workspace: number): Float64Array {
  return new Float64Array(memory.buffer, workspaces.first + workspaces.bytes * workspace + TOTALS, 3);
}
