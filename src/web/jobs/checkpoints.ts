const CHECKPOINT_MS = 1000;

/** Runs `work`, and meanwhile calls `keep` each second and when the page is hidden, as it is before it is left. */
export async function withCheckpoints<T>(keep: () => void, work: () => Promise<T>): Promise<T> {
  const timer = setInterval(keep, CHECKPOINT_MS);
  document.addEventListener('visibilitychange', keep);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    document.removeEventListener('visibilitychange', keep);
  }
}
