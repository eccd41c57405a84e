import instantiate from 'kernel:driver';
import { instantiator, takeMemory } from '../../../core/kernel.js';
import { emptyBoard } from '../../rules/move.js';
import { largestTile } from '../../rules/odds.js';
import { RANKS } from '../../rules/offsets.js';
import { BASIC_RULES, ENDING_RULES, type RuleName, type Rules, usesOnly } from '../../rules/rules.js';
import { settingsOf } from '../../rules/settings.js';
import { WALL } from '../../rules/tiles.js';
import { reachOf } from '../../rules/undos.js';
import { BATCH_GAMES, VALUES_PER_OUTCOME } from '../offsets.js';
import { type GameRange, Outcomes, type Playout } from '../outcomes.js';
import type { KernelBot, SimpleBot } from '../simple-bot.js';
import { goalRankOf, writeLaneKernel } from './moves.js';
import {
  MAX_CELLS,
  MAX_SNAPSHOTS,
  OUTCOME_MOVES_TO_RANK,
  OUTCOME_MOVES_UNDONE,
  OUTCOME_REACHED,
  OUTCOME_VALUES,
} from './offsets.js';

type LaneKernel = (imports: object) => { run: unknown };

/** Writing and compiling a kernel takes milliseconds, and a study comes back to each of its rows many times. */
const KERNELS_KEPT = 256;
/** A cache, with the least recently used kernel first. */
const kernels = new Map<string, LaneKernel>();

/** Whether the lane kernel supports these rules and this bot. */
export function fitsLanes(rules: Rules, bot: KernelBot): boolean {
  const { rows, columns } = rules.size;
  // Opposite moves score alike only when tiles double, which the choice by points relies on.
  const follows: RuleName[] = [...BASIC_RULES, ...ENDING_RULES, 'walls'];
  if (!bot.simple || !usesOnly(rules, bot.simple.byPoints ? follows : [...follows, 'merge'])) return false;
  if (reachOf(rules.undos) >= MAX_SNAPSHOTS) return false;
  // A line is unrolled at a cost of its length squared, and with larger tiles a score could outgrow a double.
  return rows * columns <= MAX_CELLS && Math.max(rows, columns) <= 16 && largestTile(rules.spawn) <= 65536;
}

/** Whether lanes are also fastest. Their cost grows with the cells, doubled if oblong, but little with new tiles. */
export function suitsLanes(rules: Rules, bot: KernelBot): boolean {
  const { rows, columns } = rules.size;
  // At about this size, lanes and the middle kernel were measured to be equally fast.
  const breakEvenCells = bot.simple?.byPoints ? 200 * rules.newTiles : 100 + 50 * rules.newTiles;
  return fitsLanes(rules, bot) && rows * columns * (rows === columns ? 1 : 2) <= breakEvenCells;
}

/** Plays 16 games at once, one in each SIMD lane. `fitsLanes` must hold. */
export class LanePlayout implements Playout {
  private readonly driver: ReturnType<typeof instantiate>;
  private readonly outcomes: Outcomes;

  constructor(rules: Rules, bot: KernelBot) {
    const { size, spawn, merge, startTiles, goalScore, maxMoves, moveLimit } = rules;
    const memory = takeMemory();
    const { run } = laneKernel(rules, bot)({ env: { memory } });
    this.driver = instantiate({ env: { memory }, 'driver.as': { run } });
    this.driver.configure(size.rows, size.columns, startTiles, (bot.simple as SimpleBot).byPoints);
    this.driver.setEnding(goalRankOf(rules), goalScore ?? 0, maxMoves, moveLimit ?? Infinity);
    this.driver.setUndos(rules.undos.count, rules.undos.depth);
    for (const [cell, tile] of emptyBoard(rules).flat().entries()) this.driver.addCell(cell, tile === WALL);
    // Every tile is made from the one below it, and the rest.
    for (let rank = 2; rank < RANKS; rank++)
      this.driver.addWorth(
        rank,
        merge.tileOf(rank),
        rank - 1,
        merge.rankOf(merge.tileOf(rank) - merge.tileOf(rank - 1)),
      );
    for (const { tile, threshold } of spawn) this.driver.addSpawn(merge.rankOf(tile), threshold);
    this.outcomes = new Outcomes(
      new Float64Array(memory.buffer, OUTCOME_VALUES, BATCH_GAMES * VALUES_PER_OUTCOME),
      new Int32Array(memory.buffer, OUTCOME_REACHED, RANKS),
      new Float64Array(memory.buffer, OUTCOME_MOVES_TO_RANK, RANKS * BATCH_GAMES),
      new Float64Array(memory.buffer, OUTCOME_MOVES_UNDONE, BATCH_GAMES),
    );
  }

  *play({ seed, first, count }: GameRange): Generator<Outcomes, void> {
    const { driver, outcomes } = this;
    driver.begin(seed, first, count);
    while (driver.isPlaying()) {
      outcomes.clear();
      outcomes.moves = driver.playSlice();
      outcomes.games = driver.gamesEnded();
      yield outcomes;
    }
  }
}

function laneKernel(rules: Rules, { simple, mistakeThreshold }: KernelBot): LaneKernel {
  const bot = simple as SimpleBot;
  const favoured = Array.from({ length: 16 }, (_, moves) => bot.favoured(moves));
  const key = JSON.stringify([settingsOf(rules), bot.byPoints, favoured, mistakeThreshold]);
  const kernel: LaneKernel = kernels.get(key) ?? instantiator(writeLaneKernel(rules, bot, mistakeThreshold));
  kernels.delete(key);
  kernels.set(key, kernel);
  if (kernels.size > KERNELS_KEPT) kernels.delete(kernels.keys().next().value as string);
  return kernel;
}
