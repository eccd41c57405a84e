import { meanTile } from '../2048/odds.js';
import { suitsLanes } from '../2048/playout/lanes/lanes.js';
import type { Row } from './setup.js';
import type { Runner, Shard, ShardResult } from './shard.js';
import { mergeTallies, type Tally } from './tally.js';

/** Long enough that carrying a shard costs next to nothing, and short enough that losing one does too. */
const SHARD_SECONDS = 0.25;
/** Lanes idle at the end of each shard, so they get at least this many games, if those take no longer than this. */
const LANE_SHARD = { games: 96, seconds: 4 };
/** Batches thin out at the end of each shard. Its first games are enough to show whether the bot gains by more. */
const BATCH_SHARD = { firstGames: 8, seconds: 1 };
/** Until its games have been timed, a shard is taken to last this long. */
const UNTIMED_SECONDS = 0.05;
const HEAD_START_SECONDS = 0.2;
export const MAX_GAMES = { listed: 5000, unlisted: 5_000_000 };

interface Running {
  claimed: number;
  since: number;
  moves: number;
}

/** One row's share of a study: it cuts shards to size, and merges their results in game order. */
export class RowSchedule {
  /** The time that its shards have taken, or are expected to. The row with the least goes next. */
  claimedSeconds: number;
  /** The games from 0 up to here are done. */
  done: number;
  private handedOut: number;
  private readonly running = new Map<number, Running>();
  private readonly early = new Map<number, ShardResult>();
  private readonly usesLanes: boolean;
  /** The fewest games that a shard should hold, however long they take. */
  private gamesWanted: number;
  private timedGames = 0;
  private secondsPerGame = 0;

  /** `from` is below `tally.games` when games that are already tallied must be played again to list them. */
  constructor(
    private readonly row: Row,
    readonly games: number,
    public tally: Tally,
    from: number,
  ) {
    this.done = from;
    this.handedOut = from;
    this.usesLanes = suitsLanes(row.settings, row.bot);
    this.gamesWanted = row.bot.batch ? BATCH_SHARD.firstGames : 1;
    // Quick rows get a head start, since a slow row's first games may hold every thread for long. A rough guess serves.
    const { size, newTiles } = row.settings;
    const moveSeconds = 1e-7 * Math.sqrt(size.rows * size.columns) * (row.bot.cost + (newTiles - 1) / 2);
    const gameSeconds = moveSeconds * this.fewestMoves();
    this.claimedSeconds = (HEAD_START_SECONDS * gameSeconds) / (gameSeconds + 1);
  }

  /** Whether it has games to hand out, and not too many results waiting for an earlier one. */
  isReady(capacity: number): boolean {
    return this.handedOut < this.games && this.running.size + this.early.size < 4 * capacity + 4;
  }

  takeShard(seed: number, listGames: boolean, runner: Runner): Shard {
    const first = this.handedOut;
    const end = first < this.tally.games ? this.tally.games : this.games;
    const count = Math.min(this.shardSize(runner), end - first, listGames ? MAX_GAMES.listed : MAX_GAMES.unlisted);
    this.handedOut += count;
    const claimed = this.timedGames > 0 ? count * this.secondsPerGame : UNTIMED_SECONDS;
    this.claimedSeconds += claimed;
    this.running.set(first, { claimed, since: performance.now(), moves: 0 });
    return { setup: this.row.setup, seed, first, count, listGames };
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
    return [...this.running.values()].reduce((sum, { moves }) => sum + moves, 0);
  }

  /** The time on one thread that its other games need, and whether that is only a lower bound. */
  workLeft(): { seconds: number; atLeast: boolean } {
    const waiting = [...this.early.values()].reduce((sum, { tally }) => sum + tally.games, 0);
    const left = this.games - this.done - waiting;
    if (left === 0 || this.timedGames > 0) return { seconds: left * this.secondsPerGame, atLeast: false };
    const [first] = this.running.values();
    if (!first?.moves) return { seconds: 0, atLeast: true };
    const seconds = (performance.now() - first.since) / 1000;
    return { seconds: left * seconds * Math.max(1, this.fewestMoves() / first.moves), atLeast: true };
  }

  /** About the least that a game lasts: until the new tiles add up to the goal, or on a small field overflow it. */
  private fewestMoves(): number {
    const { goal, spawn, newTiles, maxMoves, size } = this.row.settings;
    const cells = size.rows * size.columns;
    // As measured: with one new tile the length doubles every three cells, and with many only with each row and column.
    const randomPlayLasts = 2 ** (cells / (3 * newTiles) + Math.sqrt(cells) * (1 - 1 / newTiles));
    return Math.min(maxMoves, (goal ?? Number.POSITIVE_INFINITY) / (newTiles * meanTile(spawn)), randomPlayLasts);
  }

  private shardSize({ capacity, shardSeconds = SHARD_SECONDS }: Runner): number {
    const wanted = Math.min(this.gamesWanted, Math.ceil(this.games / capacity));
    if (this.timedGames === 0) return wanted;
    const gamesIn = (seconds: number): number => Math.floor(seconds / Math.max(this.secondsPerGame, 1e-9));
    // Shards shrink toward the end, so that all threads finish together.
    const fairShare = Math.ceil((this.games - this.handedOut) / (capacity > 1 ? 1.5 * capacity : 1));
    const byTime = Math.min(
      gamesIn(this.row.bot.batch ? BATCH_SHARD.seconds : shardSeconds),
      16 * this.timedGames,
      Math.max(fairShare, gamesIn(shardSeconds / 20)),
    );
    const forLanes = this.usesLanes
      ? Math.min(LANE_SHARD.games, gamesIn(LANE_SHARD.seconds), Math.ceil(this.games / capacity))
      : 0;
    return Math.max(wanted, byTime, forLanes);
  }
}
