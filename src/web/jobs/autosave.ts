const AUTOSAVE_MS = 1000;

/** Runs `work`, and meanwhile calls `save` each second and when the page is hidden, which precedes its closing. */
export async function withAutosave<T>(save: () => void, work: () => Promise<T>): Promise<T> {
  const timer = setInterval(save, AUTOSAVE_MS);
  document.addEventListener('visibilitychange', save);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    document.removeEventListener('visibilitychange', save);
  }
}
