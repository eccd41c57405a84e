import { ENDING, MOVES, SCORE, TOP_RANK } from '../2048/playout/offsets.js';
import { ENDINGS } from '../2048/playout/outcomes.js';
import { tileOf } from '../2048/tiles.js';
import type { Plan } from './plan.js';
import { RowSchedule } from './row-schedule.js';
import { type Runner, type ShardResult, VALUES_PER_GAME } from './shard.js';
import { NO_GAMES, type Tally } from './tally.js';

export interface StudyProgress {
  /** Over all rows. */
  gamesDone: number;
  gamesInAll: number;
  /** From 0 to 1, by time. */
  share: number;
  movesPerSecond: number;
  secondsLeft: number;
  /** True while some row has not finished a game, which makes `secondsLeft` a lower bound. */
  atLeast: boolean;
}

export interface PlayedGame {
  game: number;
  score: number;
  moves: number;
  topTile: number;
  ending: (typeof ENDINGS)[number];
}

export interface Timing {
  seconds: number;
  movesPerSecond: number;
}

export interface SchedulerOptions {
  signal?: AbortSignal;
  /** Called a few times a second. */
  onProgress?: (progress: StudyProgress) => void;
  /** Gets every game, a batch at a time and in order within its row. `row` indexes the results. */
  onGames?: (row: number, games: PlayedGame[]) => void;
}

/** Where an earlier run left off, for each row. */
export interface Head {
  tally: Tally;
  /** The first game to play. Less than `tally.games` if `onGames` has yet to see some of those. */
  from: number;
}

const PROGRESS_MILLISECONDS = 200;

/** Hands a study's shards to a runner and merges what comes back. */
export class Scheduler {
  private readonly rows: RowSchedule[];
  /** A controller for each shard under way. */
  private readonly running = new Set<AbortController>();
  private moves = 0;
  private firstStart = Number.POSITIVE_INFINITY;
  private lastMerge = 0;
  private workedSeconds = 0;

  constructor(
    private readonly plan: Plan,
    heads: readonly Head[] = [],
  ) {
    this.rows = plan.rows.map(
      (row, at) => new RowSchedule(row, plan.games, heads[at]?.tally ?? NO_GAMES, heads[at]?.from ?? 0),
    );
  }

  tallies(): Tally[] {
    return this.rows.map(({ tally }) => tally);
  }

  isFinished(): boolean {
    return this.rows.every((row) => row.done === row.games);
  }

  /** From the first game started to the last result merged. */
  timing(): Timing {
    const seconds = Math.max(0, this.lastMerge - this.firstStart) / 1000;
    return { seconds, movesPerSecond: seconds > 0 ? Math.round(this.moves / seconds) : 0 };
  }

  /** Resolves when every game is merged, or at once when the signal aborts. */
  async run(runner: Runner, { signal, onProgress, onGames }: SchedulerOptions): Promise<void> {
    const started = performance.now();
    const failures: unknown[] = [];
    let wake = (): void => {};
    const timer = setInterval(() => wake(), PROGRESS_MILLISECONDS);
    const onAbort = (): void => wake();
    signal?.addEventListener('abort', onAbort);
    try {
      for (let reported = started; !signal?.aborted && !this.isFinished(); ) {
        for (let row = this.nextRow(runner); row; row = this.nextRow(runner)) {
          this.play(row, runner, onGames)
            .catch((error) => failures.push(error))
            .finally(() => wake());
        }
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
        if (failures.length > 0) throw failures[0];
        if (performance.now() - reported < PROGRESS_MILLISECONDS / 2 && !this.isFinished()) continue;
        reported = performance.now();
        onProgress?.(this.progress((reported - started) / 1000));
      }
    } finally {
      clearInterval(timer);
      signal?.removeEventListener('abort', onAbort);
      for (const shard of this.running) shard.abort();
    }
  }

  private nextRow({ capacity }: Runner): RowSchedule | undefined {
    if (this.running.size >= capacity) return undefined;
    const ready = this.rows.filter((row) => row.isReady(capacity));
    return ready.reduce<RowSchedule | undefined>(
      (least, row) => (least && least.claimedSeconds <= row.claimedSeconds ? least : row),
      undefined,
    );
  }

  private async play(row: RowSchedule, runner: Runner, onGames: SchedulerOptions['onGames']): Promise<void> {
    const shard = row.takeShard(this.plan.seed, onGames !== undefined, runner);
    const stop = new AbortController();
    this.running.add(stop);
    const result = await runner.play(shard, { signal: stop.signal, onMoves: (moves) => row.noteMoves(shard, moves) });
    if (stop.signal.aborted) return;
    this.running.delete(stop);
    this.firstStart = Math.min(this.firstStart, performance.now() - 1000 * result.seconds);
    this.workedSeconds += result.seconds;
    row.accept(shard, result, (first, merged) => {
      onGames?.(this.rows.indexOf(row), playedGames(first, merged));
      this.moves += Number(merged.tally.moves.sum);
    });
    this.lastMerge = performance.now();
  }

  private progress(seconds: number): StudyProgress {
    const total = (part: (row: RowSchedule) => number): number => this.rows.reduce((sum, row) => sum + part(row), 0);
    // A queue holds more shards than run at once, so the pace is measured where there is enough to go by.
    const parallel =
      this.workedSeconds > 2
        ? Math.min(this.running.size, this.workedSeconds / this.timing().seconds)
        : this.running.size;
    const secondsLeft = total((row) => row.workLeft().seconds) / Math.max(1, parallel);
    return {
      gamesDone: total((row) => row.tally.games),
      gamesInAll: total((row) => row.games),
      share: this.isFinished() ? 1 : secondsLeft > 0 ? seconds / (seconds + secondsLeft) : 0,
      movesPerSecond: (this.moves + total((row) => row.runningMoves())) / seconds,
      secondsLeft,
      atLeast: this.rows.some((row) => row.workLeft().atLeast),
    };
  }
}

function playedGames(first: number, { games }: ShardResult): PlayedGame[] {
  return Array.from({ length: games.length / VALUES_PER_GAME }, (_, index) => {
    const at = VALUES_PER_GAME * index;
    return {
      game: first + index,
      score: games[at + SCORE],
      moves: games[at + MOVES],
      topTile: tileOf(games[at + TOP_RANK]),
      ending: ENDINGS[games[at + ENDING]],
    };
  });
}
