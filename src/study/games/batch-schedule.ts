import { RANGE_SECONDS } from '../../2048/playout/batch-pace.js';
import { playsInLanes } from '../../2048/playout/choose.js';
import type { Starts } from '../../2048/playout/from-starts.js';
import { meanTile } from '../../2048/rules/odds.js';
import { sum } from '../../core/lists.js';
import type { Row } from './setup.js';
import type { Runner, Shard, ShardResult } from './shard.js';
import { mergeTallies, NO_GAMES, type Tally } from './tally.js';

/** Long enough that carrying a shard costs next to nothing, and short enough that losing one does too. */
const SHARD_SECONDS = 0.25;
/** Lanes idle at the end of each shard, so they get at least this many games, if those take no longer than this. */
const LANE_SHARD = { games: 96, seconds: 4 };
/** A program is asked about many games at once, and a shard's first games show whether it gains by having more. */
const PROGRAM_SHARD = { firstGames: 8, seconds: RANGE_SECONDS };
/** Until its games have been timed, a shard is taken to last this long. */
const UNTIMED_SECONDS = 0.05;
const HEAD_START_SECONDS = 0.2;
export const MAX_GAMES = { listed: 5000, unlisted: 5_000_000 };

interface Running {
  claimed: number;
  since: number;
  moves: number;
}

/** Games 0 to `games - 1` of a seed, under one setup. */
export interface Batch {
  row: Row;
  seed: number;
  games: number;
  /** Where an earlier run left off. */
  head?: Head;
  /**
   * The games in each shard. Such batches are played in the order given. Without it shards are sized by the clock, and
   * the batches get equal time.
   */
  shardGames?: number;
  /** Only for a review, whose games begin in the middle of another. The list is that of all the batch's games. */
  starts?: Starts;
}

export interface Head {
  tally: Tally;
  /** The first game to play. It is below `tally.games` if games that are tallied must be played again to list them. */
  from: number;
}

/** Cuts one batch into shards, and merges their results in game order. */
export class BatchSchedule {
  tally: Tally;
  /** The games from 0 up to here are done. */
  done: number;
  /** The time that its shards have taken, or are expected to. */
  private claimedSeconds: number;
  private handedOut: number;
  private readonly running = new Map<number, Running>();
  private readonly early = new Map<number, ShardResult>();
  /** The fewest games that a shard should hold, however long they take. */
  private gamesWanted: number;
  private timedGames = 0;
  private secondsPerGame = 0;

  constructor(readonly batch: Batch) {
    const { rules, bot } = batch.row;
    this.tally = batch.head?.tally ?? NO_GAMES;
    this.done = this.handedOut = batch.head?.from ?? 0;
    this.gamesWanted = bot.batch ? PROGRAM_SHARD.firstGames : 1;
    // Quick batches get a head start, since a slow one's first games may hold every thread for long. A rough guess serves.
    const moveSeconds = 1e-7 * Math.sqrt(rules.size.rows * rules.size.columns) * (bot.cost + (rules.newTiles - 1) / 2);
    const gameSeconds = moveSeconds * this.fewestMoves();
    this.claimedSeconds = (HEAD_START_SECONDS * gameSeconds) / (gameSeconds + 1);
  }

  /** The first batch with the least goes next. */
  turn(): number {
    return this.batch.shardGames ? 0 : this.claimedSeconds;
  }

  /** Whether it has games to hand out, and not too many results waiting for an earlier one. */
  isReady(capacity: number): boolean {
    return this.handedOut < this.batch.games && this.running.size + this.early.size < 4 * capacity + 4;
  }

  takeShard(listGames: boolean, runner: Runner): Shard {
    const { row, seed, shardGames = this.shardSize(runner), starts } = this.batch;
    const first = this.handedOut;
    const end = first < this.tally.games ? this.tally.games : this.batch.games;
    const count = Math.min(shardGames, end - first, listGames ? MAX_GAMES.listed : MAX_GAMES.unlisted);
    this.handedOut += count;
    const claimed = this.timedGames > 0 ? count * this.secondsPerGame : UNTIMED_SECONDS;
    this.claimedSeconds += claimed;
    this.running.set(first, { claimed, since: performance.now(), moves: 0 });
    return {
      setup: row.setup,
      seed,
      first,
      count,
      listGames,
      ...(starts && { starts: startsOf(starts, first, count) }),
    };
  }

