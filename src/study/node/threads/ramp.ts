/** So many start in about the time that one takes to load. */
const FIRST_SLOTS = 8;
const DOUBLING_MILLISECONDS = 150;

/**
 * Lets a few tasks run at once, and twice as many, up to `most`, whenever some have been kept waiting for a while.
 * A study's first shards are single games, so without this even the shortest would start every thread.
 */
export function createRamp(most: number): <T>(task: () => Promise<T>) => Promise<T> {
  const waiting: (() => void)[] = [];
  let slots = Math.min(FIRST_SLOTS, most);
  let running = 0;
  let doubling: NodeJS.Timeout | undefined;

  function admit(): void {
    for (; running < slots && waiting.length > 0; running++) waiting.shift()?.();
    if (waiting.length > 0 && slots < most) doubling ??= setTimeout(double, DOUBLING_MILLISECONDS);
    else {
      clearTimeout(doubling);
      doubling = undefined;
    }
  }

  function double(): void {
    doubling = undefined;
    slots = Math.min(2 * slots, most);
    admit();
  }

  return async (task) => {
    await new Promise<void>((start) => {
      waiting.push(start);
      admit();
    });
    try {
      return await task();
    } finally {
      running--;
      admit();
    }
  };
}
