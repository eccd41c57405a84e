export const QUEUE = 'tilelab';
/** BullMQ starts the queue's keys with this. */
export const QUEUE_PREFIX = `bull:${QUEUE}:`;
/**
 * A sorted set of workers' names, scored by when they expire. Every version must use this key, or a study would wait
 * for workers that it cannot see instead of reporting that they refuse it.
 */
export const WORKERS_KEY = `${QUEUE_PREFIX}roll`;
export const STUDY_PREFIX = 'tilelab:study:';

/** A study keeps this key alive. Once it is gone, workers abandon that study's shards, which may take hours. */
export function heartbeatKey(study: unknown): string {
  return `${STUDY_PREFIX}${study}`;
}
