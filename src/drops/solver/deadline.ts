import { InputError } from '../../core/input-error.js';
import { runPaced } from '../../core/pacing.js';

export interface Limits {
  /** `Infinity` for no limit. */
  maxSeconds?: number;
  signal?: AbortSignal;
}

/** Runs `steps` until they end, the time is up or the signal aborts. `onPause` is told the seconds so far. */
export async function runUntil(
  steps: Iterator<unknown>,
  { maxSeconds, signal }: Limits & { maxSeconds: number },
  onPause: (seconds: number) => void,
): Promise<void> {
  if (typeof maxSeconds !== 'number' || !(maxSeconds > 0))
    throw new InputError(`maxSeconds must be a number above 0, not ${String(maxSeconds)}`);
  const started = performance.now();
  const seconds = (): number => (performance.now() - started) / 1000;
  function* inTime(): Generator<void> {
    while (!steps.next().done && !signal?.aborted && seconds() < maxSeconds) yield;
  }
  await runPaced(inTime(), () => onPause(seconds()));
}
