import doubling from 'kernel:search';
import fibonacci from 'kernel:search-fibonacci';
import { takeMemory } from '../../../core/kernel.js';
import { WALL_RANK } from '../../rules/offsets.js';
import type { Rules } from '../../rules/rules.js';
import type { Size } from '../../rules/size.js';
import { innerBranches, lastBranches } from './branches.js';
import { TUNED_WEIGHTS, writeTables } from './evaluation.js';
import { canUnroll, startRoutines } from './line-writer.js';
import { excessRank } from './measures.js';
import { SEARCH_ROUTINES } from './routines.js';
import { hasLinesToSpare, squeeze } from './squeeze.js';

/** What an Expectimax asks of the kernel, or of the plain search. `choose` never hurries. */
export interface Search {
  choose(ranks: Uint8Array): number;
  values(ranks: Uint8Array, hurries: boolean, onShare?: (share: number) => void): number[];
}

/** Any kernel that includes search.as.ts. */
type SearchKernel = Pick<ReturnType<typeof doubling>, 'create' | 'addKind' | 'setShape' | 'TABLES' | 'memory'>;

/** Called when the search enters one of `branches` equal parts of a node with `depth` moves to go. */
type BranchListener = (depth: number, branch: number, branches: number) => void;

/** A larger field is searched without most of its empty lines. */
const MAX_UNSQUEEZED_CELLS = 64;

/** The values of plain-search.ts, from a kernel that tries 16 spawns at once. */
export function tunedSearch(rules: Rules, depth: number): Search {
  const excess = excessRank(rules);
  const search = startKernel(rules, depth, excess);
  if (excess === 0) return search;
  const lowered = new Uint8Array(rules.size.rows * rules.size.columns);
  let literalSearch: Search | undefined;
  const literal = (): Search => (literalSearch ??= startKernel(rules, depth, 0));
  return {
    choose: (ranks) => (lower(ranks, excess, lowered) ? search.choose(lowered) : literal().choose(ranks)),
    values: (ranks, ...rest) =>
      lower(ranks, excess, lowered) ? search.values(lowered, ...rest) : literal().values(ranks, ...rest),
  };
}

/** Returns false if a tile is too small to be lowered. No game has such a tile, but a board given for a hint may. */
function lower(ranks: Uint8Array, excess: number, target: Uint8Array): boolean {
  for (let cell = 0; cell < ranks.length; cell++) {
    const rank = ranks[cell];
    if (rank !== 0 && rank <= excess) return false;
    target[cell] = rank === 0 || rank === WALL_RANK ? rank : rank - excess;
  }
  return true;
}

/** The search that it returns expects ranks that have been lowered by `excess`. */
function startKernel(rules: Rules, depth: number, excess: number): Search {
  const { size, merge } = rules;
  const cells = size.rows * size.columns;
  let onBranch: BranchListener | undefined;
  const memory = takeMemory();
  const kernel = { doubling, fibonacci }[merge.name]({
    env: { memory },
    'routines.as': startRoutines(SEARCH_ROUTINES, rules, memory),
    'search.as': { onBranch: (...branch: Parameters<BranchListener>) => onBranch?.(...branch) },
  });
  prepareSearch(kernel, rules, depth, excess);
  const { buffer } = memory;
  const input = new Uint8Array(buffer, kernel.input.value, cells);
  const values = new Float64Array(buffer, kernel.VALUES.value, 4);

  let hasShape = false;
  let hasHurriedTables: boolean | undefined;

  function choose(ranks: Uint8Array, hurries = false): number {
    if (hurries !== hasHurriedTables) kernel.useWeights(hurries);
    hasHurriedTables = hurries;
    if (cells > MAX_UNSQUEEZED_CELLS) setSearchShape(kernel, rules, depth, squeeze(ranks, size, input));
    else {
      input.set(ranks);
      if (!hasShape) setSearchShape(kernel, rules, depth, size);
      hasShape = true;
    }
    return kernel.search(depth);
  }

  return {
    choose,
    values(ranks, hurries, onShare) {
      onBranch = onShare && followBranches(depth, onShare);
      kernel.reportBranches(Number(onBranch !== undefined));
      choose(ranks, hurries);
      return [values[0], values[1], values[2], values[3]];
    },
  };
}

export function prepareSearch(kernel: SearchKernel, rules: Rules, depth: number, excess: number): void {
  const { size, spawn, newTiles, merge } = rules;
  const cells = size.rows * size.columns;
  kernel.create(cells, depth, newTiles, TUNED_WEIGHTS.loss * cells);
  for (const { tile, probability } of spawn) kernel.addKind(merge.rankOf(tile) - excess, probability);
  writeTables(kernel.memory.buffer, kernel.TABLES.value, rules);
}

/** The size is that of the ranks at the kernel's `input`, which may have been squeezed. */
export function setSearchShape(kernel: SearchKernel, rules: Rules, depth: number, { rows, columns }: Size): void {
  const cells = rows * columns;
  const isUnrollable = canUnroll(rules) && cells === rules.size.rows * rules.size.columns;
  kernel.setShape(rows, columns, innerBranches(cells, depth, rules.newTiles), lastBranches(cells), isUnrollable);
}

/** Whether the search can leave out lines of a field with so many empty cells. */
export function maySqueeze(size: Size, emptyCells: number): boolean {
  return size.rows * size.columns > MAX_UNSQUEEZED_CELLS && hasLinesToSpare(size, emptyCells);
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
