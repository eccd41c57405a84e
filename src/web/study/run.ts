import { type Study, type StudyOptions, type StudySettings, study } from '../../entries/2048.js';
import { withWorkers } from '../jobs/worker-runner.js';

/** A study refuses bad settings before its first game, and one that is already aborted plays none. */
export async function checkSettings(settings: StudySettings): Promise<void> {
  await study(settings, { signal: AbortSignal.abort() });
}

export function studyInWorkers(settings: StudySettings, options: StudyOptions): Promise<Study> {
  return withWorkers((runner) => study(settings, { ...options, runner }));
}
