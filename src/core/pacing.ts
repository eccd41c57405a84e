/** Lets the event loop run, so that a long search can notice its `AbortSignal`. Unlike a timer, this does not wait. */
export function pause(): Promise<void> {
  return new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', () => {
      port1.close();
      resume();
    });
    port1.start();
    port2.postMessage(null);
  });
}

/** Runs `steps` to their end, with a pause about 30 times a second. After a pause, an aborted signal throws. */
export async function runPaced<Step, Result>(
  steps: Iterator<Step, Result>,
  onPause: (step: Step) => void,
  signal?: AbortSignal,
): Promise<Result> {
  for (let pausedAt = performance.now(); ; ) {
    const next = steps.next();
    if (next.done) return next.value;
    if (performance.now() - pausedAt < 30) continue;
    onPause(next.value);
    await pause();
    signal?.throwIfAborted();
    pausedAt = performance.now();
  }
}