  noteMoves({ first }: Shard, moves: number): void {
    const running = this.running.get(first);
    if (running) running.moves = moves;
  }

  /** Takes a result. Short games finish first, so only an unbroken run from game 0 counts; `onMerged` gets its parts. */
  accept({ first, count }: Shard, result: ShardResult, onMerged: (first: number, result: ShardResult) => void): void {
    this.claimedSeconds += result.seconds - (this.running.get(first) as Running).claimed;
    this.running.delete(first);
    this.early.set(first, result);
    // The first shards include compiling, so each new one weighs at least as much as all before it.
    const weight = Math.max(count / (count + this.timedGames), 0.25);
    this.secondsPerGame += weight * (result.seconds / count - this.secondsPerGame);
    this.timedGames += count;
    this.gamesWanted = result.gamesWanted ?? this.gamesWanted;
    for (let next = this.early.get(this.done); next; next = this.early.get(this.done)) {
      onMerged(this.done, next);
      this.early.delete(this.done);
      if (this.done === this.tally.games) this.tally = mergeTallies(this.tally, next.tally);
      this.done += next.tally.games;
    }
  }

  /** The moves of the shards still running. */
  runningMoves(): number {
    return sum([...this.running.values()].map(({ moves }) => moves));
  }

  /** The time on one thread that its other games need, and whether that is only a lower bound. */
  workLeft(): { seconds: number; atLeast: boolean } {
    const waiting = sum([...this.early.values()].map(({ tally }) => tally.games));
    const left = this.batch.games - this.done - waiting;
    if (left === 0 || this.timedGames > 0) return { seconds: left * this.secondsPerGame, atLeast: false };
    const [first] = this.running.values();
    if (!first?.moves) return { seconds: 0, atLeast: true };
    const seconds = (performance.now() - first.since) / 1000;
    return { seconds: left * seconds * Math.max(1, this.fewestMoves() / first.moves), atLeast: true };
  }

  /** About the least that a game lasts: until the new tiles add up to the goal, or on a small field overflow it. */
  private fewestMoves(): number {
    const { goal, spawn, newTiles, maxMoves, size } = this.batch.row.rules;
    const cells = size.rows * size.columns;
    // As measured: with one new tile the length doubles every three cells, and with many only with each row and column.
    const randomPlayLasts = 2 ** (cells / (3 * newTiles) + Math.sqrt(cells) * (1 - 1 / newTiles));
    return Math.min(maxMoves, (goal ?? Number.POSITIVE_INFINITY) / (newTiles * meanTile(spawn)), randomPlayLasts);
  }

  private shardSize({ capacity, shardSeconds = SHARD_SECONDS }: Runner): number {
    const wanted = Math.min(this.gamesWanted, Math.ceil(this.batch.games / capacity));
    if (this.timedGames === 0) return wanted;
    const gamesIn = (seconds: number): number => Math.floor(seconds / Math.max(this.secondsPerGame, 1e-9));
    // Shards shrink toward the end, so that all threads finish together.
    const fairShare = Math.ceil((this.batch.games - this.handedOut) / (capacity > 1 ? 1.5 * capacity : 1));
    const byTime = Math.min(
      gamesIn(this.batch.row.bot.batch ? PROGRAM_SHARD.seconds : shardSeconds),
      16 * this.timedGames,
      Math.max(fairShare, gamesIn(shardSeconds / 20)),
    );
    const { rules, bot } = this.batch.row;
    const forLanes = playsInLanes(rules, bot)
      ? Math.min(LANE_SHARD.games, gamesIn(LANE_SHARD.seconds), Math.ceil(this.batch.games / capacity))
      : 0;
    return Math.max(wanted, byTime, forLanes);
  }
}

/** Only those of these games. */
function startsOf(starts: Starts, first: number, count: number): Starts {
  const { list, gamesEach } = starts;
  return { ...starts, list: list.slice(Math.floor(first / gamesEach), Math.ceil((first + count) / gamesEach)) };
}
