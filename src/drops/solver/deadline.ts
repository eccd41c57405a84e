import { InputError } from '../../core/input-error.js';
import { pause } from '../../core/pacing.js';

export interface Limits {
  /** `Infinity` for no limit. */
  maxSeconds?: number;
  signal?: AbortSignal;
}

const PAUSE_EVERY_SECONDS = 0.03;

/** Runs `steps` until they end, the time is up or the signal aborts. `onPause` is told the seconds so far. */
export async function runUntil(
  steps: Iterator<unknown>,
  { maxSeconds, signal }: Limits & { maxSeconds: number },
  onPause: (seconds: number) => void,
): Promise<void> {
  if (typeof maxSeconds !== 'number' || !(maxSeconds > 0))
    throw new InputError(`maxSeconds must be a number above 0, not ${String(maxSeconds)}`);
  const started = performance.now();
  let pausedAt = 0;
  while (!steps.next().done && !signal?.aborted) {
    const seconds = (performance.now() - started) / 1000;
    if (seconds >= maxSeconds) return;
    if (seconds - pausedAt < PAUSE_EVERY_SECONDS) continue;
    pausedAt = seconds;
    onPause(seconds);
    await pause();
  }
}
