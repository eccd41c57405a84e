// Clean-ups that must happen even if this process exits, or dies of a signal that nobody else handles.

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const cleanUps = new Set<() => void>();

/** Returns the function that takes `cleanUp` off again. */
export function atExit(cleanUp: () => void): () => void {
  if (cleanUps.size === 0) {
    process.on('exit', cleanUpAll);
    // First, so that others' listeners are counted before they remove themselves, and once, so that they do not count ours.
    for (const signal of SIGNALS) process.prependOnceListener(signal, dieUnlessHandled);
  }
  cleanUps.add(cleanUp);
  return () => {
    cleanUps.delete(cleanUp);
    if (cleanUps.size > 0) return;
    process.off('exit', cleanUpAll);
    for (const signal of SIGNALS) process.off(signal, dieUnlessHandled);
  };
}

function cleanUpAll(): void {
  for (const cleanUp of cleanUps) cleanUp();
}

function dieUnlessHandled(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 0) return;
  cleanUpAll();
  process.kill(process.pid, signal);
}
