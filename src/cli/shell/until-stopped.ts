import { tell } from './output.js';
import { withProgress } from './progress.js';

/** Runs work that has no partial result. After Ctrl-C it says so, and gives undefined. */
export async function withProgressUntilStopped<T>(
  done: string,
  work: Parameters<typeof withProgress<T>>[0],
): Promise<T | undefined> {
  const result = await withProgress((show, signal, tellAboveBar) =>
    work(show, signal, tellAboveBar).catch((error) => (error === signal.reason ? undefined : Promise.reject(error))),
  );
  if (result === undefined) tell(`interrupted before ${done}`);
  return result;
}
