// Carries the shards of a study or a design to web workers.
import type { Runner } from '../../entries/2048.js';
import { JobThread } from './job-thread.js';

/** With more, each would have so few memories that it spent its time starting anew. */
const MAX_WORKERS = 8;
/** Chromium gives a page about 124 WebAssembly memories. The rest are for hints, replays and workers yet to end. */
const MEMORIES_FOR_SHARDS = 88;
const MOST_MEMORIES_OF_A_SHARD = 2;

/** Of all runners, since a study and a design may run at once. */
let workersInUse = 0;

/** Lends `use` a runner with a web worker for each core. */
export async function withWorkers<T>(use: (runner: Runner) => Promise<T>): Promise<T> {
  const capacity = Math.min(navigator.hardwareConcurrency || 1, MAX_WORKERS);
  const threads = Array.from({ length: capacity }, () => new JobThread());
  const idle = [...threads];
  const runner: Runner = {
    capacity,
    async play(shard, { signal, onMoves }) {
      // Shards that were just aborted may not have handed their threads back yet.
      const thread = idle.pop() ?? threads[threads.push(new JobThread()) - 1];
      try {
        const { result, memories } = await thread.run('shard', shard, { signal, onProgress: onMoves });
        // One worker cannot make another collect its garbage, so only ending a worker is sure to free its memories.
        if (memories + MOST_MEMORIES_OF_A_SHARD > MEMORIES_FOR_SHARDS / workersInUse) thread.close();
        return result;
      } finally {
        idle.push(thread);
      }
    },
  };
  workersInUse += capacity;
  try {
    return await use(runner);
  } finally {
    workersInUse -= capacity;
    for (const thread of threads) thread.close();
  }
}
