import { devNull } from 'node:os';
import type { ProgramOptions } from '../../2048/bots/node/bot-seconds.js';
import { botFilesIn, checkDistinctContent, resolveBots } from '../../2048/bots/node/modules.js';
import { checkOutputs } from '../../node/check-outputs.js';
import { botsIn, planStudy, type StudySettings } from '../plan.js';
import { Scheduler, type StudyProgress } from '../scheduler.js';
import { runStudy, type Study, type StudyOptions, studyOf } from '../study.js';
import { NO_GAMES } from '../tally.js';
import { checkCheckpoint, readCheckpoint } from './checkpoint.js';
import { lockCheckpoint } from './checkpoint-lock.js';
import { startRedisRunner } from './redis/redis-runner.js';
import { StudyFiles, studyOutputs } from './study-files.js';
import { checkThreads, startThreadRunner } from './threads/thread-runner.js';

export interface NodeStudySettings extends Omit<StudySettings, 'bots' | 'bot'> {
  /** Names of built-in bots, paths of modules and players, and `exec:COMMAND`. */
  bots?: readonly string[];
  bot?: string;
}

export interface NodeStudyOptions extends ProgramOptions, Pick<StudyOptions, 'onFailure'> {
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
  /** Gets news of the Redis server and its workers, of trouble with the files, and of a bot that seems stuck. */
  onNotice?: (notice: string) => void;
  /**
   * Gets the study as soon as it stops, before `gamesOut` is written, which may take a while. A file that fails
   * during play does not stop the study: this is still called, and then the promise rejects.
   */
  onStop?: (study: Study) => void;
}

/** The `study` of tilelab/2048, on every core and with files. */
export async function study(settings: NodeStudySettings = {}, options: NodeStudyOptions = {}): Promise<Study> {
  const checkpoint = options.checkpoint === devNull ? undefined : options.checkpoint;
  const outputs = studyOutputs(options, { checkpoint: 'checkpoint', gamesOut: 'gamesOut' });
  checkOutputs(outputs, botFilesIn(botsIn(settings)));
  const unlock = checkpoint === undefined ? undefined : await lockCheckpoint(checkpoint, options.onNotice);
  return playStudy(settings, { ...options, checkpoint }).finally(unlock);
}

async function playStudy(settings: NodeStudySettings, options: NodeStudyOptions): Promise<Study> {
  const { checkpoint, gamesOut, redis, botSeconds, signal, onProgress, onStop, onNotice = () => {} } = options;
  const threads = checkThreads(options.threads);
  const saved = checkpoint === undefined ? undefined : readCheckpoint(checkpoint);
  const names = botsIn(settings);
  const bots = Array.isArray(names) ? await resolveBots(names, { signal, onNotice }) : [];
  const plan = planStudy({ ...settings, bots, seed: settings.seed ?? saved?.heading.seed });
  const modules = bots.filter((bot) => typeof bot !== 'string');
  if (modules.some(({ version }) => version === undefined)) {
    // Stopped while a bot loaded. Whether a checkpoint is that bot's cannot be told, so no file is touched.
    const nothing = studyOf(plan, new Scheduler(plan));
    onStop?.(nothing);
    return nothing;
  }
  if (saved) checkCheckpoint(saved, plan);

  const tallies = saved?.tallies ?? plan.rows.map(() => NO_GAMES);
  const files = new StudyFiles({ checkpoint, gamesOut }, plan, tallies, onNotice);
  const scheduler = new Scheduler(plan, files.heads);
  try {
    if (redis !== undefined) checkDistinctContent(modules);
    // A thread may start its copy of a program late, and a checkpoint must not take the games of an edited one.
    const programOptions = { botSeconds, checksFiles: checkpoint !== undefined };
    const runner = await (redis === undefined
      ? startThreadRunner(Math.min(threads, plan.games * plan.rows.length), modules, onNotice, programOptions)
      : startRedisRunner(redis, onNotice, signal));
    try {
      files.saveFirst(scheduler.tallies());
      await runStudy(plan, scheduler, runner, {
        signal,
        onFailure: options.onFailure,
        onGames: gamesOut === undefined ? undefined : (row, games) => files.addGames(row, games),
        onProgress(progress) {
          if (files.isSaveDue()) files.save(scheduler.tallies());
          onProgress?.(progress);
        },
      });
    } finally {
      await runner.close();
      files.save(scheduler.tallies());
    }
    const outcome = studyOf(plan, scheduler);
    onStop?.(outcome);
    await files.finish(signal);
    return outcome;
  } finally {
    files.close();
  }
}
