// Plays a review's playouts on a study's runner.
import { RISK_BOT, RISK_MOVES, type RiskRules } from '../../2048/bots/risk.js';
import { makeOdds } from '../../2048/odds.js';
import type { Start } from '../../2048/playout/from-starts.js';
import { ENDING, LOST } from '../../2048/playout/offsets.js';
import { pause } from '../../core/pacing.js';
import { createRandom, type Random } from '../../core/random.js';
import { checkRow, type Setup } from '../setup.js';
import { type Runner, type Shard, VALUES_PER_GAME } from '../shard.js';
import { Pace } from './progress.js';

export interface Batch {
  starts: Start[];
  gamesEach: number;
  /** Its games end as soon as the field has room again. See `enoughRoom`. */
  isRough?: boolean;
}

/** About the length of a rough playout from a crowded field. */
const ROUGH_MOVES = 20;
/** In moves times cells: about 50 ms, which is also how long an abort may wait. */
const SHARD_WORK = 400_000;

/**
 * With so many empty cells, a field is out of danger for now. In people's games on 4x4, a playout gets there in 8 moves
 * on average, and nearly all of what one move loses more than another is lost before.
 */
export function enoughRoom({ newTiles }: RiskRules): number {
  return 2 + 3 * newTiles;
}

/** About the moves that so many playouts take. */
export function workOf(playouts: number, isRough = false): number {
  return playouts * (isRough ? ROUGH_MOVES : RISK_MOVES);
}

export class Playouts {
  private readonly seeds: Random;
  private readonly setup: Setup;

  constructor(
    private readonly rules: RiskRules,
    seed: number,
    private readonly runner: Runner,
    private readonly onWork: (work: number, batch: Pace) => void,
    private readonly signal?: AbortSignal,
  ) {
    const { size, spawn, newTiles } = rules;
    const settings = { ...size, spawn: makeOdds(spawn), newTiles, goal: null, maxMoves: RISK_MOVES };
    this.setup = checkRow(settings, RISK_BOT).setup;
    this.seeds = createRandom(seed);
  }

  /** The games lost from each start. Every batch has a seed of its own, so its games are fresh. */
  async countLosses(batch: Batch): Promise<number[]> {
    const { runner, signal } = this;
    const losses = batch.starts.map(() => 0);
    const shards = this.shardsOf(batch, this.seeds.word());
    const pace = new Pace(batch.starts.length * batch.gamesEach);
    const playOn = async (): Promise<void> => {
      for (const shard of shards) {
        const { games } = await runner.play(shard, {});
        for (let game = 0; game < shard.count; game++) {
          const isLost = games[VALUES_PER_GAME * game + ENDING] === LOST;
          losses[Math.floor((shard.first + game) / batch.gamesEach)] += Number(isLost);
        }
        // A runner on this thread may finish a shard without a pause.
        await pause();
        signal?.throwIfAborted();
        pace.done += shard.count;
        this.onWork(workOf(shard.count, batch.isRough), pace);
      }
    };
    await Promise.all(Array.from({ length: Math.max(1, runner.capacity) }, playOn));
    return losses;
  }

  private *shardsOf({ starts, gamesEach, isRough }: Batch, seed: number): Generator<Shard, void> {
    const { setup, rules } = this;
    const games = starts.length * gamesEach;
    const most = Math.ceil(SHARD_WORK / (workOf(1, isRough) * setup.rows * setup.columns));
    for (let first = 0; first < games; first += most) {
      const count = Math.min(most, games - first);
      const list = starts.slice(Math.floor(first / gamesEach), Math.ceil((first + count) / gamesEach));
      const room = isRough ? { enoughRoom: enoughRoom(rules) } : {};
      yield { setup, seed, first, count, listGames: true, starts: { list, gamesEach, ...room } };
    }
  }
}
