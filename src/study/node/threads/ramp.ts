/** So many start in about the time that one takes to load. */
const FIRST_SLOTS = 8;
const CHECK_MILLISECONDS = 50;
/** The processor time in which a thread loads and warms up. Until then, a wait does not show a want of threads. */
const LOADING_MICROSECONDS = 250_000;
/** Threads that wait on something else use no processor time, so after so many checks the slots double anyway. */
const MOST_CHECKS = 60;

/**
 * Lets a few tasks run at once, and twice as many, up to `most`, whenever some still wait once the threads are warm.
 * A study's first shards are single games, so without this even the shortest would start every thread.
 */
export function createRamp(most: number): <T>(task: () => Promise<T>) => Promise<T> {
  const waiting: (() => void)[] = [];
  let slots = Math.min(FIRST_SLOTS, most);
  let running = 0;
  let checking: NodeJS.Timeout | undefined;
  let checks = 0;
  const usageAtStart = process.cpuUsage();

  function admit(): void {
    for (; running < slots && waiting.length > 0; running++) waiting.shift()?.();
    if (waiting.length > 0 && slots < most) checking ??= setInterval(doubleIfLoaded, CHECK_MILLISECONDS);
    else {
      clearInterval(checking);
      checking = undefined;
    }
  }

  function doubleIfLoaded(): void {
    const { user, system } = process.cpuUsage(usageAtStart);
    if (user + system < slots * LOADING_MICROSECONDS && ++checks < MOST_CHECKS) return;
    checks = 0;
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
