// Plays the shards of a study, a design, a fit or a review in web workers.
import type { Runner } from '../../entries/2048.js';
import { JobThread } from './job-thread.js';

/** Chromium gives a page about 124 WebAssembly memories. A worker takes up to 3, and a study may run beside a design. */
const MAX_WORKERS = 16;

interface WorkerOptions {
  most?: number;
  /** The text of a fitted player's file, which a worker needs to play it. */
  playerFileOf?(bot: string): string | undefined;
}

/** Calls `use` with a runner that has a web worker for each core, and ends the workers afterwards. */
export async function withWorkers<T>(
  use: (runner: Runner) => Promise<T>,
  { most = MAX_WORKERS, playerFileOf }: WorkerOptions = {},
): Promise<T> {
  const capacity = Math.min(navigator.hardwareConcurrency || 1, most);
  const threads = Array.from({ length: capacity }, () => new JobThread());
  const idle = [...threads];
  const runner: Runner = {
    capacity,
    async play(shard, { signal, onMoves }) {
      // Shards that were just aborted may not have handed their threads back yet.
      const thread = idle.pop() ?? threads[threads.push(new JobThread()) - 1];
      try {
        return await thread.run(
          'shard',
          { ...shard, playerFile: playerFileOf?.(shard.setup.bot) },
          { signal, onProgress: onMoves },
        );
      } finally {
        idle.push(thread);
      }
    },
  };
  try {
    return await use(runner);
  } finally {
    for (const thread of threads) thread.close();
  }
}
