import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { checkDistinctContent, resolveBot } from '../../2048/bots/node/modules.js';
import { checkWritable } from '../../node/whole-file.js';
import { botsIn, type Plan, planStudy, type StudySettings } from '../plan.js';
import { Scheduler, type StudyProgress } from '../scheduler.js';
import { type Study, studyOf } from '../study.js';
import { NO_GAMES, type Tally } from '../tally.js';
import { checkCheckpoint, readCheckpoint, writeCheckpoint } from './checkpoint.js';
import { GameSpool } from './game-spool.js';
import { startRedisRunner } from './redis/redis-runner.js';
import { checkThreads, startThreadRunner } from './threads/thread-runner.js';

export interface NodeStudySettings extends Omit<StudySettings, 'bots' | 'bot'> {
  /** Names of built-in bots, and paths of modules. */
  bots?: readonly string[];
  bot?: string;
}

export interface NodeStudyOptions {
  /** Default: one for each core. */
  threads?: number;
  /** The URL of a Redis server, to play on its workers instead. */
  redis?: string;
  /** A file that saves the study as it goes, and that it carries on from. Its seed is the default. */
  checkpoint?: string;
  /** A CSV file to list every game in. */
  gamesOut?: string;
  signal?: AbortSignal;
  onProgress?: (progress: StudyProgress) => void;
  /** Gets news of the Redis server and its workers. */
  onNotice?: (notice: string) => void;
  /** Gets the study as soon as it stops, before `gamesOut` is written, which may take a while. */
  onStop?: (study: Study) => void;
}

const SAVE_MILLISECONDS = 500;

/** The `study` of tilelab/2048, on every core and with files. */
export async function study(settings: NodeStudySettings = {}, options: NodeStudyOptions = {}): Promise<Study> {
  const { checkpoint, gamesOut, redis, signal, onProgress, onStop, onNotice = () => {} } = options;
  const threads = checkThreads(options.threads);
  const saved = checkpoint === undefined ? undefined : readCheckpoint(checkpoint);
  const names = botsIn(settings);
  const bots = Array.isArray(names) ? await Promise.all(names.map(resolveBot)) : [];
  const plan = planStudy({ ...settings, bots, seed: settings.seed ?? saved?.heading.seed });
  if (saved) checkCheckpoint(saved, plan);
  for (const path of [checkpoint, gamesOut]) if (path !== undefined) checkWritable(path);

  const tallies = saved?.tallies ?? plan.rows.map(() => NO_GAMES);
  const spool = gamesOut === undefined ? undefined : openSpool(gamesOut, checkpoint, plan, tallies);
  const scheduler = new Scheduler(
    plan,
    tallies.map((tally, row) => ({ tally, from: spool?.listed[row] ?? tally.games })),
  );
  let saveAt = 0;
  const save = (): void => {
    const started = performance.now();
    if (checkpoint !== undefined) writeCheckpoint(checkpoint, plan, scheduler.tallies());
    // On a slow disk, saving must not take over.
    saveAt = performance.now() + Math.max(SAVE_MILLISECONDS, 20 * (performance.now() - started));
  };
  try {
    const modules = bots.filter((bot) => typeof bot !== 'string');
    if (redis !== undefined) checkDistinctContent(modules);
    const runner = await (redis === undefined
      ? startThreadRunner(Math.min(threads, plan.games * plan.rows.length), modules)
      : startRedisRunner(redis, onNotice, signal));
    try {
      save();
      await scheduler.run(runner, {
        signal,
        onGames: spool && ((row, games) => spool.add(row, games)),
        onProgress(progress) {
          if (performance.now() >= saveAt) save();
          onProgress?.(progress);
        },
      });
    } finally {
      await runner.close();
      save();
    }
    const outcome = studyOf(plan, scheduler);
    onStop?.(outcome);
    spool?.writeCsv(gamesOut as string);
    return outcome;
  } finally {
    spool?.close();
  }
}

function openSpool(gamesOut: string, checkpoint: string | undefined, plan: Plan, tallies: readonly Tally[]): GameSpool {
  if (checkpoint !== undefined) return new GameSpool(`${checkpoint}.games`, true, plan, tallies);
  // The system's folder may be held in memory, so it serves only where the games go to a pipe or a device.
  const folder = statSync(gamesOut, { throwIfNoEntry: false })?.isFile() === false ? tmpdir() : dirname(gamesOut);
  return new GameSpool(join(folder, `tilelab-${randomUUID()}.games`), false, plan, tallies);
}
