// Plays a design's games on a study's runner.
import type { OwnBot } from '../../2048/bots/own.js';
import { checkRow, type Row } from '../setup.js';
import type { Runner } from '../shard.js';
import { mergeTallies, NO_GAMES, type Tally } from '../tally.js';
import { type Candidate, type Evidence, likelyMoves } from './candidate.js';
import { gameSettings } from './plan.js';

/** Games 0 to `games - 1` of a seed. */
export interface Batch {
  row: Row;
  games: number;
  /** For each game: see `gameWork`. */
  work: number;
  /** Gets the batch's unbroken run of games from 0, even if play was stopped. */
  onTally(tally: Tally): void;
}

export interface Workbench {
  runner: Runner;
  signal: AbortSignal;
  /** Told before play that the next so much work brings the stage to this share of its end. */
  onPlan(work: number, share: number): void;
  /** Told the games and the work of each shard as it ends. */
  onShard(games: number, work: number): void;
}

const SHARD_WORK = 0.2;

export function rowFor({ rules, goal }: Candidate, bot: string | OwnBot): Row {
  return checkRow(gameSettings(rules, goal), bot);
}

/**
 * About the seconds that one game takes on one core. Games are shared out by this and never by the clock, so that a
 * seed gives the same design on every machine.
 */
export function gameWork(candidate: Candidate, evidence: Evidence, { bot }: Row): number {
  const { rows, columns } = candidate.rules;
  // A user's bot may take any time, so it is taken for a slow one.
  const cost = bot.lanes ? 1 : bot.person ? Math.max(bot.cost, 30) : Math.max(bot.cost, 100);
  // A lost game is taken to last half as long as a win.
  const share = (1 + (evidence.wins.count + 1) / (evidence.games + 1)) / 2;
  return share * likelyMoves(candidate, evidence) * cost * 8e-8 * Math.sqrt((rows * columns) / 16);
}

/** In the order given, so that what matters most is done if the signal aborts. */
export async function playBatches(batches: readonly Batch[], seed: number, bench: Workbench): Promise<void> {
  const { runner, onShard } = bench;
  const shards = batches.flatMap((batch) => {
    const size = Math.max(1, Math.round(SHARD_WORK / batch.work));
    return Array.from({ length: Math.ceil(batch.games / size) }, (_, at) => {
      const first = at * size;
      return { batch, first, count: Math.min(size, batch.games - first), tally: undefined as Tally | undefined };
    });
  });
  const running = new Map<AbortController, Promise<void>>();
  let onAbort = (): void => {};
  const aborted = new Promise<void>((resolve) => {
    onAbort = resolve;
  });
  bench.signal.addEventListener('abort', onAbort);
  try {
    for (let next = 0; !bench.signal.aborted && (next < shards.length || running.size > 0); ) {
      for (; next < shards.length && running.size < runner.capacity; next++) {
        const shard = shards[next];
        const { batch, first, count } = shard;
        const stop = new AbortController();
        const playing = runner.play({ setup: batch.row.setup, seed, first, count, listGames: false }, stop);
        const noted = playing.then(({ tally }) => {
          if (stop.signal.aborted) return;
          running.delete(stop);
          shard.tally = tally;
          onShard(count, count * batch.work);
        });
        running.set(stop, noted);
      }
      await Promise.race([aborted, ...running.values()]);
    }
  } finally {
    bench.signal.removeEventListener('abort', onAbort);
    for (const stop of running.keys()) stop.abort();
  }
  // Short games end first, so a shard counts only after all before it.
  const tallies = new Map(batches.map((batch) => [batch, NO_GAMES]));
  for (const { batch, first, tally } of shards) {
    const before = tallies.get(batch) as Tally;
    if (tally && before.games === first) tallies.set(batch, mergeTallies(before, tally));
  }
  for (const [batch, tally] of tallies) batch.onTally(tally);
}

export function workOf(batches: readonly Batch[]): number {
  return batches.reduce((sum, { games, work }) => sum + games * work, 0);
}
