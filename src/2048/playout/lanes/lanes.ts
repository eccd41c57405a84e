import instantiate from 'kernel:keeper';
import { instantiator, takeMemory } from '../../../core/kernel.js';
import type { LaneBot } from '../../bots/strategy.js';
import type { CheckedBot } from '../../bots/table.js';
import { largestTile } from '../../odds.js';
import { type Settings, usesOnly } from '../../settings.js';
import { rankOf } from '../../tiles.js';
import { BATCH_GAMES, RANKS, VALUES_PER_OUTCOME } from '../offsets.js';
import { type GameRange, Outcomes, type Playout } from '../outcomes.js';
import { goalRankOf, writeLaneKernel } from './moves.js';
import { MAX_CELLS, OUTCOME_MOVES_TO_RANK, OUTCOME_REACHED, OUTCOME_VALUES } from './offsets.js';

type LaneKernel = (imports: object) => { run: unknown };

/** Measured against the middle kernel. */
const BREAK_EVEN_CELLS = 180;
/** Writing and compiling a kernel takes milliseconds, and a study comes back to each of its rows many times. */
const KERNELS_KEPT = 256;
/** The one used longest ago comes first. */
const kernels = new Map<string, LaneKernel>();

/** Whether lanes can play this. */
export function fitsLanes(settings: Settings, bot: CheckedBot): boolean {
  const { rows, columns } = settings.size;
  if (!bot.lanes || !usesOnly(settings, ['size', 'spawn', 'startTiles', 'newTiles', 'goal', 'maxMoves'])) return false;
  // A line is unrolled at a cost of its length squared, and with larger tiles a score could outgrow a double.
  return rows * columns <= MAX_CELLS && Math.max(rows, columns) <= 16 && largestTile(settings.spawn) <= 65536;
}

/** Whether they are also the quickest way. They pay for every cell, twice on an oblong field, but little for a new tile. */
export function suitsLanes(settings: Settings, bot: CheckedBot): boolean {
  const { rows, columns } = settings.size;
  return (
    fitsLanes(settings, bot) && rows * columns * (rows === columns ? 1 : 2) <= BREAK_EVEN_CELLS * settings.newTiles
  );
}

/** Plays 16 games at once, one in each SIMD lane. Only for what `fitsLanes`. */
export class LanePlayout implements Playout {
  private readonly keeper: ReturnType<typeof instantiate>;
  private readonly outcomes: Outcomes;

  constructor(settings: Settings, bot: CheckedBot) {
    const { size, spawn, startTiles, maxMoves } = settings;
    const memory = takeMemory();
    const { run } = laneKernel(settings, bot)({ env: { memory } });
    this.keeper = instantiate({ env: { memory }, 'keeper.as': { run } });
    this.keeper.configure(size.rows, size.columns, startTiles, goalRankOf(settings), maxMoves);
    for (const { tile, threshold } of spawn) this.keeper.addSpawn(rankOf(tile), threshold);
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

function laneKernel(settings: Settings, { lanes, mistakeThreshold }: CheckedBot): LaneKernel {
  const bot = lanes as LaneBot;
  const favoured = Array.from({ length: 16 }, (_, moves) => bot.favoured(moves));
  const key = JSON.stringify([settings, bot.byPoints, favoured, mistakeThreshold]);
  const kernel: LaneKernel = kernels.get(key) ?? instantiator(writeLaneKernel(settings, bot, mistakeThreshold));
  kernels.delete(key);
  kernels.set(key, kernel);
  if (kernels.size > KERNELS_KEPT) kernels.delete(kernels.keys().next().value as string);
  return kernel;
}
