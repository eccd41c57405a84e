// Beam search, which finds cheaper clearings. Of the fields that cost the same to reach, it keeps the most promising.

import { chainBonus } from '../bonus.js';
import type { Cell } from '../rules.js';
import { CHAIN_ENDED, NO_MORE_TURNS } from './offsets.js';
import { type Bounds, offer, type Puzzle, type Search, SLICE_WORK } from './puzzle.js';
import { stackBytes, TurnSearch } from './turn-search.js';

/** The clicks so far, turn by turn from the last. */
interface Path {
  clicks: Cell[];
  before?: Path;
}

interface Candidate {
  frame: Int32Array;
  /** Lower is more promising. */
  rank: number;
  path?: Path;
}

/** The weight of a remaining blob in a rank, where a missing drop counts 1. Found by trial on random fields. */
const BLOB_WEIGHT = 0.8;
/** Roughly what a candidate takes besides its frame, and what a turn on its path does. */
const CANDIDATE_BYTES = 1000;
/** Ranking a field takes about as long as this many landings. */
const RANKING_WORK = 8;

/** The best `width` candidates of one cost. It holds up to twice as many between prunings. */
class Layer {
  private candidates = new Map<number, Candidate>();
  private worstRank = Number.POSITIVE_INFINITY;

  constructor(private readonly width: number) {}

  admits(rank: number): boolean {
    return rank < this.worstRank;
  }

  add(hash: number, create: () => Candidate): void {
    if (!this.candidates.has(hash)) this.candidates.set(hash, create());
    if (this.candidates.size < 2 * this.width) return;
    const kept = this.best();
    this.candidates = new Map(kept);
    this.worstRank = kept[kept.length - 1][1].rank;
  }

  best(): [hash: number, Candidate][] {
    return [...this.candidates].sort(([, a], [, b]) => a.rank - b.rank).slice(0, this.width);
  }
}

/** Runs wider and wider beams, until the next would not fit in `mostBytes`. */
export function* widenBeams(puzzle: Puzzle, bounds: Bounds, mostBytes: number): Search {
  const turns = new TurnSearch(puzzle, stackBytes(puzzle));
  const start = turns.saveTop();
  const liveLayers = puzzle.state.burst + 3 + Math.max(1, mostForgone(puzzle));
  const widest = mostBytes / (2 * liveLayers * (turns.frameBytes + CANDIDATE_BYTES));
  for (let width = 1; width <= widest; width *= 2) {
    // Forks multiply the turns to rank, so only wide beams can afford costly ones.
    turns.kernel.limitForks(Math.floor(puzzle.state.burst / 2 + Math.log2(width) / 4));
    yield* runBeam(turns, start, bounds, width);
  }
}

/** The most that the first chain can add to a cost besides its clicks, and so spread the candidates over more layers. */
function mostForgone({ blobs: { length: blobs }, bonus, mostBonus, countsBonus }: Puzzle): number {
  let most = 0;
  for (let bursts = 1; countsBonus && bursts <= blobs; bursts++)
    most = Math.max(most, mostBonus(blobs) - chainBonus(bonus, bursts) - mostBonus(blobs - bursts));
  return most;
}

function* runBeam(turns: TurnSearch, start: Int32Array, bounds: Bounds, width: number): Search {
  const { kernel } = turns;
  const layers: (Layer | undefined)[] = [new Layer(1)];
  layers[0]?.add(0, () => ({ frame: start, rank: 0 }));
  let rankings = 0;

  const consider = (before: Path | undefined): void => {
    const blobs = turns.blobsLeft;
    const cost = kernel.cost();
    rankings++;
    if (blobs === 0)
      offer(bounds, cost, { clicks: clicksOn({ clicks: turns.clicks(), before }), tank: turns.finalTank });
    else {
      layers[cost] ??= new Layer(width);
      const rank = turns.shortfall + BLOB_WEIGHT * blobs;
      if (!layers[cost].admits(rank) || !kernel.isPromising()) return;
      layers[cost].add(kernel.fieldHash(), () => ({
        frame: turns.saveTop(),
        rank,
        path: { clicks: turns.clicks(), before },
      }));
    }
  };
  const workDone = (): number => SLICE_WORK - kernel.workLeft.value + RANKING_WORK * rankings;

  kernel.allowWork(SLICE_WORK);
  for (let cost = 0; cost < layers.length; layers[cost++] = undefined) {
    for (const [, { frame, path }] of layers[cost]?.best() ?? []) {
      turns.restoreBottom(frame);
      kernel.setBudget(bounds.ceiling - 1);
      if (!kernel.open()) continue;
      for (let event = kernel.nextOutcome(); event !== NO_MORE_TURNS; event = kernel.nextOutcome()) {
        if (event === CHAIN_ENDED) {
          consider(path);
          kernel.pop();
        } else {
          yield workDone();
          kernel.allowWork(SLICE_WORK);
          rankings = 0;
        }
      }
    }
  }
  yield workDone();
}

function clicksOn(last: Path): Cell[] {
  const turns: Cell[][] = [];
  for (let path: Path | undefined = last; path; path = path.before) turns.push(path.clicks);
  return turns.reverse().flat();
}
