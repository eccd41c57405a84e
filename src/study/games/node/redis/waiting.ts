import { setTimeout as sleep } from 'node:timers/promises';

export const ANSWER_MILLISECONDS = 5000;
export const NO_ANSWER = `it did not answer within ${ANSWER_MILLISECONDS / 1000} seconds`;
const ROUND_MILLISECONDS = 1000;

/** Waits for `work` at most so long, and then gives undefined. No command ends while the server is away. */
export function within<T>(milliseconds: number, work: Promise<T>, signal?: AbortSignal): Promise<T | undefined> {
  // The timer must not keep the process alive once the work is done. Until then the connection does.
  return Promise.race([work, sleep(milliseconds, undefined, { signal, ref: false })]);
}

/** Repeats `round`, and reports one that takes too long: a paused or frozen server gives no other sign. */
export async function everySecond(
  round: () => Promise<unknown>,
  onError: (error: Error) => void,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    const ended = Promise.allSettled([round().catch(onError)]);
    while (!(await within(ANSWER_MILLISECONDS, ended)) && !signal.aborted) onError(new Error(NO_ANSWER));
    await sleep(ROUND_MILLISECONDS, undefined, { signal }).catch(() => {});
  }
}
