import instantiate from 'kernel:search';
import { checkWhole } from '../../../core/input-error.js';
import { takeMemory } from '../../../core/kernel.js';
import type { Odds } from '../../odds.js';
import type { Size } from '../../size.js';
import { rankOf } from '../../tiles.js';
import { TUNED_WEIGHTS, writeTables } from './evaluation.js';
import { squeeze } from './squeeze.js';

export const MAX_DEPTH = 6;

/** Both calls take ranks in row order, and depend on nothing else. */
export interface Expectimax {
  /** The best move as an index into KEYS, the first of equals; -1 if no move is legal. */
  choose(ranks: Uint8Array): number;
  /** The value of each move of KEYS, higher being better; -Infinity for one that changes nothing. */
  values(ranks: Uint8Array, onShare?: (share: number) => void): number[];
}

/** Hears that the search enters one of `branches` equal parts of a node with `depth` moves to go. */
type BranchListener = (depth: number, branch: number, branches: number) => void;

/** A larger field is searched without most of its empty lines. */
const MAX_UNSQUEEZED_CELLS = 64;
/** Bounds the cells times the positions before the last move. */
const WORK_LIMIT = 4194304;

/** A player that looks at `depth` of its own moves in a row, and at the new tiles between them. */
export function createExpectimax(size: Size, odds: Odds, depth: number, newTiles = 1): Expectimax {
  checkWhole(depth, 'the depth of expectimax', 1, MAX_DEPTH);
  const excess = rankOf(odds[0].tile) - 1;
  if (excess === 0) return createSearch(size, odds, depth, newTiles);

  // A game whose smallest tile is 64 is the usual game with other labels, and the weights are tuned for the usual ones.
  const loweredOdds = odds.map((one) => ({ ...one, tile: (2 * one.tile) / odds[0].tile }));
  const search = createSearch(size, loweredOdds, depth, newTiles);
  const lowered = new Uint8Array(size.rows * size.columns);
  let literalSearch: Expectimax | undefined;
  const literal = (): Expectimax => (literalSearch ??= createSearch(size, odds, depth, newTiles));
  return {
    choose: (ranks) => (lower(ranks, excess, lowered) ? search.choose(lowered) : literal().choose(ranks)),
    values: (ranks, onShare) =>
      lower(ranks, excess, lowered) ? search.values(lowered, onShare) : literal().values(ranks, onShare),
  };
}

/** False if a tile is too small to be lowered. No game has such a tile, but a board given for a hint may. */
function lower(ranks: Uint8Array, excess: number, target: Uint8Array): boolean {
  for (let cell = 0; cell < ranks.length; cell++) {
    const rank = ranks[cell];
    if (rank !== 0 && rank <= excess) return false;
    target[cell] = rank && rank - excess;
  }
  return true;
}

function createSearch(size: Size, odds: Odds, depth: number, newTiles: number): Expectimax {
  const cells = size.rows * size.columns;
  let onBranch: BranchListener | undefined;
  const kernel = instantiate({
    env: { memory: takeMemory() },
    'search.as': { onBranch: (...branch: Parameters<BranchListener>) => onBranch?.(...branch) },
  });
  kernel.create(cells, depth, newTiles, TUNED_WEIGHTS.loss * cells);
  for (const { tile, probability } of odds) kernel.addKindOfTile(rankOf(tile), probability);
  const { buffer } = kernel.memory;
  writeTables(buffer, kernel.tablesAddress(), TUNED_WEIGHTS, cells);
  const input = new Uint8Array(buffer, kernel.inputAddress(), cells);
  const values = new Float64Array(buffer, kernel.valuesAddress(), 4);

  function choose(ranks: Uint8Array): number {
    let searched = size;
    if (cells > MAX_UNSQUEEZED_CELLS) searched = squeeze(ranks, size, input);
    else input.set(ranks);
    const { rows, columns } = searched;
    const inner = innerBranches(rows * columns, depth, newTiles);
    return kernel.search(rows, columns, depth, inner, mostBranches(rows * columns));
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
    // A node with more spawns than lanes is gone through twice.
    done = Math.max(done, spans[depth - 1].start);
    if (depth < rootDepth) onShare(done);
  };
}

/** The most spawns that are tried after a move. Up to 4x4, that is all of them under the usual rules. */
function mostBranches(cells: number): number {
  return cells <= 16 ? 32 : 16;
}

/** The same before any move but the last, where each spawn opens a whole search. Always a power of two. */
function innerBranches(cells: number, depth: number, newTiles: number): number {
  let branches = mostBranches(cells);
  if (cells <= 16 && newTiles === 1) return branches;
  for (; branches > 1; branches /= 2) {
    let work = cells;
    for (let level = 2; level < depth; level++) work *= 2 * branches;
    if (work <= WORK_LIMIT) break;
  }
  return branches;
}
