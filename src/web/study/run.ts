import { type Runner, type Study, type StudyOptions, type StudySettings, study } from '../../entries/2048.js';
import { JobThread } from '../jobs/job-thread.js';

const MAX_WORKERS = 16;

/** A study refuses bad settings before its first game, and one that is already aborted plays none. */
export async function checkSettings(settings: StudySettings): Promise<void> {
  await study(settings, { signal: AbortSignal.abort() });
}

/** Runs a study on a web worker for each core. */
export async function studyInWorkers(settings: StudySettings, options: StudyOptions): Promise<Study> {
  const capacity = Math.min(navigator.hardwareConcurrency || 1, MAX_WORKERS);
  const threads = Array.from({ length: capacity }, () => new JobThread());
  const idle = [...threads];
  const runner: Runner = {
    capacity,
    async play(shard, { signal, onMoves }) {
      const thread = idle.pop() as JobThread;
      try {
        return await thread.run('shard', shard, { signal, onProgress: onMoves });
      } finally {
        idle.push(thread);
      }
    },
  };
  try {
    return await study(settings, { ...options, runner });
  } finally {
    for (const thread of threads) thread.close();
  }
}
