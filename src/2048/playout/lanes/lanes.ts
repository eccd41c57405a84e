import keeperBinary from 'kernel:keeper';
import { instantiator, type Kernel } from '../../../core/kernel.js';
import { rankOf } from '../../tiles.js';
import { type GameRange, Outcomes, type Playout } from '../outcomes.js';
import type { LaneSettings } from './lines.js';
import { writeLaneKernel } from './moves.js';
import {
  BATCH_GAMES,
  MAX_CELLS,
  OUTCOME_MOVES_TO_RANK,
  OUTCOME_REACHED,
  OUTCOME_VALUES,
  RANKS,
  VALUES_PER_OUTCOME,
} from './offsets.js';

/** keeper.as.ts describes each of these. */
interface Keeper extends Kernel {
  configure(rows: number, columns: number, startTiles: number, goalRank: number, maxMoves: number): void;
  addSpawn(rank: number, threshold: number): void;
  begin(seed: number, first: number, count: number): void;
  isPlaying(): boolean;
  playSlice(): number;
  gamesEnded(): number;
}

const instantiateKeeper = /* @__PURE__ */ instantiator<Keeper>(keeperBinary);

/** Whether lanes can play these settings, and are the quicker way to. */
export function fitsLanes({ rows, columns, odds }: Pick<LaneSettings, 'rows' | 'columns' | 'odds'>): boolean {
  // A line costs its length squared, and with larger tiles a score could outgrow a double.
  return rows * columns <= MAX_CELLS && Math.max(rows, columns) <= 16 && odds.every(({ tile }) => tile <= 65536);
}

/** Plays 16 games at once, one in each SIMD lane. */
export class Lanes implements Playout {
  private readonly keeper: Keeper;
  private readonly outcomes: Outcomes;

  constructor(settings: LaneSettings & { startTiles: number; maxMoves: number }) {
    const { memory, run } = instantiator<Kernel & { run: unknown }>(writeLaneKernel(settings))();
    this.keeper = instantiateKeeper({ env: { memory }, 'keeper.as': { run } });
    this.keeper.configure(settings.rows, settings.columns, settings.startTiles, settings.goalRank, settings.maxMoves);
    for (const { tile, threshold } of settings.odds) this.keeper.addSpawn(rankOf(tile), threshold);
    this.outcomes = new Outcomes(
      new Float64Array(memory.buffer, OUTCOME_VALUES, BATCH_GAMES * VALUES_PER_OUTCOME),
      new Int32Array(memory.buffer, OUTCOME_REACHED, RANKS),
      new Float64Array(memory.buffer, OUTCOME_MOVES_TO_RANK, RANKS * BATCH_GAMES),
    );
  }

  *play({ seed, first, count }: GameRange): Generator<Outcomes, void> {
    const { keeper, outcomes } = this;
    keeper.begin(seed, first, count);
    while (keeper.isPlaying()) {
      outcomes.clear();
      outcomes.moves = keeper.playSlice();
      outcomes.games = keeper.gamesEnded();
      yield outcomes;
    }
  }
}
