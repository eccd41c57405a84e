import { ENDING, MOVES, SCORE, TOP_RANK } from '../../2048/engine/offsets.js';
import { ENDINGS } from '../../2048/rules/ending.js';
import type { Rules } from '../../2048/rules/rules.js';
import { sum } from '../../core/lists.js';
import { pause } from '../../core/pacing.js';
import { createRandom } from '../../core/random.js';
import { type Batch, BatchSchedule } from './batch-schedule.js';
import { type Runner, type ShardResult, VALUES_PER_GAME } from './shard.js';
import type { Tally } from './tally.js';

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

export interface DispatchOptions {
  signal?: AbortSignal;
  /** Called a few times a second. */
  onProgress?: (progress: StudyProgress) => void;
  /** Gets every game, some at a time and in order within its row. `row` indexes the results. */
  onGames?: (row: number, games: PlayedGame[]) => void;
}

const PROGRESS_MILLISECONDS = 200;

/** Cuts batches of games into shards, hands those to a runner, and merges what comes back. Every feature plays through it. */
export class Dispatcher {
  private readonly schedules: BatchSchedule[];
  /** A controller for each shard under way. */
  private readonly running = new Set<AbortController>();
  private moves = 0;
  private firstStart = Number.POSITIVE_INFINITY;
  private lastMerge = 0;
  private workedSeconds = 0;

  /** `onShard` hears of each shard as it ends, though its games count only after those before them. */
  constructor(
    batches: readonly Batch[],
    private readonly onShard?: (batch: number, games: number) => void,
  ) {
    this.schedules = batches.map((batch) => new BatchSchedule(batch));
  }

  /** For each batch, that of an unbroken run of games from 0. */
  tallies(): Tally[] {
    return this.schedules.map(({ tally }) => tally);
  }

  isFinished(): boolean {
    return this.schedules.every(({ done, batch }) => done === batch.games);
  }

  /** From the first game started to the last result merged. */
  timing(): Timing {
    const seconds = Math.max(0, this.lastMerge - this.firstStart) / 1000;
    return { seconds, movesPerSecond: seconds > 0 ? Math.round(this.moves / seconds) : 0 };
  }

  /** Resolves when every game is merged, or at once when the signal aborts. */
  async run(runner: Runner, { signal, onProgress, onGames }: DispatchOptions): Promise<void> {
    const started = performance.now();
    const failures: unknown[] = [];
    let wake = (): void => {};
    const timer = setInterval(() => wake(), PROGRESS_MILLISECONDS);
    const onAbort = (): void => wake();
    signal?.addEventListener('abort', onAbort);
    try {
      for (let reported = started; !signal?.aborted && !this.isFinished(); ) {
        for (let next = this.nextBatch(runner); next; next = this.nextBatch(runner)) {
          this.play(next, runner, onGames)
            .catch((error) => failures.push(error))
            .finally(() => wake());
        }
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
        const isReportDue = performance.now() - reported >= PROGRESS_MILLISECONDS / 2 || this.isFinished();
        // A runner on this thread may play short shards without a pause, and an abort can arrive only during one.
        if (isReportDue) await pause();
        if (failures.length > 0) throw failures[0];
        if (!isReportDue) continue;
        reported = performance.now();
        onProgress?.(this.progress((reported - started) / 1000));
      }
    } finally {
      clearInterval(timer);
      signal?.removeEventListener('abort', onAbort);
      for (const shard of this.running) shard.abort();
    }
  }

  private nextBatch({ capacity }: Runner): BatchSchedule | undefined {
    if (this.running.size >= capacity) return undefined;
    let next: BatchSchedule | undefined;
    for (const schedule of this.schedules)
      if (schedule.isReady(capacity) && (!next || schedule.turn() < next.turn())) next = schedule;
    return next;
  }

  private async play(schedule: BatchSchedule, runner: Runner, onGames: DispatchOptions['onGames']): Promise<void> {
    const shard = schedule.takeShard(onGames !== undefined, runner);
    const stop = new AbortController();
    this.running.add(stop);
    const result = await runner.play(shard, {
      signal: stop.signal,
      onMoves: (moves) => schedule.noteMoves(shard, moves),
    });
    if (stop.signal.aborted) return;
    this.running.delete(stop);
    this.firstStart = Math.min(this.firstStart, performance.now() - 1000 * result.seconds);
    this.workedSeconds += result.seconds;
    const index = this.schedules.indexOf(schedule);
    schedule.accept(shard, result, (first, merged) => {
      onGames?.(index, playedGames(first, merged, schedule.batch.row.rules));
      this.moves += Number(merged.tally.moves.sum);
    });
    this.lastMerge = performance.now();
    this.onShard?.(index, shard.count);
  }

  private progress(seconds: number): StudyProgress {
    const total = (part: (schedule: BatchSchedule) => number): number => sum(this.schedules.map(part));
    // A queue holds more shards than run at once, so the pace is measured where there is enough to go by.
    const parallel =
      this.workedSeconds > 2
        ? Math.min(this.running.size, this.workedSeconds / this.timing().seconds)
        : this.running.size;
    const secondsLeft = total((schedule) => schedule.workLeft().seconds) / Math.max(1, parallel);
    return {
      gamesDone: total(({ tally }) => tally.games),
      gamesInAll: total(({ batch }) => batch.games),
      share: this.isFinished() ? 1 : secondsLeft > 0 ? seconds / (seconds + secondsLeft) : 0,
      movesPerSecond: (this.moves + total((schedule) => schedule.runningMoves())) / seconds,
      secondsLeft,
      atLeast: this.schedules.some((schedule) => schedule.workLeft().atLeast),
    };
  }
}

export type PlayBatch = (batch: Omit<Batch, 'seed'>, onGames: (games: PlayedGame[]) => void) => Promise<void>;

/** Plays each batch with a seed of its own, drawn from `seed`, so that its games are fresh. An abort rejects. */
export function freshGames(seed: number, runner: Runner, signal?: AbortSignal): PlayBatch {
  const seeds = createRandom(seed);
  return async (batch, onGames) => {
    const dispatcher = new Dispatcher([{ ...batch, seed: seeds.word() }]);
    await dispatcher.run(runner, { signal, onGames: (_, games) => onGames(games) });
    signal?.throwIfAborted();
  };
}

function playedGames(first: number, { games }: ShardResult, { merge }: Rules): PlayedGame[] {
  return Array.from({ length: games.length / VALUES_PER_GAME }, (_, index) => {
    const at = VALUES_PER_GAME * index;
    return {
      game: first + index,
      score: games[at + SCORE],
      moves: games[at + MOVES],
      topTile: merge.tileOf(games[at + TOP_RANK]),
      ending: ENDINGS[games[at + ENDING]],
    };
  });
}
