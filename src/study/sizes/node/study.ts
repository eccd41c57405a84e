import { devNull } from 'node:os';
import { botFilesIn, resolveBots } from '../../../2048/external/node/modules.js';
import { checkOutputs } from '../../../node/check-outputs.js';
import type { FileLock } from '../../../node/file-lock.js';
import { checkThreads } from '../../../node/threads/count.js';
import { checkCheckpoint, lockCheckpoint, readCheckpoint } from '../../games/node/checkpoint.js';
import { type RunnerOptions, startRunner } from '../../games/node/runner.js';
import { NO_GAMES } from '../../games/tally.js';
import { botsIn, planStudy, type StudySettings } from '../plan.js';
import { dispatcherFor, runStudy, type Study, type StudyOptions, studyOf } from '../study.js';
import { StudyFiles, studyOutputs } from './study-files.js';

export interface NodeStudySettings extends Omit<StudySettings, 'bots' | 'bot'> {
  /** Names of built-in bots, paths of modules and players, and `exec:COMMAND`. */
  bots?: readonly string[];
  bot?: string;
}

export interface NodeStudyOptions extends RunnerOptions, Omit<StudyOptions, 'runner' | 'onGames'> {
  /** A file that saves the study as it goes, and that it carries on from. Its seed is the default. */
  checkpoint?: string;
  /** A CSV file to list every game in. */
  gamesOut?: string;
  /** Gets notices about the Redis server and its workers, files that cannot be written, and bots that seem stuck. */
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
  const lock = checkpoint === undefined ? undefined : await lockCheckpoint(checkpoint);
  return playStudy(settings, { ...options, checkpoint }, lock).finally(lock?.release);
}

async function playStudy(settings: NodeStudySettings, options: NodeStudyOptions, lock?: FileLock): Promise<Study> {
  const { checkpoint, gamesOut, signal, onProgress, onStop, onNotice = () => {} } = options;
  const threads = checkThreads(options.threads);
  const saved = checkpoint === undefined ? undefined : readCheckpoint(checkpoint);
  const names = botsIn(settings);
  const bots = Array.isArray(names) ? await resolveBots(names, { signal, onNotice }) : [];
  const plan = planStudy({ ...settings, bots, seed: settings.seed ?? saved?.heading.seed });
  const modules = bots.filter((bot) => typeof bot !== 'string');
  if (modules.some(({ version }) => version === undefined)) {
    // The study was stopped while a bot loaded. The checkpoint cannot be checked, so no file is touched.
    const nothing = studyOf(plan, dispatcherFor(plan));
    onStop?.(nothing);
    return nothing;
  }
  if (saved) checkCheckpoint(saved, plan);

  const tallies = saved?.tallies ?? plan.rows.map(() => NO_GAMES);
  const files = new StudyFiles({ checkpoint, gamesOut }, plan, tallies, onNotice, lock);
  const dispatcher = dispatcherFor(plan, files.heads);
  try {
    const runner = await startRunner(modules, {
      ...options,
      threads: Math.min(threads, plan.games * plan.rows.length),
      // A thread may start its copy of a program late, and a checkpoint must not take the games of an edited one.
      checksFiles: checkpoint !== undefined,
    });
    try {
      // Nothing is lost by stopping before the first game.
      files.saveOrThrow(dispatcher.tallies());
      await runStudy(plan, dispatcher, {
        runner,
        signal,
        onFailure: options.onFailure,
        onGames: gamesOut === undefined ? undefined : (row, games) => files.addGames(row, games),
        onProgress(progress) {
          if (files.isSaveDue()) files.save(dispatcher.tallies());
          onProgress?.(progress);
        },
      });
    } finally {
      await runner.close();
      files.save(dispatcher.tallies());
    }
    const outcome = studyOf(plan, dispatcher);
    onStop?.(outcome);
    await files.finish(outcome.partial, signal);
    return outcome;
  } finally {
    files.close();
  }
}
