import { tell } from '../shell/output.js';
import { type ProgressBar, withProgress } from '../shell/progress.js';

/** Runs work that has no partial result. After Ctrl-C it says so, and gives undefined. */
export async function withProgressUntilStopped<T>(
  done: string,
  work: (show: ProgressBar['update'], signal: AbortSignal) => Promise<T>,
): Promise<T | undefined> {
  const result = await withProgress((show, signal) =>
    work(show, signal).catch((error) => (error === signal.reason ? undefined : Promise.reject(error))),
  );
  if (result === undefined) tell(`interrupted before ${done}`);
  return result;
}
