import { checkObject } from '../../../core/input-error.js';
import { checkThreads } from '../../../node/threads/count.js';
import { createPool, type Pool } from '../../../node/threads/pool.js';
import { makeNetworkFile } from '../../bots/network/file.js';
import { makeOdds } from '../../rules/odds.js';
import type { Size } from '../../rules/size.js';
import { type Totals, totalsOf } from '../learner.js';
import type { LearnTask } from './learn-task.js';
import { type NetworkFile, openNetworkFile } from './network-file.js';
import { checkNetworkPath, type LearnPlan, type LearnSettings, planLearning } from './plan.js';

export interface LearnOptions {
  /** Default: one for each core. */
  threads?: number;
  /** Ends the learning early. What has been learned is still saved. */
  signal?: AbortSignal;
  /** Called ten times a second. `share` is from 0 to 1. */
  onProgress?: (progress: { share: number; moves: number }) => void;
  /** Gets each point of the curve as it is measured. */
  onPoint?: (point: CurvePoint) => void;
  /** Gets a notice if a periodic save fails, and one that says where a replaced network is kept. */
  onNotice?: (notice: string) => void;
}

export interface CurvePoint {
  /** The moves of this run so far. */
  moves: number;
  /** The mean score of the games that ended since the previous point, played without search. Null if none did. */
  scoreMean: number | null;
}

export interface Learning extends Size {
  seed: number;
  moves: number;
  games: number;
  seconds: number;
  curve: CurvePoint[];
  spawn: string;
  newTiles: number;
  /** True if the signal ended it. If that came before any move, no file was written. */
  partial: boolean;
}

const CURVE_POINTS = 20;
const TICK_MILLISECONDS = 100;
const SAVE_MILLISECONDS = 10_000;
/** Saves come less often if they would take more than this share of one thread's time. */
const MOST_SAVING = 0.01;

/** Learns to play a field under its rules, and writes the network to `out`, periodically and at the end. */
export async function learn(settings: LearnSettings, options: LearnOptions = {}): Promise<Learning> {
  const { onNotice } = checkObject(options, 'the options');
  const file = await openNetworkFile(checkNetworkPath(checkObject(settings).out), onNotice);
  return learnInto(file, settings, options).finally(file.close);
}

async function learnInto(file: NetworkFile, settings: LearnSettings, options: LearnOptions): Promise<Learning> {
  const { threads, signal, onNotice } = options;
  const pool = await createPool<LearnTask, void>('learn', checkThreads(threads));
  const plan = planLearning(settings, pool.threads);
  const { seed, network } = plan;
  file.keepReplaced(settings.from);
  const save = (): Promise<void> => {
    const movesLearned = network.movesLearned + totalsOf(network, pool.threads).moves;
    return file.save(makeNetworkFile({ ...network, movesLearned }), signal);
  };
  const stopSaving = file.isStream ? undefined : keepSaving(save, onNotice);
  const { curve, seconds } = await traceCurve(plan, pool, options).finally(() => {
    stopSaving?.();
    return pool.destroy();
  });
  const { moves, games } = totalsOf(network, pool.threads);
  const partial = signal?.aborted === true;
  if (moves > 0 || !partial) await save();
  const { size, spawn, newTiles } = network.rules;
  return { seed, moves, games, seconds, curve, ...size, spawn: makeOdds(spawn), newTiles, partial };
}

/** Learns in equal stretches, each of which ends in a point of the curve. */
async function traceCurve(plan: LearnPlan, pool: Pool<LearnTask, void>, { signal, onProgress, onPoint }: LearnOptions) {
  const { network, seed } = plan;
  const stop = new Int32Array(new SharedArrayBuffer(4));
  const learnUpTo = (moves: number, share: number): Promise<unknown> =>
    Promise.all(
      Array.from({ length: pool.threads }, (_, workspace) =>
        pool.run({ network: { ...network, workspace }, seed, moves: moves / pool.threads, share, stop }),
      ),
    );
  const started = performance.now();
  const seconds = (): number => (performance.now() - started) / 1000;
  const curve: CurvePoint[] = [];
  let before: Totals = { moves: 0, games: 0, scores: 0 };
  for (let point = 1; point <= CURVE_POINTS && !signal?.aborted; point++) {
    const due = (plan.seconds * point) / CURVE_POINTS;
    if (seconds() >= due && before.moves > 0) continue;
    Atomics.store(stop, 0, 0);
    const ticks = setInterval(() => {
      const { moves } = totalsOf(network, pool.threads);
      // However short the time, a run learns something.
      if (signal?.aborted || (seconds() >= due && moves > 0)) Atomics.store(stop, 0, 1);
      onProgress?.({ share: Math.min(1, Math.max(seconds() / plan.seconds, moves / plan.moves)), moves });
    }, TICK_MILLISECONDS);
    const share = (point - 1) / CURVE_POINTS;
    await learnUpTo((plan.moves * point) / CURVE_POINTS, share).finally(() => clearInterval(ticks));
    const now = totalsOf(network, pool.threads);
    if (now.moves === before.moves) continue;
    const games = now.games - before.games;
    curve.push({ moves: now.moves, scoreMean: games > 0 ? (now.scores - before.scores) / games : null });
    onPoint?.(curve[curve.length - 1]);
    before = now;
  }
  return { curve, seconds: seconds() };
}

/** Saves periodically, while the other threads keep learning. Returns a function that stops it. */
function keepSaving(save: () => Promise<void>, onNotice: LearnOptions['onNotice']): () => void {
  let timer = setTimeout(saveAndWait, SAVE_MILLISECONDS);
  function saveAndWait(): void {
    const started = performance.now();
    // `save` writes a file synchronously, so the time measured below includes it.
    save().catch((error) => onNotice?.(`${error.message}; learning goes on`));
    timer = setTimeout(saveAndWait, Math.max(SAVE_MILLISECONDS, (performance.now() - started) / MOST_SAVING));
  }
  return () => clearTimeout(timer);
}
