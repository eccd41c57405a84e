// The value of perfect play. Every new tile raises the tile sum, so the fields fall into layers by that sum: one pass
// up finds those that a game can reach, and one pass down gives each the value of its best move.

import { checkObject, checkOptions, InputError } from '../../core/input-error.js';
import { runPaced } from '../../core/pacing.js';
import { DOUBLING } from '../rules/merge.js';
import { largestTile, type Odds } from '../rules/odds.js';
import { checkUsesOnly } from '../rules/rules.js';
import { checkSettings, type GivenSettings, type VariantSetting } from '../rules/settings.js';
import { makeSize, type Size } from '../rules/size.js';
import { emptyCellsIn, type Layer, LayerSolver, type Source } from './layer.js';
import { START_KEY } from './offsets.js';

export interface ExactSettings extends Omit<GivenSettings, 'startTiles' | 'maxMoves' | VariantSetting> {
  /** The tile to play for. Without one, play is for the final score. */
  goal?: number | null;
}

export interface ExactOptions {
  signal?: AbortSignal;
  onProgress?: (progress: ExactProgress) => void;
}

export interface ExactProgress {
  /** The share of the work done, from 0 to 1. It is an estimate until all the states are found. */
  share: number;
  /** The states found so far. */
  states: number;
}

export interface Exact {
  /** Without a goal: the highest mean final score that any player can achieve. */
  expectedScore?: number;
  /** With a goal: the highest chance to reach it that any player can achieve. */
  winProbability?: number;
  /** The fields on which a move may be due, up to symmetry, lost ones included. */
  states: number;
}

const MAX_CELLS = 9;
// These limits keep the memory to a few GB. Only unusual odds come near them.
const MAX_AFTERSTATES = 150_000_000;
const MAX_LAYERS = 2_000_000;
const MAX_EMPTY_CELLS = 4_000_000;

/** What perfect play achieves from the start of a game, on a field of up to 9 cells. */
export async function exact(settings: ExactSettings, options?: ExactOptions): Promise<Exact> {
  const { signal, onProgress } = checkOptions(options);
  const { goal = null } = checkObject(settings);
  const checked = checkSettings({ ...settings, goal, startTiles: 2, maxMoves: undefined });
  checkUsesOnly(checked, ['size', 'spawn', 'newTiles', 'goal'], 'perfect play');
  const work = solve(checkSmall(checked.size), checked.spawn, checked.newTiles, checked.goal ?? 0);
  signal?.throwIfAborted();
  return runPaced(work, (progress) => onProgress?.(progress), signal);
}

export function checkSmall(size: Size): Size {
  const cells = size.rows * size.columns;
  if (cells <= MAX_CELLS) return size;
  throw new InputError(
    `perfect play is computed on fields of up to ${MAX_CELLS} cells, and ${makeSize(size)} has ${cells}: ` +
      'every position must be held in memory, 3x3 has 49 million, and each further cell multiplies them by about ten',
  );
}

function* solve(size: Size, odds: Odds, newTiles: number, goal: number): Generator<ExactProgress, Exact> {
  const cells = size.rows * size.columns;
  const solver = new LayerSolver(size, DOUBLING.rankOf(goal), newTiles);
  const emptyField: Layer = { sum: 0, states: 0, afterstates: BigUint64Array.of(BigInt(START_KEY)), emptyCells: cells };
  const layers = new Map([[0, emptyField]]);
  const sums = [0];
  const sumLimit = Math.min(largestTile(odds) * 2 ** cells, (goal * cells) / 2 || Infinity);

  let states = 0;
  let afterstates = 0;
  for (const sum of sumsAbove(sums, odds)) {
    const sources = sourcesOf(sum, layers, odds);
    if (sources.length === 0) continue;
    if (afterstates > MAX_AFTERSTATES || layers.size > MAX_LAYERS || emptyCellsIn(sources) > MAX_EMPTY_CELLS) {
      throw new InputError(
        `with these spawn odds ${makeSize(size)} has too many positions to hold in memory: ` +
          'try fewer kinds of new tile, a lower goal or a smaller field',
      );
    }
    const layer = solver.explore(sum, sources);
    layers.set(sum, layer);
    sums.push(sum);
    states += layer.states;
    afterstates += layer.afterstates.length;
    yield { share: Math.min(sum / sumLimit, 1) / 2, states };
  }

  let valued = 0;
  for (const layer of [...layers.values()].slice(1).reverse()) {
    solver.passValuesDown(layer, sourcesOf(layer.sum, layers, odds));
    layer.values = undefined;
    valued += layer.states;
    yield { share: (1 + valued / states) / 2, states };
  }
  const [value] = emptyField.values as Float64Array;
  // Rounding can leave a certain win a hair above 1.
  return goal ? { winProbability: Math.min(value, 1), states } : { expectedScore: value, states };
}

/** Every sum that is one new tile above one of `sums`, in ascending order. The caller adds to `sums` meanwhile. */
function* sumsAbove(sums: number[], odds: Odds): Generator<number> {
  const used = odds.map(() => 0);
  for (;;) {
    const candidates = odds.map(({ tile }, kind) => (sums[used[kind]] ?? Infinity) + tile);
    const least = Math.min(...candidates);
    if (least === Infinity) return;
    for (const [kind, sum] of candidates.entries()) if (sum === least) used[kind]++;
    yield least;
  }
}

function sourcesOf(sum: number, layers: Map<number, Layer>, odds: Odds): Source[] {
  const total = odds.reduce((soFar, { probability }) => soFar + probability, 0);
  return odds.flatMap(({ tile, probability }) => {
    const layer = layers.get(sum - tile);
    return layer?.afterstates.length ? [{ layer, rank: DOUBLING.rankOf(tile), chance: probability / total }] : [];
  });
}
