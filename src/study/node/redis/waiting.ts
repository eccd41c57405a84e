import { setTimeout as sleep } from 'node:timers/promises';

const ANSWER_SECONDS = 5;
const ROUND_MILLISECONDS = 1000;

/** Undefined if `work` takes longer, as any command does while the server is away. */
export async function within<T>(milliseconds: number, work: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), milliseconds);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** Waits for `work`, and calls `onSilence` every few seconds until it ends. Gives up when the signal aborts. */
export async function awaitAnswer<T>(
  work: Promise<T>,
  onSilence: (error: Error) => void,
  signal?: AbortSignal,
): Promise<T> {
  let onAbort = (): void => {};
  const aborted = new Promise<never>((_, reject) => {
    onAbort = () => reject(signal?.reason);
  });
  const answered = Promise.race([work, aborted]).then((answer) => ({ answer }));
  if (signal?.aborted) onAbort();
  signal?.addEventListener('abort', onAbort);
  try {
    for (;;) {
      const reply = await within(1000 * ANSWER_SECONDS, answered);
      if (reply) return reply.answer;
      onSilence(new Error(`it did not answer within ${ANSWER_SECONDS} seconds`));
    }
  } finally {
    signal?.removeEventListener('abort', onAbort);
  }
}

/** A paused or frozen server keeps its connections open, so only a round that drags on gives it away. */
export async function everySecond(
  round: () => Promise<unknown>,
  onTrouble: (error: Error) => void,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    await awaitAnswer(round(), onTrouble, signal).catch(onTrouble);
    await sleep(ROUND_MILLISECONDS, undefined, { signal }).catch(() => {});
  }
}
