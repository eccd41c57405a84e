export const QUEUE = 'tilelab';
/** BullMQ starts the queue's keys with this. */
export const QUEUE_PREFIX = `bull:${QUEUE}:`;
export const STUDY_PREFIX = 'tilelab:study:';

/** A study keeps this key alive. Once it is gone, workers abandon that study's shards, which may take hours. */
export function heartbeatKey(study: unknown): string {
  return `${STUDY_PREFIX}${study}`;
}
