import { availableParallelism } from 'node:os';
import { checkWhole } from '../../core/input-error.js';

export const MAX_THREADS = 1024;

export function checkThreads(threads: number = availableParallelism()): number {
  return checkWhole(threads, 'the number of threads', 1, MAX_THREADS);
}
