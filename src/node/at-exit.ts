// Clean-ups that must run even if this process exits, or dies of a signal that nobody else handles.
// signal-exit 4.1 does this too, but it killed a test program in two cases that this file survives:
// - The program handled Ctrl-C with `process.once`, as the library's callers do (exit code 130).
// - A write passed `ulimit -f`. Node only throws EFBIG for that, but signal-exit raises SIGXFSZ again (exit code 153).

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const cleanUps = new Set<() => void>();

/** Returns a function that removes `cleanUp`. */
export function atExit(cleanUp: () => void): () => void {
  if (cleanUps.size === 0) {
    process.on('exit', cleanUpAll);
    // Our listener runs first, so it still sees other `once` listeners. It is itself `once`, so others do not count it.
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
