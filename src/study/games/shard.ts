import type { OwnBot } from '../../2048/bots/own.js';
import { NUMBER, VALUES_PER_OUTCOME } from '../../2048/engine/offsets.js';
import type { GameRange, Outcomes, Playout } from '../../2048/engine/outcomes.js';
import { choosePlayout } from '../../2048/playout/choose.js';
import { PlayoutFromStarts, type Starts } from '../../2048/playout/from-starts.js';
import { type Memory, withMemories } from '../../core/kernel.js';
import { runPaced } from '../../core/pacing.js';
import { explained } from './record.js';
import { rowOf, type Setup } from './setup.js';
import { type Tally, TallyCounter } from './tally.js';

/** A piece of a study. It and its result are plain JSON, so that anything can carry them. */
export interface Shard extends GameRange {
  setup: Setup;
  listGames: boolean;
  /** Only for a review, whose games begin in the middle of another. */
  starts?: Starts;
}

export interface ShardResult {
  tally: Tally;
  /** With `listGames`, four numbers for each game in order: its score, moves, top rank and ending. */
  games: number[];
  seconds: number;
  /** How many games a shard of this row should hold, if its bot plays them faster side by side. */
  gamesWanted?: number;
}

export interface ShardOptions {
  signal?: AbortSignal;
  /** Called about twice a second while a shard runs, with the moves that it has played so far. */
  onMoves?: (moves: number) => void;
}

/** Carries shards to `playShard`: on threads, in web workers or on other machines. */
export interface Runner {
  /** How many shards it should be given at once. This may change as it runs. */
  readonly capacity: number;
  /** How long a shard should take. Default: 0.25, which suits a runner that carries them at little cost. */
  readonly shardSeconds?: number;
  play(shard: Shard, options: ShardOptions): Promise<ShardResult>;
}

export interface RunOptions<Progress> {
  /** Default: this thread, which pauses often enough to answer the signal. */
  runner?: Runner;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export type ShardPlayer = (shard: Shard, options?: ShardOptions) => Promise<ShardResult>;

export const VALUES_PER_GAME = NUMBER;
const REPORT_MILLISECONDS = 500;

/** What a thread keeps from one shard to the next. Each playout takes over the memories of the one before. */
interface Slot {
  memories: Memory[];
  /** Kept in case the next shard is of the same row. */
  last?: { key: string; ownBots: readonly OwnBot[]; playout: Playout };
}

/** A thread needs only one, unless it is given several shards at once. */
const freeSlots: Slot[] = [];

export function localRunner(ownBots?: readonly OwnBot[]): Runner {
  return { capacity: 1, play: createShardPlayer(ownBots) };
}

/** Returns the function that plays shards on this thread. It keeps its kernels from one shard to the next. */
export function createShardPlayer(ownBots: readonly OwnBot[] = []): ShardPlayer {
  return async (shard, { signal, onMoves } = {}) => {
    const started = performance.now();
    const row = rowOf(shard.setup, ownBots);
    const PlayoutClass = shard.starts ? PlayoutFromStarts : choosePlayout(row.rules, row.bot, shard.count);
    const key = JSON.stringify(shard.setup);
    const { memories, last }: Slot = freeSlots.pop() ?? { memories: [] };
    const slot: Slot = { memories };
    let playout =
      last?.key === key && last.ownBots === ownBots && last.playout instanceof PlayoutClass ? last.playout : undefined;
    let reported = started;
    const report = (moves: number): void => {
      if (performance.now() - reported < REPORT_MILLISECONDS) return;
      reported = performance.now();
      onMoves?.(moves);
    };
    try {
      playout ??= withMemories(memories, () => new PlayoutClass(row.rules, row.bot));
      const result = await runPaced(playOn(playout, shard), report, signal);
      slot.last = { key, ownBots, playout };
      return { ...result, seconds: (performance.now() - started) / 1000 };
    } catch (error) {
      throw explained(error, playout, shard.setup, shard.seed);
    } finally {
      freeSlots.push(slot);
    }
  };
}

/** Yields the moves so far. It is not nested, since V8 keeps all that a generator function sees until a full collection. */
function* playOn(playout: Playout, shard: Shard): Generator<number, Omit<ShardResult, 'seconds'>> {
  const counter = new TallyCounter(shard.setup.undos !== undefined);
  const games: number[] = [];
  // Not `new Array(length)`: V8 sends such an array to another thread key by key, which is slow.
  while (shard.listGames && games.length < VALUES_PER_GAME * shard.count) games.push(0);
  let moves = 0;
  for (const outcomes of playout.play(shard)) {
    counter.add(outcomes);
    if (shard.listGames) listGames(outcomes, shard.first, games);
    moves += outcomes.moves;
    yield moves;
  }
  return { tally: counter.tally(), games, ...(playout.gamesWanted && { gamesWanted: playout.gamesWanted }) };
}

function listGames({ games, values }: Outcomes, first: number, list: number[]): void {
  for (let from = 0; from < games * VALUES_PER_OUTCOME; from += VALUES_PER_OUTCOME) {
    const to = VALUES_PER_GAME * (values[from + NUMBER] - first);
    for (let value = 0; value < VALUES_PER_GAME; value++) list[to + value] = values[from + value];
  }
}
