import instantiate from 'kernel:search';
import { takeMemory } from '../../../core/kernel.js';
import type { Rules } from '../../rules/rules.js';
import { innerBranches, lastBranches } from './branches.js';
import { TUNED_WEIGHTS, writeTables } from './evaluation.js';
import { excessRank } from './measures.js';
import { squeeze } from './squeeze.js';

/** Both calls take ranks in row order, and depend on nothing else. */
export interface Expectimax {
  /** The best move as an index into KEYS, the first of equals; -1 if no move is legal. */
  choose(ranks: Uint8Array): number;
  /** The value of each move of KEYS, higher being better; -Infinity for one that changes nothing. */
  values(ranks: Uint8Array, onShare?: (share: number) => void): number[];
}

/** Called when the search enters one of `branches` equal parts of a node with `depth` moves to go. */
type BranchListener = (depth: number, branch: number, branches: number) => void;

/** A larger field is searched without most of its empty lines. */
const MAX_UNSQUEEZED_CELLS = 64;

/** The values of plain-search.ts, from a kernel that tries 16 spawns at once. Only for the basic rules. */
export function tunedExpectimax(rules: Rules, depth: number): Expectimax {
  const excess = excessRank(rules);
  const search = startKernel(rules, depth, excess);
  if (excess === 0) return search;
  const lowered = new Uint8Array(rules.size.rows * rules.size.columns);
  let literalSearch: Expectimax | undefined;
  const literal = (): Expectimax => (literalSearch ??= startKernel(rules, depth, 0));
  return {
    choose: (ranks) => (lower(ranks, excess, lowered) ? search.choose(lowered) : literal().choose(ranks)),
    values: (ranks, onShare) =>
      lower(ranks, excess, lowered) ? search.values(lowered, onShare) : literal().values(ranks, onShare),
  };
}

/** Returns false if a tile is too small to be lowered. No game has such a tile, but a board given for a hint may. */
function lower(ranks: Uint8Array, excess: number, target: Uint8Array): boolean {
  for (let cell = 0; cell < ranks.length; cell++) {
    const rank = ranks[cell];
    if (rank !== 0 && rank <= excess) return false;
    target[cell] = rank && rank - excess;
  }
  return true;
}

/** The search that it returns expects ranks that have been lowered by `excess`. */
function startKernel({ size, spawn, newTiles, merge }: Rules, depth: number, excess: number): Expectimax {
  const cells = size.rows * size.columns;
  let onBranch: BranchListener | undefined;
  const kernel = instantiate({
    env: { memory: takeMemory() },
    'search.as': { onBranch: (...branch: Parameters<BranchListener>) => onBranch?.(...branch) },
  });
  kernel.create(cells, depth, newTiles, TUNED_WEIGHTS.loss * cells);
  for (const { tile, probability } of spawn) kernel.addKind(merge.rankOf(tile) - excess, probability);
  const { buffer } = kernel.memory;
  writeTables(buffer, kernel.TABLES.value, cells);
  const input = new Uint8Array(buffer, kernel.input.value, cells);
  const values = new Float64Array(buffer, kernel.VALUES.value, 4);

  function choose(ranks: Uint8Array): number {
    let searched = size;
    if (cells > MAX_UNSQUEEZED_CELLS) searched = squeeze(ranks, size, input);
    else input.set(ranks);
    const { rows, columns } = searched;
    const inner = innerBranches(rows * columns, depth, newTiles);
    return kernel.search(rows, columns, depth, inner, lastBranches(rows * columns));
  }

  return {
    choose,
    values(ranks, onShare) {
      onBranch = onShare && followBranches(depth, onShare);
      kernel.reportBranches(Number(onBranch !== undefined));
      choose(ranks);
      return [...values];
    },
  };
}

/** Turns the path to each node into a share of the whole search. */
function followBranches(rootDepth: number, onShare: (share: number) => void): BranchListener {
  const spans = { [rootDepth]: { start: 0, width: 1 } };
  let done = 0;
  return (depth, branch, branches) => {
    const width = spans[depth].width / branches;
    spans[depth - 1] = { start: spans[depth].start + branch * width, width };
    // A node with more spawns than lanes reports its branches twice, and progress must not go back.
    done = Math.max(done, spans[depth - 1].start);
    if (depth < rootDepth) onShare(done);
  };
}
