import { tell } from '../shell/output.js';
import { type ProgressBar, withProgress } from '../shell/progress.js';

/** For work that has nothing to show before it is `done`. After Ctrl-C, says so and gives undefined. */
export function withProgressUntilStopped<T>(
  done: string,
  work: (show: ProgressBar['update'], signal: AbortSignal) => Promise<T>,
): Promise<T | undefined> {
  const stoppable = (show: ProgressBar['update'], signal: AbortSignal): Promise<T | undefined> =>
    work(show, signal).catch((error) => {
      if (error !== signal.reason) throw error;
      return undefined;
    });
  return withProgress(stoppable).then((result) => {
    if (result === undefined) tell(`interrupted before ${done}`);
    return result;
  });
}
