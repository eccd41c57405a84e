import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { makeNetworkFile } from '../../../2048/bots/network/file.js';
import { type Totals, totalsOf } from '../../../2048/bots/network/learner.js';
import { makeOdds } from '../../../2048/odds.js';
import type { Size } from '../../../2048/size.js';
import { checkObject } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import { checkOutputs } from '../../../node/check-outputs.js';
import { destinationOf } from '../../../node/destination.js';
import { writeWholeFile } from '../../../node/whole-file.js';
import { writeOutput } from '../../../node/write-output.js';
import { createPool, type Pool } from '../threads/pool.js';
import { checkThreads } from '../threads/thread-runner.js';
import type { LearnTask } from './learn-thread.js';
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
  /** Hears of a save on the way that failed, and of where a replaced network is kept. */
  onNotice?: (notice: string) => void;
}

export interface CurvePoint {
  /** Of this run so far. */
  moves: number;
  /** Of the games that ended since the point before, played without search. Null if none did. */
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

/** Learns to play a field under its rules, and writes the network to `out`, on the way and at the end. */
export async function learn(settings: LearnSettings, options: LearnOptions = {}): Promise<Learning> {
  const { threads, signal, onNotice } = checkObject(options, 'the options');
  checkOutputs({ out: checkNetworkPath(checkObject(settings).out) }, []);
  const pool = await createPool<LearnTask>(checkThreads(threads), 'learn-thread.js');
  const plan = planLearning(settings, pool.threads);
  const { out, seed, network } = plan;
  keepReplaced(settings, onNotice);
  const fileNow = (): Uint8Array[] => [
    makeNetworkFile({ ...network, movesLearned: network.movesLearned + totalsOf(network, pool.threads).moves }),
  ];
  const stopSaving =
    destinationOf(out).kind === 'file' ? keepSaving(() => writeWholeFile(out, fileNow()), onNotice) : undefined;
  const { curve, seconds } = await traceCurve(plan, pool, options).finally(() => {
    stopSaving?.();
    return pool.destroy();
  });
  const { moves, games } = totalsOf(network, pool.threads);
  const partial = signal?.aborted === true;
  if (moves > 0 || !partial) await writeOutput(out, fileNow(), { signal, onNotice });
  const { size, spawn, newTiles } = network.rules;
  return { seed, moves, games, seconds, curve, ...size, spawn: makeOdds(spawn), newTiles, partial };
}

/** Without a copy, a forgotten `from` would cost hours of learning at the first save. */
function keepReplaced({ out, from }: LearnSettings, onNotice: LearnOptions['onNotice']): void {
  const old = statSync(out, { throwIfNoEntry: false });
  const copy = `${out}.bak`;
  if (!old?.isFile() || old.size === 0) return;
  if (from !== undefined && [resolve(out), resolve(copy)].includes(resolve(from))) return;
  writeWholeFile(copy, [readFileSync(out)]);
  onNotice?.(`${printable(out)} will be replaced; what it held is kept as ${printable(copy)}`);
}

/** Learns in equal stretches, each of which ends in a point of the curve. */
async function traceCurve(plan: LearnPlan, pool: Pool<LearnTask>, { signal, onProgress, onPoint }: LearnOptions) {
  const { network, seed } = plan;
  const stop = new Int32Array(new SharedArrayBuffer(4));
  const learnUpTo = (moves: number): Promise<unknown> =>
    Promise.all(
      Array.from({ length: pool.threads }, (_, seat) =>
        pool.run({ network: { ...network, seat }, seed, moves: moves / pool.threads, stop }, {}),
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
    await learnUpTo((plan.moves * point) / CURVE_POINTS).finally(() => clearInterval(ticks));
    const now = totalsOf(network, pool.threads);
    if (now.moves === before.moves) continue;
    const games = now.games - before.games;
    curve.push({ moves: now.moves, scoreMean: games > 0 ? (now.scores - before.scores) / games : null });
    onPoint?.(curve[curve.length - 1]);
    before = now;
  }
  return { curve, seconds: seconds() };
}

/** Returns what stops it. The other threads learn on while this one saves. */
function keepSaving(save: () => void, onNotice: LearnOptions['onNotice']): () => void {
  let timer = setTimeout(saveAndWait, SAVE_MILLISECONDS);
  function saveAndWait(): void {
    const started = performance.now();
    try {
      save();
    } catch (error) {
      onNotice?.(`${(error as Error).message}; learning goes on`);
    }
    timer = setTimeout(saveAndWait, Math.max(SAVE_MILLISECONDS, (performance.now() - started) / MOST_SAVING));
  }
  return () => clearTimeout(timer);
}
