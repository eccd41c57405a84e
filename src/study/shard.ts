import type { OwnBot } from '../2048/bots/own.js';
import { BatchPlayout, fitsBatches } from '../2048/playout/batch.js';
import { PlayoutFromStarts, type Starts } from '../2048/playout/from-starts.js';
import { LanePlayout, suitsLanes } from '../2048/playout/lanes/lanes.js';
import { fitsMiddle, MiddlePlayout } from '../2048/playout/middle/middle.js';
import { NUMBER, VALUES_PER_OUTCOME } from '../2048/playout/offsets.js';
import type { GameRange, Outcomes, Playout } from '../2048/playout/outcomes.js';
import { SinglePlayout } from '../2048/playout/single.js';
import { type Memory, withMemories } from '../core/kernel.js';
import { runPaced } from '../core/pacing.js';
import { explained } from './record.js';
import { type Row, rowOf, type Setup } from './setup.js';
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

export type ShardPlayer = (shard: Shard, options?: ShardOptions) => Promise<ShardResult>;

export const VALUES_PER_GAME = NUMBER;
/** With fewer games than this, most lanes would idle. */
const FEWEST_GAMES_FOR_LANES = 4;
const REPORT_MILLISECONDS = 500;

/** Where one shard at a time is played. Each playout takes over the memories of the one before. */
interface Seat {
  memories: Memory[];
  /** Kept in case the next shard is of the same row. */
  last?: { key: string; ownBots: readonly OwnBot[]; playout: Playout };
}

/** Of this thread. It has only one, unless it is given several shards at once. */
const freeSeats: Seat[] = [];

/** Returns the function that plays shards on this thread. It keeps its kernels from one shard to the next. */
export function createShardPlayer(ownBots: readonly OwnBot[] = []): ShardPlayer {
  return async (shard, options = {}) => {
    const started = performance.now();
    const row = rowOf(shard.setup, ownBots);
    const Way = shard.starts ? PlayoutFromStarts : wayToPlay(row, shard.count);
    const key = JSON.stringify(shard.setup);
    const { memories, last }: Seat = freeSeats.pop() ?? { memories: [] };
    const seat: Seat = { memories };
    let playout =
      last?.key === key && last.ownBots === ownBots && last.playout instanceof Way ? last.playout : undefined;
    try {
      playout ??= withMemories(memories, () => new Way(row.settings, row.bot));
      const result = await playOn(playout, shard, options);
      seat.last = { key, ownBots, playout };
      return { ...result, seconds: (performance.now() - started) / 1000 };
    } catch (error) {
      throw explained(error, playout, shard.setup, shard.seed);
    } finally {
      freeSeats.push(seat);
    }
  };
}

/** A playout must start all its kernels as it is made, on memories from `takeMemory`. */
function wayToPlay({ settings, bot }: Row, games: number): new (settings: Row['settings'], bot: Row['bot']) => Playout {
  if (games >= FEWEST_GAMES_FOR_LANES && suitsLanes(settings, bot)) return LanePlayout;
  if (fitsMiddle(settings, bot)) return MiddlePlayout;
  return fitsBatches(settings, bot) ? BatchPlayout : SinglePlayout;
}

async function playOn(
  playout: Playout,
  shard: Shard,
  { signal, onMoves }: ShardOptions,
): Promise<Omit<ShardResult, 'seconds'>> {
  const counter = new TallyCounter();
  const games: number[] = [];
  // Not `new Array(length)`: V8 sends such an array to another thread key by key, which is slow.
  while (shard.listGames && games.length < VALUES_PER_GAME * shard.count) games.push(0);
  let reported = performance.now();
  const report = (moves: number): void => {
    if (performance.now() - reported < REPORT_MILLISECONDS) return;
    reported = performance.now();
    onMoves?.(moves);
  };
  await runPaced(countedMoves(playout, shard, counter, games), report, signal);
  return { tally: counter.tally(), games, ...(playout.gamesWanted && { gamesWanted: playout.gamesWanted }) };
}

/** Stands outside `playOn`, since V8 keeps a generator function and all that it sees until a full collection. */
function* countedMoves(
  playout: Playout,
  shard: Shard,
  counter: TallyCounter,
  games: number[],
): Generator<number, void> {
  let moves = 0;
  for (const outcomes of playout.play(shard)) {
    counter.add(outcomes);
    if (shard.listGames) listGames(outcomes, shard.first, games);
    moves += outcomes.moves;
    yield moves;
  }
}

function listGames({ games, values }: Outcomes, first: number, list: number[]): void {
  for (let from = 0; from < games * VALUES_PER_OUTCOME; from += VALUES_PER_OUTCOME) {
    const to = VALUES_PER_GAME * (values[from + NUMBER] - first);
    for (let value = 0; value < VALUES_PER_GAME; value++) list[to + value] = values[from + value];
  }
}
