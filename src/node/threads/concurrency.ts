import pLimit, { type LimitFunction } from 'p-limit';

/** This many threads start in about the time that one takes to load. */
const FIRST_CONCURRENCY = 8;
const CHECK_MILLISECONDS = 50;
/** The processor time that a thread needs to load and warm up. Until then, more threads would not shorten the queue. */
const LOADING_MICROSECONDS = 250_000;
/** Threads that wait for a program use no processor time, so the limit also doubles after this many checks. */
const MOST_CHECKS = 60;

/**
 * Lets a few tasks run at once, and doubles that number, up to `most`, while tasks still wait for warm threads.
 * A study's first shards are single games, so without this even the shortest study would start every thread.
 */
export function growingLimit(most: number, signal: AbortSignal): LimitFunction {
  const limit = pLimit(Math.min(FIRST_CONCURRENCY, most));
  const usageAtStart = process.cpuUsage();
  let checks = 0;
  const timer = setInterval(() => {
    if (limit.concurrency === most) clearInterval(timer);
    if (limit.pendingCount === 0) return;
    const { user, system } = process.cpuUsage(usageAtStart);
    if (user + system < limit.concurrency * LOADING_MICROSECONDS && ++checks < MOST_CHECKS) return;
    checks = 0;
    limit.concurrency = Math.min(2 * limit.concurrency, most);
  }, CHECK_MILLISECONDS).unref();
  signal.addEventListener('abort', () => clearInterval(timer));
  return limit;
}
