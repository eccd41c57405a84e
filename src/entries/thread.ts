// The script of every worker thread. A thread loads the code of its own task only, which saves time and memory.
import { InputError } from '../core/input-error.js';
import type { Reply, TaskName } from '../node/threads/pool.js';

const TASKS: Record<TaskName, () => Promise<{ runTask(input: never): unknown }>> = {
  shard: () => import('../study/games/node/threads/shard-task.js'),
  record: () => import('../study/games/node/threads/record-task.js'),
  learn: () => import('../2048/learn/node/learn-task.js'),
  imports: () => import('../2048/external/node/imports-task.js'),
  hint: () => import('../2048/external/node/hint-task.js'),
  host: () => import('../2048/external/node/host-task.js'),
};

/** A pool has one kind of task, so this is loaded once. */
let task: ReturnType<(typeof TASKS)[TaskName]> | undefined;

export default async function run({ name, input }: { name: TaskName; input: never }): Promise<Reply<unknown>> {
  task ??= TASKS[name]();
  try {
    return { result: await (await task).runTask(input) };
  } catch (error) {
    if (error instanceof InputError) return { fault: error.message };
    throw error;
  }
}
